"""A room has one timer: the earlier of its game's and its next fading member's."""

from games.contract import Wake

from ..engine.batch import Batch
from . import presence


def next_wake(batch: Batch) -> int | None:
    if batch.room.closed_at or batch.replica.broken:
        return None
    times = (_game_wake(batch), presence.next_fade(batch))
    return min((time for time in times if time is not None), default=None)


def fire(batch: Batch) -> None:
    if batch.replica.clock.site_is_down or batch.replica.broken:
        return
    presence.fade(batch)
    while (due := _game_wake(batch)) is not None and due <= batch.now:
        batch.tell(Wake())
        if _game_wake(batch) == due:
            raise RuntimeError("The game asked to be woken, and then did nothing.")


def _game_wake(batch: Batch) -> int | None:
    replica = batch.replica
    return replica.site_time(replica.game.wake_at(replica.state))

"""What happens inside a quick match's room while it seeks an opponent."""

from accounts.logins import Login
from games.contract import Refusal

from ..commands import Join
from ..engine.batch import Batch
from . import controls, seats


def pair(batch: Batch, login: Login) -> None:
    if batch.roster.player_of(login.user_id):
        return
    _check_seeking(batch)
    if not any(member.here for member in batch.roster.playing):
        controls.close(batch)
        return
    # Strangers may well share a name, and neither can be asked for another.
    taken = batch.roster.namesake_of(login.name)
    seats.join(batch, login, Join(f"{login.name[:20]} #2" if taken else None))


def cancel(batch: Batch, login: Login) -> None:
    """Unlike leaving, this cannot forfeit a game that began a moment ago."""
    if not batch.roster.player_of(login.user_id):
        raise Refusal("forbidden", "not_playing")
    _check_seeking(batch)
    controls.close(batch)


def _check_seeking(batch: Batch) -> None:
    if not batch.room.seeking:
        raise Refusal("already_matched")

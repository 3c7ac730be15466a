"""Computer players are members without a user. The worker thinks for them."""

from django.utils.translation import pgettext_lazy

from accounts.names import fold
from games.contract import Joined, Left, Player, Refusal

from ..commands import ComputerMove
from ..engine.batch import Batch
from ..models import Member

USUAL_NAME = pgettext_lazy("a player's name", "Computer")


def seat(batch: Batch) -> None:
    """Make the room's computer players those that its settings ask for."""
    computer = batch.replica.game.computer
    wanted = computer.count(batch.replica.state.settings) if computer else 0
    seated = [member for member in batch.roster.playing if member.computer]
    batch.update(seated[wanted:], status=Member.Status.WATCHING)
    name = computer.name if computer and computer.name else USUAL_NAME
    added = [_add(batch, str(name)) for _ in range(wanted - len(seated))]
    batch.tell(
        *(Left(member.pk) for member in seated[wanted:]),
        *(Joined(member.pk, computer=True) for member in added),
    )


def to_move(batch: Batch) -> Player | None:
    replica = batch.replica
    if not replica.game.computer or replica.broken or batch.room.paused or batch.room.closed_at:
        return None
    return replica.game.computer.to_move(replica.state)


def move(batch: Batch, command: ComputerMove) -> None:
    if to_move(batch) != command.player:
        raise Refusal("stale_turn")
    batch.play(command.move, player=command.player)


def _add(batch: Batch, first: str) -> Member:
    name, number = first, 1
    while batch.roster.namesake_of(name):
        number += 1
        name = f"{first} {number}"
    return batch.add_member(
        name=name,
        folded_name=fold(name),
        guest=False,
        computer=True,
        here_since_ms=batch.now,
        status=Member.Status.PLAYING,
    )

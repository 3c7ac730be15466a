from typing import Annotated, Protocol, TypeAlias

from msgspec import Meta

from games import contract
from games.contract import Command, Control, Entrance, Move, Player

from ..settings import MAX_CHIPS

Stake = Annotated[int, Meta(ge=1, le=MAX_CHIPS)]


class Sit(Entrance, frozen=True, tag="sit"):
    seat: int
    # None brings the table's least.
    buy_in: Stake | None = None


class Stand(Command, frozen=True, tag="stand"):
    """Give up the seat but stay in the room. A hand in progress can still be played out."""


class SitOut(Command, frozen=True, tag="sit_out"):
    pass


class SitIn(Command, frozen=True, tag="sit_in"):
    pass


class Rebuy(Command, frozen=True, tag="rebuy"):
    amount: Stake


class ApproveRebuy(Control, frozen=True, tag="approve_rebuy"):
    player: Player
    # As the host saw it, since the player may have asked again meanwhile.
    amount: int
    granted: bool = True


class Show(Command, frozen=True, tag="show"):
    """Turn up the cards with which one has just won."""

    turn: int


class MoreTime(Move, frozen=True, tag="more_time"):
    pass


class Fold(Move, frozen=True, tag="fold"):
    pass


class Call(Move, frozen=True, tag="call"):
    """Checks too."""


class Raise(Move, frozen=True, tag="raise"):
    """Bets too. `to` is the player's whole wager on this street."""

    to: int


COMMAND_TYPES = (Sit, Stand, SitOut, SitIn, Rebuy, ApproveRebuy, Show, MoreTime, Fold, Call, Raise)


class Cashier(Protocol):
    def balance(self, account: int) -> int:
        """Nobody else can spend it before this command is committed."""


Context: TypeAlias = contract.Context[Cashier]

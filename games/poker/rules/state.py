from typing import Literal, TypeAlias

from msgspec import Struct

from games import contract
from games.contract import Player

from ..settings import Settings
from .position import Action, Deal, Place, Position

TIMEOUTS_TO_SIT_OUT = 2

# The player's own choice, turns that ran out, or settings that became harsher.
SatOutBy: TypeAlias = Literal["player", "clock", "terms"]


class Seat(Struct, kw_only=True):
    number: int
    player: Player
    # Whose balance the stake came from. None at a practice table.
    account: int | None
    # It changes when a hand ends, not during one, so it always equals the stake in the ledger.
    stack: int
    sat_out_by: SatOutBy | None = None
    # In a row.
    timeouts: int = 0
    # Since when it could not be dealt in.
    idle_since: int | None = None
    # It will be given up when the hand ends.
    leaving: bool = False
    kicked: bool = False

    @property
    def sitting_out(self) -> bool:
        return self.sat_out_by is not None


class Hand(Struct, kw_only=True):
    number: int
    # By place.
    players: tuple[Player, ...]
    deal: Deal
    actions: list[Action] = []
    position: Position

    @property
    def over(self) -> bool:
        return self.position.to_move is None

    def place_of(self, player: Player | None) -> Place | None:
        return self.players.index(player) if player in self.players else None

    @property
    def nets(self) -> dict[Player, int]:
        stacks = zip(self.players, self.deal.stacks, self.position.stacks, strict=True)
        return {player: after - before for player, before, after in stacks}


class State(contract.State, kw_only=True):
    settings: Settings
    # Everyone who has joined the room, with a seat or without.
    members: set[Player] = set()
    computers: list[Player] = []
    away: set[Player] = set()
    seats: dict[Player, Seat] = {}
    button: int | None = None
    # The hand being played, or else the last one.
    hand: Hand | None = None
    # A computer whose turn it is waits until then, so that people can follow the play.
    pondering_until: int | None = None

    @property
    def live_hand(self) -> Hand | None:
        return self.hand if self.hand and not self.hand.over else None

    @property
    def to_move(self) -> Player | None:
        place = self.hand.position.to_move if self.hand else None
        return None if self.hand is None or place is None else self.hand.players[place]

    @property
    def ready(self) -> list[Seat]:
        """The seats that the next hand would be dealt to, in order."""
        return sorted(filter(self.is_ready, self.seats.values()), key=lambda seat: seat.number)

    def is_ready(self, seat: Seat) -> bool:
        # A big blind who is short would lower the price for everyone.
        return not seat.sitting_out and seat.stack >= self.settings.price_of_a_hand

    def is_dealt_in(self, player: Player) -> bool:
        hand = self.live_hand
        return hand is not None and player in hand.players

    def seat_numbered(self, number: int) -> Seat | None:
        return next((seat for seat in self.seats.values() if seat.number == number), None)


def initial(settings: Settings) -> State:
    return State(settings=settings)

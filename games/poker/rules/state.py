from typing import Literal, TypeAlias

from msgspec import Struct

from games import contract
from games.contract import Player

from ..settings import Settings
from .position import Action, Deal, Place, Position

TIMEOUTS_TO_SIT_OUT = 2
# In seconds: what a time bank holds, and what it gives a turn and regains every so many hands.
TIME_BANK, MORE_TIME, HANDS_TO_REGAIN = 60, 30, 20

# The player's own choice, turns that ran out, or settings that became harsher.
SatOutBy: TypeAlias = Literal["player", "clock", "terms"]


class Seat(Struct, kw_only=True):
    number: int
    player: Player
    # Whose balance the stake came from. None unless the table is the bank's.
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
    time_bank: int = TIME_BANK
    # In a home game: chips that await the host's word, and those that await the end of the hand.
    asked: int = 0
    granted: int = 0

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
    # Those whose seat has gone to another phone since, which must not be told their cards.
    handed_over: set[Player] = set()

    @property
    def over(self) -> bool:
        return self.position.to_move is None

    def place_of(self, player: Player | None) -> Place | None:
        return self.players.index(player) if player in self.players else None

    @property
    def nets(self) -> dict[Player, int]:
        stacks = zip(self.players, self.deal.stacks, self.position.stacks, strict=True)
        return {player: after - before for player, before, after in stacks}


class Level(Struct, frozen=True):
    number: int
    big_blind: int
    ante: int
    # The first hand after this begins the next. None until the tournament starts.
    ends: int | None


class Line(Struct):
    """Of a home game's ledger. What a player has on the table is in neither."""

    brought: int = 0
    took: int = 0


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
    # Seconds from a time bank that this turn has been given.
    more_time: int = 0
    ledger: dict[Player, Line] = {}
    # Set once a tournament has begun. Its seats are then fixed.
    level: Level | None = None
    places: dict[Player, int] = {}

    @property
    def finished(self) -> bool:
        return 1 in self.places.values()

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
        if self.settings.mode == "tournament":
            return seat.stack > 0
        return not seat.sitting_out and seat.stack >= self.settings.price_of_a_hand

    def is_dealt_in(self, player: Player) -> bool:
        hand = self.live_hand
        return hand is not None and player in hand.players

    def stack_of(self, player: Player) -> int:
        return self.seats[player].stack if player in self.seats else 0

    def seat_numbered(self, number: int) -> Seat | None:
        return next((seat for seat in self.seats.values() if seat.number == number), None)


def initial(settings: Settings) -> State:
    return State(settings=settings)

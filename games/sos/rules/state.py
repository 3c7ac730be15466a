from typing import Literal, TypeAlias

from msgspec import Struct

from games import contract
from games.contract import Player

from ..settings import Settings
from .grid import Letter, Span

Phase: TypeAlias = Literal["lobby", "playing", "finished"]
Ending: TypeAlias = Literal["full", "first_sos", "resigned", "left", "timed_out"]


class Placement(Struct, frozen=True):
    player: Player
    row: int
    column: int
    letter: Letter
    # The lines that this letter completed.
    spans: tuple[Span, ...]


class State(contract.State, kw_only=True):
    settings: Settings
    phase: Phase = "lobby"

    # Everyone who has joined, in the order in which they get a seat.
    queue: list[Player] = []
    computer: Player | None = None
    away: set[Player] = set()
    # Lost on time, and has done nothing since. An open tab is no sign that anyone is there.
    idle: set[Player] = set()
    kicked: set[Player] = set()

    # The two who play, or last played, the opener first.
    pair: tuple[Player, Player] | None = None
    grid: list[str] = []
    moves: list[Placement] = []
    to_move: Player | None = None
    # Time-outs in a row.
    missed: dict[Player, int] = {}
    winner: Player | None = None
    ending: Ending | None = None
    # The turn on which the last game finished, which is also its replay's number.
    finished_on: int | None = None

    def score(self, player: Player) -> int:
        return sum(len(move.spans) for move in self.moves if move.player == player)

    def opponent(self, player: Player) -> Player:
        assert self.pair is not None
        return self.pair[1] if player == self.pair[0] else self.pair[0]

    def is_playing(self, player: Player) -> bool:
        return self.phase == "playing" and player in (self.pair or ())

    @property
    def configurable(self) -> bool:
        """The computer's opening letter does not count: it leaves no time to choose a level."""
        return self.phase != "playing" or all(move.player == self.computer for move in self.moves)


def initial(settings: Settings) -> State:
    return State(settings=settings)

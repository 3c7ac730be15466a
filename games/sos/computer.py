"""The computer player. Its effort is bounded in positions, not time, so a seed fixes its play.

It searches the grid as a bit a cell, so that all cells are tried at once.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache, partial
from random import Random
from typing import NamedTuple, TypeAlias

from games.contract import Player

from .projections import View, You
from .rules.commands import Place
from .rules.grid import EMPTY, Cell, Letter
from .rules.state import State
from .settings import Settings

# A cell's bit, and the letter to put there.
Option: TypeAlias = tuple[int, Letter]
LETTERS: tuple[Letter, ...] = ("S", "O")

# With this many empty cells there are at most 3⁸ positions to come, and `hard` tries them all.
# That is a 3×3 game from its second letter on, and there no first letter loses.
SOLVED_CELLS = 8
# Before that, it follows each option through at most this many scoring moves.
EXCHANGE_MOVES = 10
# How often `easy` looks for an SOS at all.
EASY_ATTENTION = 0.6


class Position(NamedTuple):
    # One more than the grid's size: the spare column keeps a line from wrapping round the edge.
    stride: int
    s: int
    o: int
    empty: int

    @classmethod
    def of(cls, grid: Sequence[str]) -> "Position":
        cells = " ".join(grid)
        s, o, empty = (
            sum(1 << index for index, cell in enumerate(cells) if cell == wanted)
            for wanted in (*LETTERS, EMPTY)
        )
        return cls(len(grid) + 1, s, o, empty)

    def cell(self, bit: int) -> Cell:
        return divmod(bit.bit_length() - 1, self.stride)

    def steps(self) -> tuple[int, ...]:
        """From a cell to its neighbour in each direction."""
        return 1, self.stride - 1, self.stride, self.stride + 1

    def options(self) -> list[Option]:
        return [(bit, letter) for bit in _bits(self.empty) for letter in LETTERS]

    def after(self, option: Option) -> "Position":
        stride, s, o, empty = self
        bit, letter = option
        if letter == "S":
            return Position(stride, s | bit, o, empty ^ bit)
        return Position(stride, s, o | bit, empty ^ bit)

    def chances(self) -> dict[Option, int]:
        """The options that score, with their points."""
        _, s, o, empty = self
        points: dict[Option, int] = {}
        for step in self.steps():
            gaps: tuple[tuple[Letter, int], ...] = (
                ("O", empty & s << step & s >> step),
                ("S", empty & o << step & s << 2 * step),
                ("S", empty & o >> step & s >> 2 * step),
            )
            for letter, cells in gaps:
                for bit in _bits(cells) if cells else ():
                    points[bit, letter] = points.get((bit, letter), 0) + 1
        return points

    def traps(self) -> int:
        """How often `S..S` stands on the grid. Any letter in it gives the other player an SOS."""
        _, s, _, empty = self
        return sum(
            (s & empty >> step & empty >> 2 * step & s >> 3 * step).bit_count()
            for step in self.steps()
        )

    def essence(self) -> "Position":
        """The same game without what can no longer matter, so that like positions are equal.

        Letters that can be part of no new SOS go. Empty cells that can be part of none are good
        only for passing the turn, so they are lined up beyond the grid, too far apart to score.
        """
        stride, s, o, empty = self
        middles = ends = 0
        for step in self.steps():
            possible = (o | empty) & (s | empty) << step & (s | empty) >> step
            possible &= empty | empty << step | empty >> step
            middles |= possible
            ends |= possible << step | possible >> step
        live = empty & (middles | ends)
        passes = sum(1 << stride * (stride + 2 * n) for n in range((empty ^ live).bit_count()))
        return Position(stride, s & ends, o & middles, live | passes)


def _bits(cells: int) -> Iterator[int]:
    while cells:
        lowest = cells & -cells
        yield lowest
        cells ^= lowest


class Rules(NamedTuple):
    extra_turn: bool
    first_wins: bool


# By how much the player to move will outscore the other from here on.
Outlook: TypeAlias = Callable[[Position, Rules], float]


def count(settings: Settings) -> int:
    return 0 if settings.computer is None else 1


def to_move(state: State) -> Player | None:
    return state.computer if state.to_move == state.computer else None


def think(settings: Settings, view: View, you: You, random: Random | None = None) -> Place:
    random = random or Random()
    position = Position.of(view.grid)
    bit, letter = random.choice(shortlist(position, settings, random))
    return Place(view.turn, *position.cell(bit), letter)


def shortlist(position: Position, settings: Settings, random: Random) -> list[Option]:
    """The options that its level finds equally good."""
    if settings.computer == "easy":
        noticed = list(position.chances()) if random.random() < EASY_ATTENTION else []
        return noticed or position.options()
    rules = Rules(settings.extra_turn, settings.first_wins)
    if settings.computer == "medium":
        margins = _margins(position, rules, _nothing if position.chances() else _best_reply)
    else:
        solvable = position.empty.bit_count() <= SOLVED_CELLS
        margins = _margins(position, rules, _perfect_play if solvable else _exchange)
    best = max(margins.values())
    return [option for option, margin in margins.items() if margin == best]


def _margins(position: Position, rules: Rules, outlook: Outlook) -> dict[Option, float]:
    chances = position.chances()
    return {
        option: _margin(position.after(option), chances.get(option, 0), rules, outlook)
        for option in position.options()
    }


def _margin(after: Position, points: int, rules: Rules, outlook: Outlook) -> float:
    if points and rules.first_wins:
        return 1
    future = outlook(after, rules)
    return points + (future if points and rules.extra_turn else -future)


def _nothing(position: Position, rules: Rules) -> int:
    return 0


def _best_reply(position: Position, rules: Rules) -> int:
    return max(position.chances().values(), default=0)


def _exchange(position: Position, rules: Rules, moves: int = EXCHANGE_MOVES) -> float:
    """Supposes that both take the most points on offer for as long as there are any."""
    if not moves or not (chances := position.chances()):
        return _trap_odds(position, rules)
    option = max(chances, key=chances.__getitem__)
    return _margin(
        position.after(option), chances[option], rules, partial(_exchange, moves=moves - 1)
    )


def _trap_odds(position: Position, rules: Rules) -> float:
    """Worth less than any real point. A trap has two cells, so whoever faces an even number of
    empty cells runs out of safe ones first, unless extra turns upset the count.
    """
    if rules.extra_turn and not rules.first_wins:
        return 0
    worth = 1 - 1 / (1 + position.traps())
    return worth if position.empty.bit_count() % 2 else -worth


@lru_cache(maxsize=3**SOLVED_CELLS)
def _perfect_play(position: Position, rules: Rules) -> float:
    margin: float = _solve(position.essence(), rules)
    return margin


@lru_cache(maxsize=3**SOLVED_CELLS)
def _solve(position: Position, rules: Rules) -> float:
    """Cached apart from `_perfect_play`, because many positions reduce to the same one."""
    return max(_margins(position, rules, _perfect_play).values(), default=0)

"""The facts of one hand.

Players are known here by their place: 0 is left of the button, and the last is the button.
"""

from typing import Literal, TypeAlias

from msgspec import Struct

from .cards import Cards, HandKind

Place: TypeAlias = int
Street: TypeAlias = Literal["preflop", "flop", "turn", "river"]
StepKind: TypeAlias = Literal[
    "small_blind", "big_blind", "fold", "check", "call", "bet", "raise", "stay", "board",
    "show", "muck",
]  # fmt: skip


class Deal(Struct, frozen=True, kw_only=True):
    """How a hand begins. Its cards are secret."""

    stacks: tuple[int, ...]
    small_blind: int
    big_blind: int
    ante: int
    # A replayed hand may leave some empty. Those cards are unknown, and cannot win a showdown.
    holes: tuple[Cards, ...]
    board: Cards
    # Whether calling costs the whole big blind when its player is short. Not so in PHH files.
    full_price: bool = True


class Action(Struct, frozen=True, omit_defaults=True):
    """To `stay` is to bet no more, yet keep a claim on the chips matched so far."""

    kind: Literal["fold", "call", "raise", "stay"]
    to: int = 0


class Step(Struct, frozen=True, omit_defaults=True):
    """Something that the whole table saw."""

    kind: StepKind
    place: Place | None = None
    # What a blind or a call put in, or what a bet or a raise went to.
    amount: int = 0
    all_in: bool = False
    cards: Cards = ()


class Options(Struct, frozen=True):
    fold: bool
    # What calling costs; 0 is a check.
    call: int
    # The least and the most to raise to, or None if raising is not allowed.
    min_raise: int | None
    max_raise: int | None


class Award(Struct, frozen=True):
    """One winner's share of one pot. Pot 0 is the main pot."""

    pot: int
    place: Place
    amount: int
    # The winning hand, if it had to be shown.
    hand: HandKind | None
    cards: Cards


class Position(Struct, frozen=True, kw_only=True):
    """Where a hand stands. All of it is public."""

    street: Street
    board: Cards
    stacks: tuple[int, ...]
    bets: tuple[int, ...]
    pots: tuple[int, ...]
    folded: tuple[Place, ...]
    log: tuple[Step, ...]
    # Both are None once the hand is over.
    to_move: Place | None = None
    options: Options | None = None
    awards: tuple[Award, ...] = ()

    def shown(self, place: Place) -> Cards:
        return next((s.cards for s in self.log if s.kind == "show" and s.place == place), ())

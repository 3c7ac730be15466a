"""Cards, written like "Ah", and the ranking of hands."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Literal, TypeAlias, cast

from msgspec import Struct

Cards: TypeAlias = tuple[str, ...]
HandKind: TypeAlias = Literal[
    "high_card", "one_pair", "two_pair", "three_of_a_kind", "straight", "flush", "full_house",
    "four_of_a_kind", "straight_flush",
]  # fmt: skip

RANKS = "23456789TJQKA"
DECK: Cards = tuple(rank + suit for rank in RANKS for suit in "cdhs")


class BestHand(Struct, frozen=True):
    # Higher wins, and equal ties.
    strength: int
    kind: HandKind
    cards: Cards


@lru_cache(1024)
def kind_of(cards: Cards) -> HandKind | None:
    """None before the flop. Every frame of a street asks again."""
    return best_hand(cards).kind if len(cards) >= 5 else None


def best_hand(cards: Sequence[str]) -> BestHand:
    """The best five of five to seven cards."""
    from pokerkit import StandardHighHand  # Late, as in `betting`.

    hand = StandardHighHand.from_game("".join(cards))
    kind = cast(HandKind, hand.entry.label.name.lower())
    return BestHand(hand.entry.index, kind, tuple(map(repr, hand.cards)))

"""The end of a hand: who shows, and who wins what."""

from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from .cards import BestHand, best_hand
from .position import Award, Deal, Place, Position, Step

# How many community cards lie open before and after the flop, the turn and the river.
STREETS = ((0, 3), (3, 4), (4, 5))


class Pot(Struct, frozen=True):
    amount: int
    contenders: tuple[Place, ...]


def settle(deal: Deal, last: Position, first_to_show: Place = 0) -> Position:
    """End the betting at `last`, run the board out if more than one is left, and pay."""
    places = range(len(deal.stacks))
    at_stake = matched([deal.stacks[place] - last.stacks[place] for place in places])
    order = [*places[first_to_show:], *places[:first_to_show]]
    contenders = [place for place in order if place not in last.folded]
    all_pots = build(at_stake, contenders)
    if len(contenders) == 1:
        awards = [Award(0, contenders[0], sum(at_stake), None, ())]
    else:
        shown = _shown_hands(deal, last, contenders, all_pots)
        awards = [award for n, pot in enumerate(all_pots) for award in _awards(n, pot, shown)]
        steps = [*_run_out(deal, last), *(_showing(deal, place, shown) for place in contenders)]
        last = replace(last, street="river", board=deal.board, log=(*last.log, *steps))
    won = [sum(award.amount for award in awards if award.place == place) for place in places]
    return replace(
        last,
        stacks=tuple(deal.stacks[place] - at_stake[place] + won[place] for place in places),
        bets=(0,) * len(places),
        pots=(),
        to_move=None,
        options=None,
        awards=tuple(awards),
    )


def _shown_hands(
    deal: Deal, last: Position, contenders: Sequence[Place], all_pots: Sequence[Pot]
) -> dict[Place, BestHand]:
    """In turn, each shows unless already beaten in every pot. With someone all-in, all show."""
    all_in = any(last.stacks[place] == 0 for place in contenders)
    shown: dict[Place, BestHand] = {}
    for place in filter(lambda place: deal.holes[place], contenders):
        hand = best_hand(deal.holes[place] + deal.board)
        to_beat = (_best(pot, shown) for pot in all_pots if place in pot.contenders)
        if all_in or any(hand.strength >= strength for strength in to_beat):
            shown[place] = hand
    return shown


def _best(pot: Pot, shown: dict[Place, BestHand]) -> int:
    return max((shown[place].strength for place in pot.contenders if place in shown), default=-1)


def _awards(number: int, pot: Pot, shown: dict[Place, BestHand]) -> Iterator[Award]:
    best = _best(pot, shown)
    winners = [p for p in pot.contenders if p in shown and shown[p].strength == best]
    if not winners:
        raise ValueError("Nobody who contests a pot has known cards.")
    for place, amount in shares(pot.amount, winners).items():
        yield Award(number, place, amount, shown[place].kind, shown[place].cards)


def _run_out(deal: Deal, last: Position) -> list[Step]:
    to_come = [(start, end) for start, end in STREETS if start >= len(last.board)]
    return [Step("board", cards=deal.board[start:end]) for start, end in to_come]


def _showing(deal: Deal, place: Place, shown: dict[Place, BestHand]) -> Step:
    return Step("show", place, cards=deal.holes[place]) if place in shown else Step("muck", place)


def matched(put_in: Sequence[int]) -> list[int]:
    """What each has at stake: the part of the highest wager that nobody matched goes back."""
    second_highest = sorted(put_in)[-2]
    return [min(chips, second_highest) for chips in put_in]


def build(put_in: Sequence[int], contenders: Sequence[Place]) -> list[Pot]:
    """A pot for each level at which a contender stopped. The last takes whatever lies above."""
    levels = sorted({put_in[place] for place in contenders})
    pots, taken = [], 0
    for level in levels:
        reach = sum(put_in) if level == levels[-1] else sum(min(level, chips) for chips in put_in)
        if reach > taken:
            pots.append(Pot(reach - taken, tuple(p for p in contenders if put_in[p] >= level)))
        taken = reach
    return pots


def shares(amount: int, winners: Sequence[Place]) -> dict[Place, int]:
    """Odd chips go one each, from the left of the button."""
    each, odd = divmod(amount, len(winners))
    return {place: each + (index < odd) for index, place in enumerate(sorted(winners))}

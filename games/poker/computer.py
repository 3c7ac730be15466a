"""A computer player for practice and tournaments. It knows its two cards and what everyone sees."""

from random import Random

from games.contract import Move, Player

from .projections import PokerYou, TableView
from .rules.cards import DECK, Cards, best_hand
from .rules.commands import Call, Fold, Raise
from .rules.state import State
from .settings import Settings

SAMPLES = 60
BLUFF_RATE = 0.08


def count(settings: Settings) -> int:
    return settings.computers


def to_move(state: State) -> Player | None:
    ready = state.to_move in state.computers and state.pondering_until is None
    return state.to_move if ready else None


def think(settings: Settings, view: TableView, you: PokerYou, random: Random | None = None) -> Move:
    """Raise with a hand that is probably best, and call when the pot pays for the risk."""
    random, options = random or Random(), you.options
    assert options is not None
    big_blind = (view.level or settings).big_blind
    pot = sum(view.pots) + sum(seat.bet for seat in view.seats)
    rivals = sum(seat.status in ("playing", "all_in") for seat in view.seats) - 1
    # Few rivals stay to the end, but those who bet hold better cards than chance would give them.
    pressure = options.call / pot if options.call > big_blind or view.community else 0
    chance = _equity(you.cards, view.community, random) ** (min(rivals, 3) ** 0.5 + 2 * pressure)
    bluffs = not options.call and random.random() < BLUFF_RATE
    if options.min_raise and options.max_raise and (chance > 0.58 or bluffs):
        to = max(seat.bet for seat in view.seats) + (pot + options.call) * 2 // 3
        to -= to % (big_blind // 2)
        return Raise(view.turn, min(max(to, options.min_raise), options.max_raise))
    if options.fold and chance < options.call / (pot + options.call):
        return Fold(view.turn)
    return Call(view.turn)


def _equity(own: Cards, community: Cards, random: Random) -> float:
    """How often these cards beat one random hand, counting a tie as half."""
    unseen = [card for card in DECK if card not in own + community]
    score = 0.0
    for _ in range(SAMPLES):
        drawn = tuple(random.sample(unseen, 7 - len(community)))
        board = community + drawn[2:]
        lead = best_hand(own + board).strength - best_hand(drawn[:2] + board).strength
        score += 1 if lead > 0 else 0.5 if lead == 0 else 0
    return score / SAMPLES

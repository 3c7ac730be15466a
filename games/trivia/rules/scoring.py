"""Points and streaks. Times are whole milliseconds, so no boundary depends on a float."""

import math
from collections.abc import Mapping

from games.contract import Player, Points, whole_if_possible
from games.questions import Question

from ..settings import Settings
from .state import Response, State

BY_DIFFICULTY = {"easy": 10, "medium": 20, "hard": 30}
# In sixths of the time, which for 30 s are 5, 10 and 20 s.
STEPS = ((1, 100), (2, 75), (4, 50))
SLOWEST_STEP = 25
INSTANT_MS = 500
STREAK_PAID_UP_TO = 5
# Where an answer is worth no more than this, a part of it is counted in halves.
HALVES_UP_TO = 10


def points(settings: Settings, question: Question, response: Response, streak: int) -> Points:
    """`streak` is how many the player had right in a row before this one."""
    if response.right is None:
        return 0
    if not response.right and not response.part:
        penalty = _rescaled(settings, question, settings.style.wrong_points)
        return question.weight * penalty * question.payload.has_key
    allowed = (
        response.allowed if settings.scoring == "speed" and question.payload.rewards_speed else None
    )
    worth = _if_right(settings, question, response.elapsed, allowed)
    if not response.right:
        return _part_of(question.weight * worth, response.part)
    return question.weight * (worth + _bonus(settings, question, streak))


def at_stake(settings: Settings, question: Question) -> int:
    """What a right answer pays without a clock or a streak. A poll has none."""
    return (
        question.weight * _if_right(settings, question, 0, None) if question.payload.has_key else 0
    )


def _bonus(settings: Settings, question: Question, streak: int) -> int:
    """A tenth of what the question pays without a clock, for each step of the streak."""
    return min(streak, STREAK_PAID_UP_TO) * _if_right(settings, question, 0, None) // 10


def _part_of(worth: int, part: float) -> Points:
    """Halves round down, or most of a single point would be all of it."""
    if worth <= HALVES_UP_TO:
        return whole_if_possible(math.floor(2 * worth * part) / 2)
    return math.floor(worth * part + 0.5)


def _if_right(settings: Settings, question: Question, elapsed: int, allowed: int | None) -> int:
    return max(1, _rescaled(settings, question, _by_preset(settings, question, elapsed, allowed)))


def _rescaled(settings: Settings, question: Question, usual: int) -> int:
    """The preset's points, where the question or the room says what a right answer is worth."""
    if not (worth := question.points or settings.points):
        return usual
    full = _by_preset(settings, question, 0, None)
    return (2 * usual * worth + full) // (2 * full)


def _by_preset(settings: Settings, question: Question, elapsed: int, allowed: int | None) -> int:
    match settings.style.scale:
        case "steps":
            return _by_steps(elapsed, allowed)
        case "difficulty":
            base = BY_DIFFICULTY[question.difficulty or "medium"]
            return base + _half_the_seconds_left(elapsed, allowed)
        case "thousand":
            return _by_speed(elapsed, allowed)


def _by_steps(elapsed: int, allowed: int | None) -> int:
    met = (worth for sixths, worth in STEPS if allowed is None or 6 * elapsed < sixths * allowed)
    return next(met, SLOWEST_STEP)


def _half_the_seconds_left(elapsed: int, allowed: int | None) -> int:
    return 0 if allowed is None else (allowed - elapsed) // 2000


def _by_speed(elapsed: int, allowed: int | None) -> int:
    """1000 × (1 − t/T/2), with halves rounded up."""
    if allowed is None or elapsed < INSTANT_MS:
        return 1000
    return (2001 * allowed - 1000 * elapsed) // (2 * allowed)


def streaks_after(state: State, played: int) -> Mapping[Player, int]:
    """Everyone's streak after the first `played` questions. Those who have none are left out."""
    known = state.memo.streaks
    for number in range(len(known), played + 1):
        streaks = known[-1]
        if number not in state.round.void and is_for_points(state.round.questions[number - 1]):
            answers = state.round.responses[number - 1].items()
            streaks = {player: streaks.get(player, 0) + 1 for player, each in answers if each.right}
        known.append(streaks)
    return known[played]


def is_for_points(question: Question) -> bool:
    """Any other question, like a void one, neither lengthens a streak nor ends it."""
    return bool(question.weight and question.payload.has_key)

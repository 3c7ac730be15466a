"""Right answers in a row. They are counted from the answers, so a correction cannot miss one."""

from collections.abc import Mapping

from games.contract import Player

from .state import Question, State


def streaks_after(state: State, played: int) -> Mapping[Player, int]:
    """Everyone's streak after the first `played` questions. Those who have none are left out."""
    known = state.memo.streaks
    for number in range(len(known), played + 1):
        streaks = known[-1]
        if number not in state.void and is_for_points(state.questions[number - 1]):
            answers = state.responses[number - 1].items()
            streaks = {player: streaks.get(player, 0) + 1 for player, each in answers if each.right}
        known.append(streaks)
    return known[played]


def is_for_points(question: Question) -> bool:
    """Any other question, like a void one, neither lengthens a streak nor ends it."""
    return bool(question.weight and question.correct)

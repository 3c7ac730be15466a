"""Right answers in a row. They are counted from the answers, so a correction cannot miss one."""

from collections.abc import Set

from games.contract import Player

from .state import Question, Response, State


class Streaks:
    """Everyone's streak as it stood after the first `played` questions."""

    def __init__(self, state: State, played: int, void: Set[int]) -> None:
        self._latest_first: list[dict[Player, Response]] = [
            state.responses[number - 1]
            for number in range(played, 0, -1)
            if number not in void and is_for_points(state.questions[number - 1])
        ]

    def of(self, player: Player) -> int:
        streak = 0
        for responses in self._latest_first:
            if player not in responses or not responses[player].right:
                break
            streak += 1
        return streak


def is_for_points(question: Question) -> bool:
    """Any other question, like a void one, neither lengthens a streak nor ends it."""
    return bool(question.weight and question.correct)

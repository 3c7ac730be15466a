from collections import Counter
from collections.abc import Collection

from ..text import gettext_noop
from .base import Bar
from .written import Written

IN_A_REPORT = 100


class Open(Written, frozen=True, tag="open"):
    """It is neither right nor wrong until a person says so, and need never be."""

    label = gettext_noop("Open answer")
    advice = gettext_noop("Players write a few sentences. You mark them, or leave them unmarked.")
    rewards_speed = False
    least_seconds = 120
    longest = 1_000

    def bars(self, answers: Counter[str], right: Collection[str]) -> list[Bar]:
        return [
            Bar(text, count, text in right) for text, count in self.tally(answers)[:IN_A_REPORT]
        ]

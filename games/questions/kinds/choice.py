from collections import Counter
from collections.abc import Callable, Collection

from ..text import gettext_noop
from .base import Listed


class Choice(Listed[int], frozen=True, tag="choice"):
    """Any one of `correct` is right."""

    label = gettext_noop("Multiple choice")
    advice = gettext_noop("Tick the right choice. If you tick several, any of them is right.")
    field = "choice"
    marked_at_once = True

    def removable(self) -> list[int]:
        return [choice for choice in self.indexes if choice not in self.correct]

    def read(self, given: int) -> int:
        self._check_exist(given)
        return given

    def judge(self, rivals: Collection[int]) -> Callable[[int], bool | None]:
        return lambda given: given in self.correct

    def spread(self, answers: Counter[int]) -> list[int]:
        return [answers[choice] for choice in self.indexes]

    def in_words(self, given: int) -> str:
        return self.choices[given]

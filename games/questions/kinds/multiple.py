from collections import Counter
from collections.abc import Callable, Collection

from ..text import gettext_noop, invalid
from .base import Indexes, Listed


class Multiple(Listed[Indexes], frozen=True, tag="multiple"):
    """Exactly those in `correct` must be selected.

    It has no hints: running out of wrong choices would tell how many are right.
    """

    label = gettext_noop("Select all that apply")
    advice = gettext_noop("Tick every choice that players must select.")
    bars_heading = gettext_noop("How many selected each:")
    field = "choices"

    def read(self, given: Indexes) -> Indexes:
        self._check_exist(*given)
        if not given or len(set(given)) < len(given):
            raise invalid(gettext_noop("Select at least one choice, and each only once."))
        return tuple(sorted(given))

    def judge(self, rivals: Collection[Indexes]) -> Callable[[Indexes], bool | None]:
        return lambda given: given == self.correct

    def spread(self, answers: Counter[Indexes]) -> list[int]:
        return [sum(n for given, n in answers.items() if each in given) for each in self.indexes]

    def in_words(self, given: Indexes) -> str:
        return " + ".join(self.choices[choice] for choice in given)

    def key_in_words(self) -> str:
        return self.in_words(self.correct)

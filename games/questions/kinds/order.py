from collections import Counter
from collections.abc import Callable, Collection
from random import Random
from typing import Self

from ..text import gettext_noop, invalid
from .base import Indexes, Listed, check_all_right


class Order(Listed[Indexes], frozen=True, tag="order"):
    """`correct` lists the choices from first to last. Until it is dealt, they are in that order."""

    label = gettext_noop("Put in order")
    advice = gettext_noop("List them in the right order. Players get them mixed up.")
    bars_heading = gettext_noop("The right order, and how many put each in its place:")
    field = "choices"
    ordered = True

    def check(self) -> None:
        super().check()
        check_all_right(self.choices, self.correct)

    def dealt(self, random: Random, shuffle: bool) -> Self:
        dealt = self
        while len(dealt.choices) > 1 and dealt.correct == self.correct:
            dealt = self._shuffled(random)
        return dealt

    def read(self, given: Indexes) -> Indexes:
        if sorted(given) != list(self.indexes):
            sentence = gettext_noop("List every choice from 0 to %(last)d, each once.")
            raise invalid(sentence, last=self.indexes[-1])
        return given

    def judge(self, rivals: Collection[Indexes]) -> Callable[[Indexes], bool | None]:
        return lambda given: given == self.correct

    def spread(self, answers: Counter[Indexes]) -> list[int]:
        """How many put each choice in its place."""
        return [
            sum(n for given, n in answers.items() if given.index(each) == self.correct.index(each))
            for each in self.indexes
        ]

    def in_words(self, given: Indexes) -> str:
        return " → ".join(self.choices[choice] for choice in given)

    def key_in_words(self) -> str:
        return self.in_words(self.correct)

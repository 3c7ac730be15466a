from collections.abc import Callable, Collection
from random import Random
from typing import Self

from ..text import gettext_noop, invalid
from .choice import Choice


class Poll(Choice, frozen=True, tag="poll"):
    label = gettext_noop("Poll")
    advice = gettext_noop("A poll has no right answer, and gives no points.")
    has_key = False

    def check(self) -> None:
        super().check()
        if self.correct:
            raise invalid(gettext_noop("A poll has no right answer."))

    def dealt(self, random: Random, shuffle: bool) -> Self:
        """Never shuffled: there is no key to hide, and the choices are often a scale."""
        return self

    def removable(self) -> list[int]:
        return []

    def judge(self, rivals: Collection[int]) -> Callable[[int], bool | None]:
        return lambda given: None

from random import Random
from typing import Self

from ..text import gettext_noop, invalid
from .choice import Choice


class Boolean(Choice, frozen=True, tag="boolean"):
    label = gettext_noop("True or false")
    advice = gettext_noop("Tick the right one.")
    usual_choices = (gettext_noop("True"), gettext_noop("False"))

    def check(self) -> None:
        if len(self.choices) != 2:
            raise invalid(gettext_noop("A true-or-false question needs exactly two choices."))
        super().check()
        if len(self.correct) > 1:
            raise invalid(gettext_noop("A true-or-false question has exactly one right answer."))

    def dealt(self, random: Random, shuffle: bool) -> Self:
        """Never shuffled: False before True would only trip people up."""
        return self

"""What the kinds share that are answered in people's own words."""

import unicodedata
from collections import Counter
from collections.abc import Callable, Collection
from hashlib import sha256
from typing import ClassVar, Self

from msgspec.structs import replace

from .. import spelling
from ..text import gettext_noop, invalid, tidy
from .base import Keyless, Mark


class Written(Keyless[str], frozen=True, kw_only=True):
    # The share of the points that a person gave each answer. It is keyed by a digest, so that the
    # words themselves are kept only with the answer, and go when that is erased.
    rulings: dict[str, float] = {}

    field = "text"
    secret_choices = erasable = open_to_appeal = True
    longest: ClassVar[int]

    def read(self, given: str) -> str:
        if len(given) > self.longest:
            sentence = gettext_noop("An answer may have at most %(limit)d characters.")
            raise invalid(sentence, limit=self.longest)
        # PostgreSQL, for one, cannot store every control character.
        text = tidy("".join(" " if unicodedata.category(char) == "Cc" else char for char in given))
        if not self.fold(text):
            raise invalid(gettext_noop("Type an answer first."))
        return text

    def fold(self, given: str) -> str:
        return spelling.loosely(given)

    def judge(self, rivals: Collection[str]) -> Callable[[str], Mark]:
        return self.ruling

    def ruling(self, given: str) -> float | None:
        return self.rulings.get(self._digest(given)) if self.rulings else None

    def ruled(self, given: str, share: float, *, may_show: bool) -> Self:
        return replace(self, rulings=self.rulings | {self._digest(given): share})

    def commonest(self, answers: Counter[str], shown: Collection[str]) -> list[tuple[str, int]]:
        """Only in words that the host wrote or picked: anyone can type anything, and in chorus."""
        vetted = {self.fold(text): text for text in reversed((*self.choices, *shown))}
        tally = ((self.fold(text), count) for text, count in self.tally(answers))
        return [(vetted[folded], count) for folded, count in tally if folded in vetted]

    def _digest(self, given: str) -> str:
        return sha256(self.fold(given).encode()).hexdigest()[:16]

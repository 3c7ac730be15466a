import unicodedata
from collections import Counter
from collections.abc import Callable, Collection, Mapping
from typing import Self

from ..text import gettext_noop, invalid, tidy
from .base import Indexes, Kind, check_all_right, check_answers

MAX_ACCEPTED_ANSWERS = 20
# As long as an accepted answer may be.
MAX_TYPED_LENGTH = 500
# Only the accents of Latin, Greek and Cyrillic: in other scripts a mark is often a vowel.
# The last is the stroke that makes "≠" of "=".
ACCENTS = dict.fromkeys(set(range(0x300, 0x370)) - {0x338})
# Letters whose accent Unicode does not take apart, and what a phone makes of plain punctuation.
LOOKALIKES = str.maketrans(
    dict(zip("øłđħı‘’“”‐–—−", "oldhi''\"\"----", strict=True)) | {"æ": "ae", "œ": "oe"}
)


class Typed(Kind[str], frozen=True, tag="typed"):
    accepted: tuple[str, ...]

    label = gettext_noop("Typed answer")
    field = "text"
    editor = "typed"
    secret_choices = erasable = open_to_appeal = True

    @property
    def choices(self) -> tuple[str, ...]:
        return self.accepted

    @classmethod
    def from_file(cls, choices: tuple[str, ...], correct: Indexes, tolerance: float | None) -> Self:
        check_all_right(choices, correct)
        return cls(choices)

    @classmethod
    def from_form(cls, data: Mapping[str, str]) -> Self:
        return cls(tuple(filter(None, map(str.strip, data.get("accepted", "").split("\n")))))

    def to_form(self) -> dict[str, str]:
        return {"accepted": "\n".join(answer.replace("\n", " ") for answer in self.accepted)}

    def check(self) -> None:
        if not 1 <= len(self.accepted) <= MAX_ACCEPTED_ANSWERS:
            sentence = gettext_noop("A typed question needs 1 to %(limit)d accepted answers.")
            raise invalid(sentence, limit=MAX_ACCEPTED_ANSWERS)
        check_answers(self.accepted)

    def read(self, given: str) -> str:
        if len(given) > MAX_TYPED_LENGTH:
            sentence = gettext_noop("An answer may have at most %(limit)d characters.")
            raise invalid(sentence, limit=MAX_TYPED_LENGTH)
        # PostgreSQL, for one, cannot store every control character.
        text = tidy("".join(" " if unicodedata.category(char) == "Cc" else char for char in given))
        if not self.fold(text):
            raise invalid(gettext_noop("Type an answer first."))
        return text

    def judge(self, rivals: Collection[str]) -> Callable[[str], bool | None]:
        accepted = set(map(self.fold, self.accepted))
        return lambda given: self.fold(given) in accepted

    def accepting(self, given: str) -> Self:
        return type(self)((*self.accepted, given))

    def fold(self, given: str) -> str:
        """What is left of an answer without case, accents, spaces and invisible characters."""
        plain = unicodedata.normalize("NFKD", given).casefold()
        letters = "".join(plain.translate(ACCENTS).translate(LOOKALIKES).split())
        return "".join(char for char in letters if unicodedata.category(char) != "Cf")

    def spread(self, answers: Counter[str]) -> list[int]:
        folded = {self.fold(text): count for text, count in self.tally(answers)}
        # Two accepted spellings may fold alike, and nobody should be counted twice.
        return [folded.pop(self.fold(answer), 0) for answer in self.accepted]

    def commonest(self, answers: Counter[str], shown: Collection[str]) -> list[tuple[str, int]]:
        """Only in words that the host wrote or picked: anyone can type anything, and in chorus."""
        vetted = {self.fold(text): text for text in reversed((*self.accepted, *shown))}
        tally = ((self.fold(text), count) for text, count in self.tally(answers))
        return [(vetted[folded], count) for folded, count in tally if folded in vetted]

from collections import Counter
from collections.abc import Callable, Collection, Mapping
from typing import TYPE_CHECKING, Any, Self

from msgspec.structs import replace

from .. import spelling
from ..text import gettext_noop, invalid
from .base import Mark, check_all_right, check_answers
from .written import Written

if TYPE_CHECKING:
    from ..items import Item

MAX_ACCEPTED_ANSWERS = 20
# As long as an accepted answer may be.
MAX_TYPED_LENGTH = 500
MARKINGS = ("", "lenient", "exact")


class Typed(Written, frozen=True, tag="typed"):
    accepted: tuple[str, ...]
    # "lenient" also forgives one slip in a long word. With "exact", case and accents count.
    marking: str = ""
    # Those that the host accepted in play.
    appealed: tuple[str, ...] = ()

    label = gettext_noop("Typed answer")
    editor = "typed"
    has_key = True
    longest = MAX_TYPED_LENGTH

    @property
    def choices(self) -> tuple[str, ...]:
        return self.accepted + self.appealed

    @classmethod
    def from_file(cls, item: "Item") -> Self:
        check_all_right(item.choices, item.correct)
        return cls(item.choices, item.marking)

    def to_file(self) -> dict[str, Any]:
        return super().to_file() | {"marking": self.marking}

    @classmethod
    def from_form(cls, data: Mapping[str, str]) -> Self:
        accepted = filter(None, map(str.strip, data.get("accepted", "").split("\n")))
        return cls(tuple(accepted), data.get("marking", ""))

    def to_form(self) -> dict[str, str]:
        accepted = "\n".join(answer.replace("\n", " ") for answer in self.accepted)
        return {"accepted": accepted, "marking": self.marking}

    def check(self) -> None:
        if not 1 <= len(self.accepted) <= MAX_ACCEPTED_ANSWERS:
            sentence = gettext_noop("A typed question needs 1 to %(limit)d accepted answers.")
            raise invalid(sentence, limit=MAX_ACCEPTED_ANSWERS)
        check_answers(self.accepted)
        if self.marking not in MARKINGS:
            raise invalid(gettext_noop("The marking must be exact, lenient or blank."))

    def judge(self, rivals: Collection[str]) -> Callable[[str], Mark]:
        def mark(given: str) -> Mark:
            ruling = self.ruling(given)
            return self._key_for(given) is not None if ruling is None else ruling

        return mark

    def is_close(self, given: str) -> bool:
        is_open = self.marking != "exact" and self.ruling(given) is None
        is_near = is_open and any(spelling.is_close(given, key) for key in self.choices)
        return is_near and self._key_for(given) is None

    def ruled(self, given: str, share: float, *, may_show: bool) -> Self:
        """An answer that is accepted joins the others on every screen."""
        appealed = tuple(each for each in self.appealed if self.fold(each) != self.fold(given))
        if share == 1 and may_show and self.fold(given) not in map(self.fold, self.accepted):
            appealed += (given,)
        return replace(super().ruled(given, share, may_show=may_show), appealed=appealed)

    def fold(self, given: str) -> str:
        return spelling.exactly(given) if self.marking == "exact" else spelling.loosely(given)

    def spread(self, answers: Counter[str]) -> list[int]:
        counts = Counter[int | None]()
        for given, count in answers.items():
            counts[self._key_for(given)] += count
        return [counts[index] for index in range(len(self.choices))]

    def commonest(self, answers: Counter[str], shown: Collection[str]) -> list[tuple[str, int]]:
        """Every spelling that is right counts under the accepted answer that it stands for."""
        merged = Counter[str]()
        for given, count in answers.items():
            index = self._key_for(given)
            merged[given if index is None else self.choices[index]] += count
        return super().commonest(merged, shown)

    def _key_for(self, given: str) -> int | None:
        """The index of the first accepted answer that this is a spelling of."""
        folded = self.fold(given)
        for index, key in enumerate(self.choices):
            if folded in ({self.fold(key)} if self.marking == "exact" else spelling.spellings(key)):
                return index
        slips = enumerate(self.accepted if self.marking == "lenient" else ())
        return next((index for index, key in slips if spelling.is_one_slip(given, key)), None)

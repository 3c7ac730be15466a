import math
from collections import Counter
from collections.abc import Callable, Collection, Mapping
from decimal import Context, Decimal
from typing import TYPE_CHECKING, Self

from ..numbers import is_number, read_number, value_of
from ..text import gettext_noop, invalid
from .base import Kind, check_all_right

if TYPE_CHECKING:
    from ..items import Item

# Enough digits to subtract any two floats. In binary, 0.1 and 0.3 are not equally far from 0.2.
EXACT = Context(prec=700)
COMMONEST_LISTED = 6

NOT_A_NUMBER = gettext_noop("The answer must be one number, such as 1822, 3.14 or 3/4.")


class Number(Kind[float], frozen=True, tag="number"):
    # As `read_number` gives it.
    number: str
    # Any answer this close is right. With None, the nearest answers are.
    tolerance: float | None = None

    label = gettext_noop("Number")
    field = editor = "number"
    secret_choices = erasable = True

    @property
    def choices(self) -> tuple[str, ...]:
        return (self.number,)

    @classmethod
    def from_file(cls, item: "Item") -> Self:
        if len(item.choices) != 1:
            raise invalid(NOT_A_NUMBER)
        check_all_right(item.choices, item.correct)
        return cls(item.choices[0], item.tolerance)

    @classmethod
    def from_form(cls, data: Mapping[str, str]) -> Self:
        mark, margin = data.get("decimal_mark", "."), data.get("margin")
        number = read_number(data.get("number", ""), mark) or ""
        if margin in ("exactly", "nearest"):
            return cls(number, 0.0 if margin == "exactly" else None)
        tolerance = read_number(data.get("tolerance") or "0", mark)
        return cls(number, float(value_of(tolerance)) if tolerance else math.nan)

    def to_form(self) -> dict[str, str]:
        margin = {None: "nearest", 0.0: "exactly"}.get(self.tolerance, "within")
        tolerance = self.in_words(self.tolerance) if self.tolerance else ""
        return {"number": self.number, "margin": margin, "tolerance": tolerance}

    def check(self) -> None:
        if not is_number(self.number):
            raise invalid(NOT_A_NUMBER)
        if self.tolerance is not None and not 0 <= self.tolerance < math.inf:
            raise invalid(gettext_noop("The tolerance must be a number, 0 or more."))

    def read(self, given: float) -> float:
        if not math.isfinite(given):
            raise invalid(gettext_noop("The answer must be a finite number."))
        return given

    def judge(self, rivals: Collection[float]) -> Callable[[float], bool | None]:
        if self.tolerance is None:
            allowed = min(map(self.distance, set(rivals)), default=Decimal(0))
        else:
            allowed = Decimal(repr(self.tolerance))
        return lambda given: self.distance(given) <= allowed

    def spread(self, answers: Counter[float]) -> list[int]:
        """How many hit the number itself."""
        return [sum(count for given, count in answers.items() if not self.distance(given))]

    def commonest(self, answers: Counter[float], shown: Collection[str]) -> list[tuple[float, int]]:
        ordered = sorted(answers, key=lambda given: (-answers[given], self.distance(given), given))
        return [(given, answers[given]) for given in ordered[:COMMONEST_LISTED]]

    def in_words(self, given: float) -> str:
        return repr(float(given)).removesuffix(".0")

    def in_a_cell(self, given: float) -> Decimal:
        return Decimal(self.in_words(given))

    def distance(self, given: float) -> Decimal:
        return EXACT.subtract(Decimal(repr(given)), value_of(self.number)).copy_abs()

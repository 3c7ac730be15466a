import math
import re
from collections import Counter
from collections.abc import Callable, Collection, Mapping
from decimal import Context, Decimal
from typing import Self

from ..text import gettext_noop, invalid
from .base import Indexes, Kind, check_all_right

NUMBER = re.compile(r"[-+]?([0-9]+(\.[0-9]*)?|\.[0-9]+)([eE][-+]?[0-9]{1,3})?")
# Enough digits to subtract any two floats. In binary, 0.1 and 0.3 are not equally far from 0.2.
EXACT = Context(prec=700)
COMMONEST_LISTED = 6

NOT_A_NUMBER = gettext_noop("The answer must be one number, such as 1822 or 3.14.")


def is_number(text: str) -> bool:
    return bool(NUMBER.fullmatch(text)) and math.isfinite(float(text))


class Number(Kind[float], frozen=True, tag="number"):
    # As its author wrote it, with a decimal point.
    number: str
    # Any answer this close is right. With None, the nearest answers are.
    tolerance: float | None = None

    label = gettext_noop("Nearest number")
    field = editor = "number"
    secret_choices = erasable = True

    @property
    def choices(self) -> tuple[str, ...]:
        return (self.number,)

    @classmethod
    def from_file(cls, choices: tuple[str, ...], correct: Indexes, tolerance: float | None) -> Self:
        if len(choices) != 1:
            raise invalid(NOT_A_NUMBER)
        check_all_right(choices, correct)
        return cls(choices[0], tolerance)

    @classmethod
    def from_form(cls, data: Mapping[str, str]) -> Self:
        typed = data.get("tolerance", "")
        tolerance = float(typed) if is_number(typed) else math.nan
        return cls(data.get("number", ""), tolerance if typed else None)

    def to_form(self) -> dict[str, str]:
        tolerance = "" if self.tolerance is None else repr(self.tolerance)
        return {"number": self.number, "tolerance": tolerance}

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
            allowed = min(map(self._distance, set(rivals)), default=Decimal(0))
        else:
            allowed = Decimal(repr(self.tolerance))
        return lambda given: self._distance(given) <= allowed

    def spread(self, answers: Counter[float]) -> list[int]:
        """How many hit the number itself."""
        return [sum(count for given, count in answers.items() if not self._distance(given))]

    def commonest(self, answers: Counter[float], shown: Collection[str]) -> list[tuple[float, int]]:
        ordered = sorted(answers, key=lambda given: (-answers[given], self._distance(given), given))
        return [(given, answers[given]) for given in ordered[:COMMONEST_LISTED]]

    def in_words(self, given: float) -> str:
        return repr(float(given)).removesuffix(".0")

    def in_a_cell(self, given: float) -> Decimal:
        return Decimal(self.in_words(given))

    def _distance(self, given: float) -> Decimal:
        return EXACT.subtract(Decimal(repr(given)), Decimal(self.number)).copy_abs()

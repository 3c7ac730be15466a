import math
from collections import Counter
from collections.abc import Callable, Collection
from decimal import Context, Decimal

from games.contract import Refusal

from .base import Kind

# Enough digits to subtract any two floats. In binary, 0.1 and 0.3 are not equally far from 0.2.
EXACT = Context(prec=700)
COMMONEST_LISTED = 6


class Number(Kind[float]):
    field = "number"
    secret_choices = True

    def read(self, given: float) -> float:
        if not math.isfinite(given):
            raise Refusal("invalid", "not_a_number")
        return given

    def judge(self, rivals: Collection[float]) -> Callable[[float], bool | None]:
        if self.question.tolerance is None:
            allowed = min(map(self._distance, set(rivals)), default=Decimal(0))
        else:
            allowed = Decimal(repr(self.question.tolerance))
        return lambda given: self._distance(given) <= allowed

    def spread(self, answers: Collection[float]) -> list[int]:
        """How many hit the number itself."""
        return [sum(not self._distance(given) for given in answers)]

    def commonest(
        self, answers: Collection[float], shown: Collection[str]
    ) -> list[tuple[float, int]]:
        counts = Counter(answers)
        ordered = sorted(counts, key=lambda given: (-counts[given], self._distance(given), given))
        return [(given, counts[given]) for given in ordered[:COMMONEST_LISTED]]

    def in_words(self, given: float) -> str:
        return repr(given).removesuffix(".0")

    def _distance(self, given: float) -> Decimal:
        return EXACT.subtract(Decimal(repr(given)), Decimal(self.question.choices[0])).copy_abs()

"""The geometry of the chart of scores, in percentages, so that its text keeps its size."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Protocol

LEFT, RIGHT, TOP, BOTTOM = 2, 98, 12, 94


class Scored(Protocol):
    @property
    def score(self) -> float: ...


@dataclass(frozen=True)
class Point:
    x: str
    y: str
    result: Scored


class Chart:
    def __init__(self, results: Sequence[Scored], top: float = 0) -> None:
        """At least one result, the oldest first. The scale reaches `top` at least."""
        scores = [result.score for result in results]
        self.lowest, self.highest = min(scores), max(scores)
        # The scale always shows zero, and has a height even if every score is zero.
        self._floor = min(self.lowest, 0)
        self._span = max(self.highest, top) - self._floor or 1
        self.points = [
            Point(self._x(index, len(results)), self._y(result.score), result)
            for index, result in enumerate(results)
        ]
        self.segments = list(pairwise(self.points))
        self.first, self.last = results[0], results[-1]
        self.rules = {score: self._y(score) for score in self._marks()}

    def _marks(self) -> set[float]:
        """Zero, and each extreme that is far enough from it for a label of its own."""
        extremes = (self._floor, self._floor + self._span)
        return {0, *(score for score in extremes if abs(score) > self._span / 8)}

    def _x(self, index: int, count: int) -> str:
        return f"{LEFT + (RIGHT - LEFT) * (index + 0.5) / count:.2f}%"

    def _y(self, score: float) -> str:
        return f"{BOTTOM - (BOTTOM - TOP) * (score - self._floor) / self._span:.2f}%"

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection
from random import Random
from typing import ClassVar, Generic, TypeVar

from ..state import Question

Given = TypeVar("Given")


class Kind(ABC, Generic[Given]):
    """One question, as its kind deals, reads and marks it."""

    # The field of the `answer` command that it takes.
    field: ClassVar[str]
    # Whether an answer is marked as it arrives. If not, that waits for the reveal.
    marked_at_once: ClassVar[bool] = False
    # Whether its `choices` are the key itself.
    secret_choices: ClassVar[bool] = False
    # Whether the host may accept more answers at the reveal.
    open_to_appeal: ClassVar[bool] = False

    def __init__(self, question: Question) -> None:
        self.question = question

    def dealt(self, random: Random, shuffle: bool) -> Question:
        return self.question

    def removable(self) -> list[int]:
        """The choices that a hint may take away."""
        return []

    @abstractmethod
    def read(self, given: Given) -> Given:
        """The answer as it is kept. Raises Refusal."""

    @abstractmethod
    def judge(self, rivals: Collection[Given]) -> Callable[[Given], bool | None]:
        """What says whether an answer is right among these; None is neither right nor wrong."""

    @abstractmethod
    def spread(self, answers: Collection[Given]) -> list[int]:
        """A count for each of the question's `choices`."""

    def commonest(
        self, answers: Collection[Given], shown: Collection[str]
    ) -> list[tuple[Given, int]]:
        """Where answers are not picked from a list: those fit for every screen, with counts."""
        return []

    @abstractmethod
    def in_words(self, given: Given) -> str: ...

    def key_in_words(self) -> str:
        return " / ".join(self.question.choices[choice] for choice in self.question.correct)

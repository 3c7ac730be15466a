"""What every screen may know of a question, before its reveal and after."""

from collections import Counter
from collections.abc import Collection
from typing import Annotated, Self

from msgspec import UNSET, Meta, Struct, UnsetType

from .kinds.base import KINDS, Given
from .question import Clip, Difficulty, Question
from .rendering import has_markup, render


class PictureView(Struct):
    id: str
    alt: str


class GivenView(Struct):
    text: str
    count: int
    right: bool


class QuestionView(Struct, kw_only=True):
    number: int
    of: int
    kind: Annotated[str, Meta(extra_json_schema={"enum": list(KINDS)})]
    text: str
    choices: tuple[str, ...]
    removed: list[int]
    seconds: int | None
    weight: int
    picture: PictureView | None
    # For each choice, the id of the picture that it describes, or nothing. Or none at all.
    pictures: tuple[str, ...]
    clip: Clip | None
    # What else its kind shows, such as the prompts to match.
    details: dict[str, tuple[str, ...]]
    # The HTML of each text in this view that has formulas or code.
    html: dict[str, str]
    category: int | None
    difficulty: Difficulty | None
    source: str
    void: bool
    # From the reveal on.
    correct: tuple[int, ...] | UnsetType = UNSET
    spread: list[int] | UnsetType = UNSET
    given: list[GivenView] | UnsetType = UNSET
    right_count: int | UnsetType = UNSET
    # How many different answers are close, and wait for the host to look at them.
    close_count: int | UnsetType = UNSET
    tolerance: float | UnsetType | None = UNSET
    explanation: str | UnsetType = UNSET
    reveal_seconds: int | UnsetType | None = UNSET

    @classmethod
    def asking(cls, question: Question, number: int, of: int, seconds: int | None) -> Self:
        view = cls(
            number=number,
            of=of,
            kind=question.kind,
            text=question.text,
            choices=() if question.payload.secret_choices else question.payload.choices,
            removed=[],
            seconds=seconds,
            weight=question.weight,
            picture=PictureView(question.picture, question.alt) if question.picture else None,
            pictures=question.payload.pictures,
            clip=question.clip,
            details=question.payload.details(),
            html={},
            category=question.category,
            difficulty=question.difficulty,
            source=question.source,
            void=False,
        )
        view._render(question)
        return view

    def withhold_choices(self, question: Question) -> None:
        self.choices, self.pictures, self.details = (), (), {}
        self._render(question)

    def reveal(
        self, question: Question, answers: list[Given], right: list[Given], shown: Collection[str]
    ) -> None:
        """Add the key and how everyone answered. `shown` are wrong answers that the host picked."""
        payload, counts = question.payload, Counter(answers)
        is_right = payload.judge(right)
        self.spread, self.right_count = payload.spread(counts), len(right)
        self.close_count = sum(payload.is_close(given) for given, _count in payload.tally(counts))
        self.given = [
            GivenView(payload.in_words(given), count, is_right(given) == 1)
            for given, count in payload.commonest(counts, shown)
        ]
        self.add_key(question)

    def add_key(self, question: Question) -> None:
        self.choices, self.correct = question.payload.choices, question.payload.correct
        self.tolerance, self.explanation = question.payload.tolerance, question.explanation
        self._render(question)

    def _render(self, question: Question) -> None:
        details = (text for texts in self.details.values() for text in texts)
        # An answer that the host accepted is among the choices, but a player wrote it.
        written = question.payload.to_form().values()
        authors = (text for text in self.choices if any(text in each for each in written))
        shown = (self.text, self.explanation or "", *authors, *details)
        self.html = {text: render(text) for text in shown if question.rich and has_markup(text)}

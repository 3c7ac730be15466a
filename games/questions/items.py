"""A question as files spell it, with the same fields for every kind."""

from collections.abc import Mapping
from typing import Any, Literal, Self

from msgspec import Struct
from msgspec.structs import replace

from .kinds.base import KINDS
from .question import Clip, Question, Reveal
from .text import gettext_noop, invalid

SHARED: tuple[str, ...] = (
    "text",
    "seconds",
    "weight",
    "explanation",
    "picture",
    "alt",
    "clip",
    "rich",
)
SHARED += ("round", "points", "reveal", "notes")


class Item(Struct, frozen=True, kw_only=True, gc=False):
    """What importers make and exporters take. Its kind says what the lists mean."""

    text: str
    kind: str = "choice"
    choices: tuple[str, ...]
    correct: tuple[int, ...]
    seconds: int | None = None
    weight: Literal[0, 1, 2] = 1
    tolerance: float | None = None
    marking: str = ""
    explanation: str = ""
    # A stored picture's id, or its name in an archive.
    picture: str | None = None
    alt: str = ""
    round: str = ""
    points: int | None = None
    reveal: Reveal | None = None
    notes: str = ""
    # For each choice, a picture or a blank.
    pictures: tuple[str, ...] = ()
    clip: Clip | None = None
    rich: bool = True

    @classmethod
    def of(cls, question: Question) -> Self:
        fields: dict[str, Any] = {name: getattr(question, name) for name in ("kind", *SHARED)}
        return cls(**fields | question.payload.to_file())

    def with_files(self, names: Mapping[str, str]) -> Self:
        """With its pictures and its clip under other names. Those that have none are left out."""
        pictures = tuple(names.get(name, "") for name in self.pictures)
        clip = self.clip and self.clip.id in names and replace(self.clip, id=names[self.clip.id])
        return replace(
            self,
            picture=names.get(self.picture or ""),
            pictures=pictures if any(pictures) else (),
            clip=clip or None,
        )

    def question(self) -> Question:
        """Raises Refusal if its kind would have to leave some of it out."""
        if self.kind not in KINDS:
            raise invalid(gettext_noop("“%(kind)s” is not a kind of question."), kind=self.kind)
        payload = KINDS[self.kind].from_file(self)
        if self.tolerance is not None and payload.tolerance is None:
            raise invalid(gettext_noop("Only a number question has a tolerance."))
        return Question(payload=payload, **{name: getattr(self, name) for name in SHARED})

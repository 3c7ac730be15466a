"""A question of any kind, and what makes one valid."""

from typing import TYPE_CHECKING, Any, Literal, TypeAlias

from msgspec import Struct, convert, json
from msgspec.structs import force_setattr

from .kinds.base import KINDS, Kind
from .text import UNPRINTABLE, gettext_noop, invalid

Difficulty: TypeAlias = Literal["easy", "medium", "hard"]
# Whether each answer is shown as its question closes, or all once the round has been marked.
Reveal: TypeAlias = Literal["each", "round"]
if TYPE_CHECKING:
    Payload: TypeAlias = Kind[Any]
else:
    # msgspec would need every kind in a union here, before any app could register its own.
    Payload = Any

MAX_QUESTION_LENGTH = 2_000
MAX_ANSWER_LENGTH = 500
MAX_EXPLANATION_LENGTH = 2_000
MAX_ALT_LENGTH = 500
MAX_TRANSCRIPT_LENGTH = 2_000
MAX_ROUND_LENGTH = 120
MAX_NOTES_LENGTH = 2_000
MAX_POINTS = 10_000
MIN_SECONDS, MAX_SECONDS = 5, 600

TOO_LONG = {
    gettext_noop("The question is longer than %(limit)d characters."): MAX_QUESTION_LENGTH,
    gettext_noop("An answer is longer than %(limit)d characters."): MAX_ANSWER_LENGTH,
    gettext_noop("The explanation is longer than %(limit)d characters."): MAX_EXPLANATION_LENGTH,
    gettext_noop("The picture’s description is longer than %(limit)d characters."): MAX_ALT_LENGTH,
    gettext_noop("The round’s title is longer than %(limit)d characters."): MAX_ROUND_LENGTH,
    gettext_noop("The transcript is longer than %(limit)d characters."): MAX_TRANSCRIPT_LENGTH,
    gettext_noop("The notes are longer than %(limit)d characters."): MAX_NOTES_LENGTH,
}


class Clip(Struct, frozen=True, kw_only=True):
    """The part of a sound or a video that a question plays."""

    # A stored clip's id, or its name in an archive.
    id: str
    video: bool = False
    # In seconds.
    start: float = 0
    end: float
    # Its transcript or description.
    text: str = ""


class Question(Struct, frozen=True, kw_only=True, gc=False):
    text: str
    payload: Payload
    # None takes the room's time.
    seconds: int | None = None
    # What the room's points are multiplied by.
    weight: Literal[0, 1, 2] = 1
    explanation: str = ""
    # A stored picture's id, and its description.
    picture: str | None = None
    alt: str = ""
    # The title of its round, if the quiz has rounds.
    round: str = ""
    # What a right answer is worth, and how its round is revealed. None takes the room's.
    points: int | None = None
    reveal: Reveal | None = None
    # For the host alone.
    notes: str = ""
    clip: Clip | None = None
    # Whether its texts have formulas and code. In the bank, and as release 1.0 stored them, not.
    rich: bool = False

    # Only a question of the bank has these three.
    id: int | None = None
    category: int | None = None
    difficulty: Difficulty | None = None
    source: str = "own"

    def __post_init__(self) -> None:
        if isinstance(self.payload, dict):
            force_setattr(self, "payload", read_payload(self.payload))

    @property
    def kind(self) -> str:
        return self.payload.name()

    @property
    def pictures(self) -> list[str]:
        return [*filter(None, (self.picture, *self.payload.pictures))]

    @property
    def size(self) -> int:
        """The bytes that its text takes in an archive, which is what the quota counts."""
        texts = (
            self.text,
            self.explanation,
            "".join(self._labels),
            *self.payload.to_file()["choices"],
        )
        return len(json.encode(texts))

    @property
    def _labels(self) -> tuple[str, ...]:
        return self.alt, self.round, self.clip.text if self.clip else "", self.notes

    def texts(self) -> list[str]:
        """Those that may have formulas and code."""
        details = (text for texts in self.payload.details().values() for text in texts)
        return [self.text, *details, *self.payload.choices, self.explanation]

    def check(self) -> None:
        """Raise a Refusal that tells its author the first thing that is wrong with it."""
        self._check_wording()
        self.payload.check()
        most = self.payload.most_seconds
        if self.seconds is not None and not MIN_SECONDS <= self.seconds <= most:
            sentence = gettext_noop("The time must be %(min)d to %(max)d seconds.")
            raise invalid(sentence, min=MIN_SECONDS, max=most)
        if self.weight not in (0, 1, 2):
            raise invalid(gettext_noop("The points must be normal, double or none."))
        if self.points is not None and not 1 <= self.points <= MAX_POINTS:
            sentence = gettext_noop("A right answer must be worth 1 to %(max)d points.")
            raise invalid(sentence, max=MAX_POINTS)
        if self.clip and not 0 <= self.clip.start < self.clip.end <= self.clip.start + MAX_SECONDS:
            sentence = gettext_noop(
                "A clip must end after it starts, and last at most %(max)d seconds."
            )
            raise invalid(sentence, max=MAX_SECONDS)

    def _check_wording(self) -> None:
        if not self.text.strip():
            raise invalid(gettext_noop("The question has no text."))
        longest = max(self.texts()[1:-1], key=len, default="")
        texts = (self.text, longest, self.explanation, *self._labels)
        for text, (sentence, limit) in zip(texts, TOO_LONG.items(), strict=True):
            if len(text) > limit:
                raise invalid(sentence, limit=limit)
        whole = "".join((*self.texts(), *self._labels))
        if found := UNPRINTABLE.search(whole):
            sentence = gettext_noop("The text holds a character that cannot be shown (U+%(hex)s).")
            raise invalid(sentence, hex=f"{ord(found[0]):04X}")


def read_payload(stored: dict[str, Any]) -> Kind[Any]:
    payload: Kind[Any] = convert(stored, KINDS[stored["kind"]])
    return payload

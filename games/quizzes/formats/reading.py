"""What reading a file gives, and the one way in which every format adds to it."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import NamedTuple

from django.utils.text import Truncator
from django.utils.translation import gettext as _

from games.contract import Refusal
from games.questions import Item, Question
from games.questions.text import UNPRINTABLE
from games.rooms.refusals import explain

from ..text import MAX_TITLE_LENGTH
from . import bounds

FEWEST_KEYS_TO_COMPARE = 3
SHARE_OF_SAME_KEYS = 0.8
# Several times what the longest valid question takes, even with every character escaped.
LONGEST_SOURCE = 500_000


class BadQuestion(Exception):
    """One question is skipped, for the reason in the message."""


class Skipped(NamedTuple):
    where: str
    reason: str


class Note(NamedTuple):
    where: str
    text: str


class Origin(NamedTuple):
    """Where a question stood, and how the file would have the bank file it."""

    where: str
    # How many questions come before it in the file, kept or skipped.
    place: int
    category: int | None = None
    difficulty: str | None = None


@dataclass
class Reading:
    format: str
    title: str | None = None
    # None if the file does not say.
    shuffle: bool | None = None
    items: list[Item] = field(default_factory=list)
    # One for each item.
    origins: list[Origin] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)
    # As the archive had them: they have yet to be checked as pictures.
    pictures: Mapping[str, bytes] = field(default_factory=dict)

    def questions(self) -> list[Question]:
        return [item.question() for item in self.items]

    @property
    def plays_shuffled(self) -> bool:
        return self.shuffle or self.suggest_shuffle

    @property
    def suggest_shuffle(self) -> bool:
        if self.shuffle is not None:
            return False
        keys = Counter(item.correct for item in self.items if item.kind in ("choice", "multiple"))
        count = keys.total()
        return count >= FEWEST_KEYS_TO_COMPARE and max(keys.values()) >= SHARE_OF_SAME_KEYS * count

    @contextmanager
    def question(self, where: str) -> Iterator["Draft"]:
        """Reads one question. A `BadQuestion` raised inside skips it and spares the rest."""
        bounds.check_questions(len(self.items) + len(self.skipped) + 1)
        try:
            yield Draft(self, where)
        except BadQuestion as error:
            self.skipped.append(Skipped(where, printable(str(error))))

    def skip(self, where: str, reason: str) -> None:
        with self.question(where):
            raise BadQuestion(reason)

    def note(self, where: str, text: str) -> None:
        self.notes.append(Note(where, printable(text)))

    def entitle(self, title: str) -> None:
        self.title = self.title or printable(title)[:MAX_TITLE_LENGTH].strip() or None


@dataclass
class Draft:
    """A question being read. Its notes count only if it is kept."""

    reading: Reading
    where: str
    notes: list[str] = field(default_factory=list)

    def note(self, text: str) -> None:
        if text not in self.notes:
            self.notes.append(text)

    def keep(self, item: Item, category: int | None = None, difficulty: str | None = None) -> None:
        try:
            item.question().check()
        except Refusal as refusal:
            raise BadQuestion(explain(refusal)) from None
        place = len(self.reading.items) + len(self.reading.skipped)
        self.reading.items.append(item)
        self.reading.origins.append(Origin(self.where, place, category, difficulty))
        for text in self.notes:
            self.reading.note(self.where, text)


def check_source_length(length: int) -> None:
    """Before a question is taken apart, which needs many times its length in memory."""
    if length > LONGEST_SOURCE:
        raise BadQuestion(_("The question is far too long."))


def kind_of(choices: Sequence[str], correct: Sequence[int]) -> str:
    """For formats that have no word for a true-or-false question."""
    is_boolean = sorted(choice.casefold() for choice in choices) == ["false", "true"]
    return "boolean" if is_boolean and len(correct) == 1 else "choice"


def at_line(number: int) -> str:
    return _("line %d") % number


def at_question(number: int) -> str:
    return _("question %d") % number


def excerpt(text: str) -> str:
    """Enough of a file's text to find it again, for a message."""
    return Truncator(" ".join(printable(text[:200]).split())).chars(60)


def printable(text: str) -> str:
    return UNPRINTABLE.sub("\ufffd", text)

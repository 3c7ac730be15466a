"""What reading a file gives, and the one way in which every format adds to it."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from django.utils.text import Truncator
from django.utils.translation import gettext as _
from msgspec.structs import replace

from games.contract import Refusal
from games.questions import Item, Question
from games.questions.rendering import unreadable_formulas
from games.questions.text import UNPRINTABLE
from games.rooms.refusals import explain

from ..text import MAX_TITLE_LENGTH
from . import bounds

FEWEST_KEYS_TO_COMPARE = 3
SHARE_OF_SAME_KEYS = 0.8
# Several times what the longest valid question takes, even with every character escaped.
LONGEST_SOURCE = 500_000
LONGEST_MENDED = 10_000
LINE = re.compile(r"^.*", re.MULTILINE)


class BadQuestion(Exception):
    """One question is skipped, for the reason in the message."""


class Unsure(BadQuestion):
    """It could mean two things, and the field of `Options` with this name would settle it."""

    def __init__(self, option: str, reason: str) -> None:
        super().__init__(reason)
        self.option = option


@dataclass(frozen=True)
class Options:
    """What a file's owner says of it, where the file itself leaves room for doubt."""

    # The role of each column, or nothing for one that is not to be read.
    columns: tuple[str, ...] = ()
    # With `columns`, whether the first row holds headers. None leaves that to the file.
    header: bool | None = None
    # One of `keys.SENSES`.
    keys: str = ""
    decimal_mark: str = ""


class Skipped(NamedTuple):
    where: str
    reason: str


class Note(NamedTuple):
    where: str
    text: str


class Sample(NamedTuple):
    """A sheet's first rows, and how they were read."""

    rows: list[list[str]]
    options: Options


@dataclass
class Entry:
    """A question at its place in a file. If it has no item, it is skipped for `reason`."""

    where: str
    item: Item | None = None
    reason: str = ""
    # Of one that is skipped: the text from which its owner can mend it.
    source: str = ""
    notes: list[str] = field(default_factory=list)
    # These outlive a mending.
    round: str = ""
    picture: str | None = None
    alt: str = ""
    # How the file would have the bank file it.
    category: int | None = None
    difficulty: str | None = None

    @property
    def files(self) -> set[str]:
        """The names of its pictures and its clip."""
        item = self.item
        others = [*item.pictures, item.clip.id if item.clip else ""] if item else []
        return {name for name in (self.picture, *others) if name}

    def note(self, text: str) -> None:
        if printable(text) not in self.notes:
            self.notes.append(printable(text))

    def illustrate(self, name: str | None, alt: str = "") -> None:
        """`name` is a key of the reading's pictures, or None if the file only links to it."""
        if name is None:
            self.note(_("A picture or other media was left out."))
        elif self.picture:
            self.note(_("Only its first picture was kept."))
        else:
            self.picture, self.alt = name, printable(alt)[:500]

    def keep(self, item: Item) -> None:
        self.round, self.alt = item.round or self.round, item.alt or self.alt
        self.picture = item.picture or self.picture
        item = replace(item, round=self.round, picture=self.picture, alt=self.alt)
        try:
            item.question().check()
        except Refusal as refusal:
            raise BadQuestion(explain(refusal)) from None
        self.item, self.source = item, ""
        for text in item.question().texts() if item.rich else ():
            for formula in unreadable_formulas(text):
                self.note(
                    _("The formula %s cannot be read, and is shown as typed.") % excerpt(formula)
                )

    def skip(self, reason: str) -> None:
        self.item, self.reason, self.notes = None, printable(reason), []
        self.source = printable(self.source[:LONGEST_MENDED])
        self.round = printable(self.round[:LONGEST_MENDED])


@dataclass
class Reading:
    format: str
    title: str | None = None
    # None if the file does not say.
    shuffle: bool | None = None
    entries: list[Entry] = field(default_factory=list)
    # On anything but a single question.
    remarks: list[Note] = field(default_factory=list)
    # What the owner is to be asked, by the field of `Options` that answers it.
    doubts: dict[str, str] = field(default_factory=dict)
    sample: Sample | None = None
    # As the file had them: they have yet to be checked as pictures.
    pictures: Mapping[str, bytes] = field(default_factory=dict)
    # Each one's chunks.
    clips: Mapping[str, Any] = field(default_factory=dict)

    @property
    def items(self) -> list[Item]:
        return [entry.item for entry in self.entries if entry.item]

    @property
    def skipped(self) -> list[Skipped]:
        return [Skipped(entry.where, entry.reason) for entry in self.entries if not entry.item]

    @property
    def notes(self) -> list[Note]:
        own = (Note(entry.where, text) for entry in self.entries for text in entry.notes)
        return [*self.remarks, *own]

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
    def question(self, where: str) -> Iterator[Entry]:
        """Reads one question. A `BadQuestion` raised inside skips it and spares the rest."""
        bounds.check_questions(len(self.entries) + 1)
        self.entries.append(entry := Entry(where))
        try:
            yield entry
        except BadQuestion as error:
            entry.skip(str(error))
            if isinstance(error, Unsure):
                self.doubts.setdefault(error.option, f"{where}: {entry.reason}")

    def skip(self, where: str, reason: str) -> None:
        with self.question(where):
            raise BadQuestion(reason)

    def note(self, where: str, text: str) -> None:
        self.remarks.append(Note(printable(where), printable(text)))

    def entitle(self, title: str) -> None:
        self.title = self.title or printable(title)[:MAX_TITLE_LENGTH].strip() or None


def lines_of(text: str, start: int = 0) -> Iterator[str]:
    """One at a time. A single emoji makes a text take four bytes a character, so copies count."""
    for line in LINE.finditer(text, start):
        bounds.LINE_LENGTH.check(line.end() - line.start())
        yield line[0]


def check_source_length(length: int) -> None:
    """Before a question is taken apart, which needs many times its length in memory."""
    if length > LONGEST_SOURCE:
        raise BadQuestion(_("The question is far too long."))


def at_line(number: int) -> str:
    return _("line %d") % number


def at_question(number: int) -> str:
    return _("question %d") % number


def excerpt(text: str) -> str:
    """Enough of a file's text to find it again, for a message."""
    return Truncator(" ".join(printable(text[:200]).split())).chars(60)


def printable(text: str) -> str:
    return UNPRINTABLE.sub("\ufffd", text)

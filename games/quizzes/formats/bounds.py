"""How much of anything a file within the limit of questions can need.

Counting is far cheaper than parsing, so that a file past these is refused quickly.
"""

from collections.abc import Iterable
from itertools import islice
from typing import NamedTuple, TypeVar

from django.conf import settings
from django.template.defaultfilters import filesizeformat
from django.utils.formats import number_format
from django.utils.translation import gettext as _

Found = TypeVar("Found")


class Unreadable(Exception):
    """The whole file is refused. The message is for the person who offered it."""


class Bound(NamedTuple):
    per_question: int
    # For titles, padding and formatting.
    spare: int

    def check(self, count: int) -> None:
        if count > self.per_question * settings.MAX_QUIZ_QUESTIONS + self.spare:
            message = _(
                "The file has far more rows or cells than the limit of %s questions needs. "
                "Split it, or copy the questions into a new file."
            )
            raise Unreadable(
                message % number_format(settings.MAX_QUIZ_QUESTIONS, force_grouping=True)
            )


LINES = Bound(12, 100_000)
FILLED_LINES = Bound(9, 10_000)
LINE_LENGTH = Bound(0, 500_000)
FILLED_ROWS = Bound(1, 5_000)
WRITTEN_ROWS = Bound(1, 70_000)
FILLED_CELLS = Bound(35, 50_000)
COLUMNS = Bound(0, 2_000)
# An empty row counts as one. LibreOffice often writes out a sheet's 1,048,576th.
CELLS = Bound(100, 3_000_000)
ROWS_IN_SHEET = Bound(0, 1_048_576)
SHEETS = Bound(0, 100)
# An exported row has up to 35 cells, of six tags each.
SHEET_TAGS = Bound(212, 200_000)
STRING_TAGS = Bound(100, 100_000)
OTHER_TAGS = Bound(0, 60_000)
HELD_NODES = Bound(5, 200_000)
HELD_BYTES = Bound(400, 8_000_000)
JSON_OBJECTS = Bound(7, 5_000)
JSON_VALUES = Bound(30, 100_000)
XML_TAGS = Bound(25, 200_000)
ZIP_DIRECTORY_BYTES = Bound(200, 200_000)
ZIP_MEMBERS = Bound(2, 1_000)

# What a question takes besides its text: in quiz.json, and as a row's kind, key and numbers.
BYTES_AROUND_AN_ENTRY = 1_200
BYTES_AROUND_A_ROW = 200


def check_questions(count: int) -> None:
    if count > settings.MAX_QUIZ_QUESTIONS:
        message = _("The file has more than %s questions, which is the limit. Split it.")
        raise Unreadable(message % number_format(settings.MAX_QUIZ_QUESTIONS, force_grouping=True))


def check_text(size: int, around_each_question: int = 0) -> None:
    """More than one account may store could never be saved."""
    limit = settings.MAX_OWNER_TEXT_BYTES
    if size > limit + around_each_question * settings.MAX_QUIZ_QUESTIONS:
        message = _("The file has more text than the limit of %s for one account.")
        raise Unreadable(message % filesizeformat(limit))


def counted(questions: Iterable[Found]) -> list[Found]:
    """Finding where questions begin is quick, so too many are refused before any is read."""
    found = list(islice(questions, settings.MAX_QUIZ_QUESTIONS + 1))
    check_questions(len(found))
    return found

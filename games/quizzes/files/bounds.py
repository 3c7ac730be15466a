"""How much of anything a file within the limit of questions can need.

Counting is far cheaper than parsing, so that a file past these is refused quickly.
"""

from typing import NamedTuple

from django.conf import settings
from django.utils.formats import number_format
from django.utils.translation import gettext as _

from .reading import Unreadable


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


LINES = Bound(30, 100_000)
FILLED_ROWS = Bound(1, 5_000)
COLUMNS = Bound(0, 2_000)
# An empty row counts as one. LibreOffice often writes out a sheet's 1,048,576th.
CELLS = Bound(100, 3_000_000)
ROWS_IN_SHEET = Bound(0, 1_048_576)
SHEETS = Bound(0, 100)
SHEET_TAGS = Bound(100, 200_000)
STRING_TAGS = Bound(40, 100_000)
OTHER_TAGS = Bound(0, 200_000)
JSON_OBJECTS = Bound(2, 5_000)
ZIP_MEMBERS = Bound(1, 1_000)

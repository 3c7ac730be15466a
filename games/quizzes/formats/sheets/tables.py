"""Rows of text, which is all that is left of a workbook's sheet or a CSV file."""

from dataclasses import dataclass
from typing import NamedTuple

from django.utils.translation import gettext as _

from ..reading import at_question


class Row(NamedTuple):
    number: int
    cells: list[str]
    # Why these cells cannot be trusted to be the ones that the author meant.
    flaw: str = ""
    # The heading that it stands under, such as "Round 2: Music".
    section: str = ""

    @property
    def filled(self) -> int:
        return len(self.cells) - self.cells.count("")

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""


@dataclass
class Table:
    # Those that are not blank.
    rows: list[Row]
    # Only where the workbook has several sheets in use.
    name: str = ""
    hidden: bool = False
    # Of a text file.
    separator: str = ""
    is_json: bool = False

    @property
    def width(self) -> int:
        return max((len(row.cells) for row in self.rows), default=0)

    def where(self, row: Row) -> str:
        if self.is_json:
            return at_question(row.number or 1)
        if self.name:
            return _("sheet “%(name)s”, row %(row)d") % {"name": self.name, "row": row.number}
        return _("row %d") % row.number

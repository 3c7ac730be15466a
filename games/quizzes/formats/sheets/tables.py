"""Rows of text, which is all that is left of a workbook's sheet or a CSV file."""

from dataclasses import dataclass
from typing import NamedTuple

from django.utils.translation import gettext as _


class Row(NamedTuple):
    number: int
    cells: list[str]
    # Why these cells cannot be trusted to be the ones that the author meant.
    flaw: str = ""

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""


@dataclass
class Table:
    # Those that are not blank.
    rows: list[Row]
    # Only where the workbook has several sheets in use.
    name: str = ""
    hidden: bool = False
    delimited: bool = False

    def where(self, row: Row) -> str:
        if self.name:
            return _("sheet “%(name)s”, row %(row)d") % {"name": self.name, "row": row.number}
        return _("row %d") % row.number

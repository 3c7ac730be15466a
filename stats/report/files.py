"""Tables as CSV and as a workbook. Numbers stay numbers, and text stays text."""

import csv
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from io import BytesIO, StringIO
from itertools import chain
from typing import TypeAlias

from openpyxl import Workbook
from openpyxl.cell import Cell
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.worksheet import Worksheet

from games.quizzes.formats.sheets.writing import csv_text, heading_cell, text_cell

Value: TypeAlias = str | int | float | Decimal | None
Row: TypeAlias = Sequence[Value]

WIDTHS = {"name": 26, "team": 22, "question": 60, "answer": 30, "right_answer": 30, "note": 100}
LEAST_WIDTH = 9


@dataclass(frozen=True)
class Table:
    """Programs look for the title and the columns by name, so those are never translated."""

    title: str
    columns: Sequence[str]
    rows: Iterable[Row]


def as_csv(table: Table, encoding: str = "utf-8-sig") -> bytes:
    """Excel needs the byte order mark to read UTF-8.

    A reader that does not expect one takes it for part of the first column's name. So a table
    begins with a column that no program needs, the room's code.
    """
    output = StringIO()
    writer = csv.writer(output)
    writer.writerows(
        [csv_text(value) if isinstance(value, str) else value for value in row]
        for row in chain([table.columns], table.rows)
    )
    return output.getvalue().encode(encoding)


def as_workbook(tables: Iterable[Table]) -> bytes:
    book = Workbook(write_only=True)
    for table in tables:
        sheet = book.create_sheet(table.title)
        sheet.freeze_panes = "A2"
        for number, column in enumerate(table.columns, 1):
            width = WIDTHS.get(column, max(LEAST_WIDTH, len(column) + 3))
            sheet.column_dimensions[get_column_letter(number)].width = width
        sheet.append([heading_cell(sheet, column) for column in table.columns])
        for row in table.rows:
            sheet.append([_cell(sheet, value) for value in row])
    output = BytesIO()
    book.save(output)
    return output.getvalue()


def _cell(sheet: Worksheet, value: Value) -> Cell | Value:
    if isinstance(value, str):
        return text_cell(sheet, value) if value else None
    return value

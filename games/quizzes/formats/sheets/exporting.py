"""Our own workbook. Its headers are part of the format, and so are not translated."""

from collections.abc import Iterable
from io import BytesIO

from django.utils.formats import get_format
from django.utils.translation import gettext as _
from openpyxl import Workbook
from openpyxl.styles import Alignment
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.datavalidation import DataValidation
from openpyxl.worksheet.worksheet import Worksheet

from games.questions import KINDS, Item
from games.questions.kinds.base import MAX_CHOICES

from .writing import TEXT_FORMAT, heading_cell, text_cell

HEADER_ROW = 5
SHUFFLE = {True: "yes", False: "no", None: ""}
POINTS = {0: "none", 1: "", 2: "double"}


def workbook(
    title: str, items: Iterable[Item], *, shuffle: bool | None = None, decimal_mark: str = "."
) -> bytes:
    """Everything but the pictures and clips."""
    items = list(items)
    choices = max([MAX_CHOICES, *(len(item.choices) for item in items)])
    widths = {
        "Question": 60,
        "Kind": 10,
        **{f"Choice {number}": 20 for number in range(1, choices + 1)},
        "Correct choice numbers": 24,
        "Seconds": 10,
        "Points": 10,
        "Tolerance": 12,
        "Marking": 10,
        "Explanation": 40,
        "Picture description": 30,
        "Round": 20,
        "Worth": 10,
        "Reveal": 10,
        "Notes": 30,
        "Plain text": 10,
    }
    book = Workbook(write_only=True)
    sheet = book.create_sheet("Questions")
    _lay_out(sheet, widths.values())
    sheet.append([heading_cell(sheet, "Title"), text_cell(sheet, title)])
    sheet.append([heading_cell(sheet, "Shuffle"), text_cell(sheet, SHUFFLE[shuffle])])
    sheet.append([heading_cell(sheet, "Decimal mark"), text_cell(sheet, decimal_mark)])
    sheet.append([text_cell(sheet, _instructions())])
    sheet.append([heading_cell(sheet, header) for header in widths])
    for item in items:
        sheet.append([text_cell(sheet, value) if value else None for value in _row(item, choices)])
    output = BytesIO()
    book.save(output)
    return output.getvalue()


def template() -> bytes:
    return workbook("", [], decimal_mark=get_format("DECIMAL_SEPARATOR"))


def _instructions() -> str:
    return _(
        "One question a row. Kind is choice (or blank), boolean, multiple, typed, number, order, "
        "poll, match, cloud, open or slide. Give the right choices as 2 or 1,3. For typed, number "
        "and order, just list the right answers as choices, and for match each pair as France -> "
        "Paris. Points is blank, double or none. A number’s tolerance is blank for exactly, a "
        "number, or nearest. Marking is blank, lenient or exact."
    )


def _row(item: Item, choices: int) -> list[str]:
    has_key = item.kind in ("choice", "boolean", "multiple")
    tolerance = "nearest" if item.tolerance is None else repr(item.tolerance)
    return [
        item.text,
        item.kind,
        *item.choices,
        *[""] * (choices - len(item.choices)),
        ",".join(str(index + 1) for index in item.correct) if has_key else "",
        str(item.seconds or ""),
        POINTS[item.weight],
        tolerance if item.kind == "number" else "",
        item.marking,
        item.explanation,
        item.alt,
        item.round,
        str(item.points or ""),
        item.reveal or "",
        item.notes,
        "" if item.rich else "yes",
    ]


def _lay_out(sheet: Worksheet, widths: Iterable[int]) -> None:
    for number, width in enumerate(widths, 1):
        column = sheet.column_dimensions[get_column_letter(number)]
        column.width = width
        # So that what is typed in later stays text too.
        column.number_format = TEXT_FORMAT
        column.alignment = Alignment(wrap_text=True, vertical="top")
    sheet.freeze_panes = f"B{HEADER_ROW + 1}"
    kinds = DataValidation("list", f'"{",".join(KINDS)}"', sqref=f"B{HEADER_ROW + 1}:B1048576")
    sheet.data_validations.append(kinds)

"""People's text in a spreadsheet, where it must stay text whatever it looks like."""

import re

from openpyxl.cell import Cell, WriteOnlyCell
from openpyxl.styles import Font
from openpyxl.worksheet.worksheet import Worksheet

from ..reading import printable

TEXT_FORMAT = "@"
# A workbook spells awkward characters as _x000D_, so text that looks like that is escaped too.
TO_ESCAPE = re.compile(r"_(?=x[0-9A-Fa-f]{4})|\r")
# Where the decimal mark is a comma, Excel starts a new cell at a semicolon, quoted or not.
FORMULA_START = re.compile(r'(?:^|(?<=[;\t\r\n]))(?=[ "]*[-=+@－＝＋＠])|^(?=[\t\r])')


def text_cell(sheet: Worksheet, text: str) -> Cell:
    escaped = TO_ESCAPE.sub(lambda found: f"_x{ord(found[0]):04X}_", printable(text))
    cell = WriteOnlyCell(sheet, escaped)
    cell.data_type = "s"  # Otherwise "=1+1" would be a formula, and "#N/A" an error.
    cell.number_format = TEXT_FORMAT
    return cell


def heading_cell(sheet: Worksheet, text: str) -> Cell:
    cell = text_cell(sheet, text)
    cell.font = Font(bold=True)
    return cell


def csv_text(text: str) -> str:
    """CSV has no types, so an apostrophe goes before whatever could be taken for a formula."""
    return FORMULA_START.sub("'", printable(text))

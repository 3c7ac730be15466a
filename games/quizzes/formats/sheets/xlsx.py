"""The sheets of a workbook, read within bounds. openpyxl parses with defusedxml."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from io import BytesIO
from itertools import islice, repeat
from tempfile import SpooledTemporaryFile
from typing import IO, Any
from xml.sax.saxutils import XMLGenerator
from zipfile import ZipFile

from defusedxml import sax
from django.utils.translation import gettext as _
from openpyxl import load_workbook
from openpyxl.reader.excel import ExcelReader

from .. import bounds, markup, zips
from ..bounds import Unreadable
from ..reading import excerpt
from .cells import LostText, shown
from .tables import Row, Table
from .xlsx_survey import survey, xml_parts

# Counting a million empty rows one by one would take seconds.
EMPTY_ROWS_AT_ONCE = 1_000
BYTES_IN_MEMORY = 4 * 1024 * 1024


def tables(zipped: zips.Zip) -> list[Table]:
    try:
        found = survey(zipped)
        with _repacked(zipped, found.parts_with_powers) as file:
            return list(_tables(file, has_formulas=found.has_formulas))
    except Unreadable:
        raise
    except Exception:  # openpyxl has no error of its own: damage comes out as almost any.
        raise Unreadable(
            _("The file is damaged, or is not an .xlsx workbook. Save it again as .xlsx or CSV.")
        ) from None


def can_be_read(workbook: bytes) -> bool:
    """Whether one of our own is within the bounds. XML spells some characters in seven bytes."""
    try:
        survey(zips.Zip(BytesIO(workbook)))
    except Unreadable:
        return False
    return True


def has_pictures(zipped: zips.Zip) -> bool:
    return any("/media/" in name for name in zipped.sizes)


@contextmanager
def _repacked(zipped: zips.Zip, with_powers: set[str]) -> Iterator[IO[bytes]]:
    """So that openpyxl sees only what has been measured."""
    with SpooledTemporaryFile(BYTES_IN_MEMORY) as file:
        with ZipFile(file, "w") as copy:
            for name in xml_parts(zipped):
                with copy.open(name, "w") as part:
                    if name in with_powers:
                        sax.parseString(zipped.read(name), Powers(part, "utf-8"))
                    else:
                        part.writelines(zipped.chunks(name))
        yield file


class Powers(XMLGenerator):
    """Copies XML, with raised and lowered text in Unicode's own characters.

    When it reads a row at a time, openpyxl drops a cell's formatting, and would make 23 of 2³.
    """

    shift = ""

    def startElement(self, name: str, attrs: Any) -> None:
        if name.endswith("vertAlign"):
            self.shift = {"superscript": "sup", "subscript": "sub"}.get(attrs.get("val"), "")
        super().startElement(name, attrs)

    def endElement(self, name: str) -> None:
        if name.rpartition(":")[2] == "r":
            self.shift = ""
        super().endElement(name)

    def characters(self, content: str) -> None:
        super().characters(markup.shifted(content, self.shift) if self.shift else content)


def _refuse_too_many_sheets(file: IO[bytes]) -> None:
    reader: Any = ExcelReader(file, read_only=True, keep_links=False)
    reader.read_manifest()
    reader.read_workbook()
    parts = [relation.target for _sheet, relation in reader.parser.find_sheets()]
    bounds.SHEETS.check(len(parts))
    if len(set(parts)) < len(parts):
        raise ValueError("One part, counted once, would be parsed for each of several sheets.")


@dataclass
class Tally:
    cells: int = 0
    text_bytes: int = 0

    def count(self, cells: Any) -> None:
        self.cells += len(cells) or EMPTY_ROWS_AT_ONCE
        bounds.CELLS.check(self.cells)
        # Any number of cells can show one long shared string.
        texts = (cell.value for cell in cells if isinstance(cell.value, str))
        self.text_bytes += sum(len(text.encode()) for text in texts)
        bounds.check_text(self.text_bytes, bounds.BYTES_AROUND_A_ROW)


def _tables(file: IO[bytes], *, has_formulas: bool) -> Iterator[Table]:
    _refuse_too_many_sheets(file)
    sheets = _sheets(file, data_only=True)
    # openpyxl gives either results or formulas, and only both show that a result is missing.
    formula_sheets = _sheets(file, data_only=False) if has_formulas else [None] * len(sheets)
    tally = Tally()
    for sheet, formula_sheet in zip(sheets, formula_sheets, strict=True):
        is_hidden = sheet.sheet_state != "visible"
        # Of a hidden sheet it is enough to know that it has something in it.
        rows = islice(_rows(sheet, formula_sheet, tally), 1 if is_hidden else None)
        table = Table(list(rows), excerpt(sheet.title), hidden=is_hidden)
        if table.rows:
            yield table


def _rows(sheet: Any, formula_sheet: Any, tally: Tally) -> Iterator[Row]:
    formulas = formula_sheet.iter_rows() if formula_sheet else repeat(())
    for number, (cells, sources) in enumerate(zip(sheet.iter_rows(), formulas, strict=False), 1):
        if not cells and number % EMPTY_ROWS_AT_ONCE:
            continue
        bounds.ROWS_IN_SHEET.check(number)
        tally.count(cells)
        if any(texts := _texts(cells, sources)):
            yield Row(number, texts)


def _sheets(file: IO[bytes], *, data_only: bool) -> list[Any]:
    book = load_workbook(file, read_only=True, data_only=data_only, keep_links=False)
    sheets: list[Any] = book.worksheets
    for sheet in sheets:
        sheet.reset_dimensions()  # The size that a sheet claims is often wrong, either way.
    return sheets


def _texts(cells: Any, sources: Any) -> list[str]:
    texts = ["" if cell.value is None else _text(cell) for cell in cells]
    for column, source in enumerate(sources):
        # A formula whose result is the empty text has the type "str".
        if source.data_type == "f" and not texts[column] and cells[column].data_type == "n":
            texts[column] = LostText(source.value)
    return texts


def _text(cell: Any) -> str:
    if cell.data_type == "e":
        return LostText(cell.value)
    return shown(cell.value, "" if cell.data_type == "s" else cell.number_format)

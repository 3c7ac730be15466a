"""Word documents, PDFs and workbooks. Each may hold its questions as a table or as running text."""

import subprocess
import sys
from contextlib import suppress
from threading import Semaphore
from typing import IO

import msgspec
from django.utils.translation import gettext as _
from openpyxl.styles.numbers import is_date_format
from openpyxl.utils.datetime import from_excel

from . import bounds, extraction, markup, zips
from .bounds import Unreadable
from .extraction import Cell, Extract, Grid
from .reading import Options, Reading, at_line, excerpt
from .sheets import reader as sheets
from .sheets.cells import LostText, NumberText, shown
from .sheets.tables import Row, Table
from .text import reader as prose

SIGNATURES = {b"%PDF": "pdf", b"\xd0\xcf\x11\xe0": "xls"}
SECONDS = 30
EXTRACTORS = Semaphore(2)


def format_of(zipped: zips.Zip) -> str | None:
    if any(name.startswith("word/document") for name in zipped.sizes):
        return "docx"
    is_open_document = "mimetype" in zipped.sizes and "content.xml" in zipped.sizes
    return "ods" if is_open_document and b"sheet" in next(zipped.chunks("mimetype"), b"") else None


def read(format: str, file: IO[bytes], options: Options) -> Reading:
    extract = _extract(format, file)
    is_a_document = format in ("docx", "pdf")
    tables = [table for grid in extract.grids if (table := _table(grid)).rows]
    if not is_a_document:
        return read_tables(tables, options)
    if headed := [table for table in tables if sheets.holds_questions(table)]:
        reading = sheets.read(headed, options)
    else:
        text = "\n".join(_as_lines(grid) for grid in extract.grids)
        if format == "pdf" and not text.strip():
            raise Unreadable(_("The PDF has no text. It may be a scan, which cannot be imported."))
        reading = prose.read(text, options, extract.pictures)
        if not reading.entries and (grids := [each for each in tables if each.width > 1]):
            reading = sheets.read(grids, options) or reading
    if not reading or not (reading.entries or reading.doubts):
        raise no_questions(at_line(1), excerpt(tables[0].rows[0].cell(0) if tables else ""))
    reading.format = "PDF" if format == "pdf" else _("Word document")
    if format == "pdf":
        reading.note(
            _("the file"), _("A PDF’s pictures are left out, and its formulas may be garbled.")
        )
    return reading


def tables_in(format: str, file: IO[bytes]) -> list[Table]:
    return [*map(_table, _extract(format, file).grids)]


def read_tables(tables: list[Table], options: Options) -> Reading:
    """A workbook's sheets. Text that was pasted into one column is read as text."""
    if len(tables) == 1:
        tables[0].name = ""
    if reading := sheets.read(tables, options):
        return reading
    rows = [row for table in tables[:1] for row in table.rows]
    if not rows:
        raise Unreadable(_("The file is empty."))
    lines = {row.number: "\t".join(filter(None, row.cells)) for row in rows}
    bounds.LINES.check(rows[-1].number)
    text = "\n".join(lines.get(number, "") for number in range(1, rows[-1].number + 1))
    if (reading := prose.read(text, options)).entries:
        return reading
    raise no_questions(tables[0].where(rows[0]), excerpt(text))


def no_questions(where: str, opening: str) -> Unreadable:
    message = _(
        "No questions were found, from %(where)s (“%(opening)s”) on. Write each question with its "
        "answer below it, as in “Answer: B”, or give a sheet headers such as Question and Answer."
    )
    return Unreadable(message % {"where": where, "opening": opening})


def _extract(format: str, file: IO[bytes]) -> Extract:
    file.seek(0)
    # -P keeps this folder's modules from hiding libraries of the same name.
    command = [sys.executable, "-P", extraction.__file__, format]
    try:
        with EXTRACTORS:
            done = subprocess.run(command, input=file.read(), capture_output=True, timeout=SECONDS)
    except subprocess.TimeoutExpired:
        message = _("The file took more than %d seconds to read. Split it.")
        raise Unreadable(message % SECONDS) from None
    if done.returncode and format == "xls":
        raise Unreadable(
            _("The file has a password, is damaged or is a .doc. Save it as .docx or .xlsx.")
        )
    if done.returncode:
        raise Unreadable(_("The file is damaged, far too large, or locked with a password."))
    zips.check_unpacked_size(len(done.stdout))
    extract = msgspec.msgpack.decode(done.stdout, type=Extract)
    cells = (cell for grid in extract.grids for row in grid.rows.values() for cell in row)
    bounds.check_text(sum(len(cell.html) for cell in cells))
    return extract


def _table(grid: Grid) -> Table:
    rows = (Row(number, [*map(_text, cells)]) for number, cells in grid.rows.items())
    return Table([row for row in rows if any(row.cells)], excerpt(grid.name), grid.hidden)


def _text(cell: Cell) -> str:
    if cell.number is not None and cell.format:
        with suppress(OverflowError, ValueError):
            is_date = is_date_format(cell.format)
            return shown(from_excel(cell.number) if is_date else cell.number, cell.format)
    text = markup.plain(cell.html.replace("\n", "<br>")).text if cell.html else ""
    if cell.is_error:
        return LostText(text)
    return text if cell.number is None else NumberText.of(text, cell.number)


def _as_lines(grid: Grid) -> str:
    """A table that only lays text out, such as choices in two columns, becomes lines of it."""
    rows = (
        [markup.plain(cell.html, as_document=True).text for cell in row]
        for row in grid.rows.values()
    )
    return "\n".join(
        "\t".join(cell.strip() if len(row) > 1 else cell for cell in row) for row in rows
    )

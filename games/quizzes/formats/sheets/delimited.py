"""CSV and its relatives. The separator is the one that reveals a known header."""

import csv
import re
from collections.abc import Iterator
from itertools import islice
from typing import Any

from django.utils.translation import gettext as _

from .. import bounds
from ..decoding import lines_of
from . import headers
from .cells import clean
from .tables import Row, Table

SEPARATORS = "\t,;|"
# Excel's way to name the separator. It does not count the line as a row.
DECLARATION = re.compile(r'\A"?sep=.{1,2}?[,;\t]*\n', re.IGNORECASE)
# Excel's way to keep 007 from becoming 7.
KEPT_AS_TEXT = re.compile(r'\A="([^"]*)"\Z')
SAMPLE_LENGTH = 100_000
MAX_LINES_IN_ROW = 100


def table(text: str) -> Table | None:
    text = DECLARATION.sub("", text)
    widths = {}
    for separator in SEPARATORS:
        top = list(islice(_rows(text[:SAMPLE_LENGTH], separator), headers.ROWS_TO_SEARCH))
        if header := headers.find_header(Table(top)):
            widths[separator] = len(header.layout.columns)
    if not widths:
        return None
    separator = max(widths, key=widths.__getitem__)
    bounds.CELLS.check(text.count(separator))
    rows, filled = [], 0
    for row in _rows(text, separator):
        rows.append(row)
        filled += len(row.cells) - row.cells.count("")
        bounds.FILLED_ROWS.check(len(rows))
        bounds.FILLED_CELLS.check(filled)
    return Table(rows, delimited=True)


def _rows(text: str, separator: str) -> Iterator[Row]:
    lines, blank = lines_of(text), f"{separator} "
    end = records = lines_parsed = 0
    for number, line in enumerate(lines, 1):
        start, end = end, end + len(line) + 1
        if not line.strip(blank):
            continue
        bounds.LINE_LENGTH.check(len(line))
        reader = _strict_reader(lines_of(text, start), separator)
        try:
            cells, flaw = next(reader), ""
            end += sum(len(each) + 1 for each in islice(lines, reader.line_num - 1))
        except csv.Error:
            cells, flaw = _loose_record(line, separator)
        records, lines_parsed = records + 1, lines_parsed + reader.line_num
        bounds.WRITTEN_ROWS.check(records)
        bounds.LINES.check(lines_parsed)
        bounds.COLUMNS.check(len(cells) - cells.count(""))
        cells = [cell and _text(cell) for cell in cells]
        if any(cells):
            yield Row(number, cells, flaw)


def _text(cell: str) -> str:
    kept = KEPT_AS_TEXT.match(cell)
    return clean(kept[1] if kept else cell)


def _strict_reader(lines: Iterator[str], separator: str) -> Any:
    """One for each record, so that a stray quote cannot swallow the rows below."""
    following = (f"{line}\n" for line in islice(lines, MAX_LINES_IN_ROW))
    return csv.reader(following, delimiter=separator, skipinitialspace=True, strict=True)


def _loose_record(line: str, separator: str) -> tuple[list[str], str]:
    """A line whose quotes break CSV's rules, as in `"Hamlet" is by whom?`, and its flaw."""
    cell = re.compile(rf'(?: *"((?:[^"]|"")*+)" *|([^{separator}]*))(?:[{separator}]|\Z)')
    bounds.COLUMNS.check(line.count(separator))
    found = [match for match in cell.finditer(line) if match[0]]
    cells = [match[2] if match[1] is None else match[1].replace('""', '"') for match in found]
    is_balanced = all((match[2] or "").count('"') % 2 == 0 for match in found)
    return cells, "" if is_balanced else _("A quotation mark is opened and never closed.")

"""CSV and its relatives, and Markdown's tables."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import Any

from django.utils.translation import gettext as _

from .. import bounds
from ..reading import lines_of
from ..text.lines import ROUND_HEADING, without_markdown
from . import headers, reader
from .cells import clean
from .tables import Row, Table

SEPARATORS = "\t,;|"
# Excel's way to name the separator. It does not count the line as a row.
DECLARATION = re.compile(r'\A"?sep=.{1,2}?[,;\t]*\n', re.IGNORECASE)
# Excel's way to keep 007 from becoming 7.
KEPT_AS_TEXT = re.compile(r'\A="([^"]*)"\Z')
MARKDOWN_RULE = re.compile(r"^ ?\|? *:?-{2,}:? *\|[-:| ]*$", re.MULTILINE)
# Between the two sides of a flashcard.
DASH = re.compile(r" [-–—=] |: ")
MOST = 0.8
SAMPLE_LENGTH = 100_000
MAX_LINES_IN_ROW = 100


def table(text: str) -> Table | None:
    """The separator is the one that reveals a known header."""
    if MARKDOWN_RULE.search(text, 0, SAMPLE_LENGTH):
        found = Table(_bounded(_markdown_rows(text)))
        return found if reader.holds_questions(found) else None
    text = DECLARATION.sub("", text)
    widths = {}
    for separator in SEPARATORS:
        top = list(islice(_rows(text[:SAMPLE_LENGTH], separator), headers.ROWS_TO_SEARCH))
        if header := headers.find_header(Table(top)):
            widths[separator] = len(header.layout.columns)
    return _table(text, max(widths, key=widths.__getitem__)) if widths else None


def table_without_headers(text: str) -> Table | None:
    """The separator is the one that gives most lines the same number of cells."""
    sample = text[:SAMPLE_LENGTH]
    if MARKDOWN_RULE.search(sample):
        return Table(_bounded(_markdown_rows(text)))
    for separator in "\t|;,":
        top = list(islice(_rows(sample, separator), headers.ROWS_TO_SEARCH))
        width, count = Counter(len(row.cells) for row in top).most_common(1)[0] if top else (0, 0)
        # A comma with a space after it belongs to a sentence, unless a question ends before it.
        is_prose = separator in ",;" and 2 * len(
            re.findall(rf'[^?"]{separator} ', sample)
        ) > sample.count(separator)
        is_numbering = width == 2 and all(
            len(row.cell(0)) < 5 and row.cell(0)[-1:] in ".)" for row in top
        )
        if width > 1 and count >= MOST * len(top) and not (is_prose or is_numbering):
            return _table(text, separator)
    lines = [line for line in sample.split("\n") if line.strip()]
    if (
        len(lines) > 2
        and "?" not in sample
        and sum(len(DASH.findall(x)) == 1 for x in lines) >= MOST * len(lines)
    ):
        pairs = (DASH.split(without_markdown(line).lstrip("-*• "), 1) for line in lines_of(text))
        return Table(
            _bounded(Row(n, [*map(clean, pair)]) for n, pair in enumerate(pairs, 1) if any(pair))
        )
    return None


def table_of_any_width(text: str) -> Table:
    """A single column is a table too. A line's only comma, as in "Lee, Ann", parts nothing."""
    text = DECLARATION.sub("", text)
    sample = filter(str.strip, text[:SAMPLE_LENGTH].split("\n"))
    lines = [line.replace(", ", "") if line.count(",") == 1 else line for line in sample]
    common = (each for each in "\t;," if 2 * sum(each in line for line in lines) >= len(lines))
    return _table(text, next(common, "\t"))


def _table(text: str, separator: str) -> Table:
    bounds.CELLS.check(text.count(separator))
    return Table(_bounded(_rows(text, separator)), separator=separator)


def _bounded(rows: Iterator[Row]) -> list[Row]:
    kept, filled = [], 0
    for row in rows:
        kept.append(row)
        filled += row.filled
        bounds.FILLED_ROWS.check(len(kept))
        bounds.FILLED_CELLS.check(filled)
    return kept


def _markdown_rows(text: str) -> Iterator[Row]:
    """Where there are several tables, the heading above each is its round."""
    section, has_rounds = "", len(list(islice(MARKDOWN_RULE.finditer(text), 2))) > 1
    for number, line in enumerate(map(str.strip, lines_of(text)), 1):
        bounds.LINE_LENGTH.check(100 * len(line))
        if line.startswith("#") and has_rounds:
            section = without_markdown(line).lstrip("# ")
            if heading := ROUND_HEADING.fullmatch(section):
                section = heading["title"] or section
        elif "|" in line and not MARKDOWN_RULE.match(line):
            cells = re.split(r"(?<!\\)\|", line.removeprefix("|").removesuffix("|"))
            texts = [without_markdown(cell.strip()).replace("\\|", "|") for cell in cells]
            if any(texts):
                yield Row(number, texts, section=section)


def _rows(text: str, separator: str) -> Iterator[Row]:
    lines, blank = lines_of(text), f"{separator} "
    end = records = lines_parsed = 0
    for number, line in enumerate(lines, 1):
        start, end = end, end + len(line) + 1
        if not line.strip(blank):
            continue
        record = _strict_reader(lines_of(text, start), separator)
        try:
            cells, flaw = next(record), ""
            end += sum(len(each) + 1 for each in islice(lines, record.line_num - 1))
        except csv.Error:
            cells, flaw = _loose_record(line, separator)
        records, lines_parsed = records + 1, lines_parsed + record.line_num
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

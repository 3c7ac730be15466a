"""Finding the questions in a table: beside its title, its padding and columns of other things."""

import re

from django.utils.translation import gettext as _
from openpyxl.utils import get_column_letter

from games.questions.text import tidy

from .. import bounds
from ..bounds import Unreadable
from ..reading import BadQuestion, Reading, excerpt
from . import headers, values
from .headers import LONGEST_ROW_NUMBER, Header, Layout, find_header
from .rows import RowReader
from .tables import Row, Table

BOILERPLATE = re.compile(r"\btemplate\b", re.IGNORECASE)


def read(tables: list[Table]) -> Reading | None:
    """None if no table has a layout that we know."""
    headers = [None if table.hidden else find_header(table) for table in tables]
    first = next(filter(None, headers), None)
    if not first:
        return None
    product = first.layout.product
    reading = Reading(_("%s sheet") % product if product else _("Plain sheet"))
    for table, header in zip(tables, headers, strict=True):
        if header:
            _read_table(reading, table, header)
        else:
            why = _("It is hidden.") if table.hidden else _("It has no headers that we know.")
            reading.skip(_("sheet “%s”") % table.name, why)
    return reading


def _read_table(reading: Reading, table: Table, header: Header) -> None:
    layout = header.layout
    body = [row for row in table.rows[header.body :] if not _is_padding(row, header)]
    bounds.check_questions(len(body))
    _refuse_repeated_headers(header, body)
    _read_preamble(reading, table, header)
    _note_unread_columns(reading, table, header)
    layout.may_count_from_zero = not layout.product and _may_count_from_zero(layout, body)
    layout.has_decimal_commas = any(
        values.has_decimal_comma(cell) for row in body for cell in _numbers(row, layout)
    )
    for row in body:
        with reading.question(table.where(row)) as draft:
            if table.delimited and header.row and any(row.cells[len(header.row.cells) :]):
                raise BadQuestion(
                    _("The row has more cells than the header. Put text with commas in quotes.")
                )
            RowReader(row, layout, draft).read()


def _is_padding(row: Row, header: Header) -> bool:
    """A template's unused row, its instructions, or the header again."""
    layout = header.layout
    text = row.cell(layout.roles["text"])
    if not text:
        answers = (layout.roles.get("key"), *layout.choices.values(), *layout.wrong)
        is_numbered = len(row.cell(layout.roles.get("number"))) <= LONGEST_ROW_NUMBER
        return is_numbered and not row.flaw and not any(map(row.cell, answers))
    if tidy(text).startswith("Text of the question") and "(required)" in text:
        return True
    return header.row is not None and row.cells == header.row.cells


def _refuse_repeated_headers(header: Header, body: list[Row]) -> None:
    for column in header.layout.repeated:
        if header.row and any(row.cell(column) for row in body):
            message = _("The column “%s” says the same as an earlier one. Rename or remove one.")
            raise Unreadable(message % excerpt(header.row.cell(column)))


def _read_preamble(reading: Reading, table: Table, header: Header) -> None:
    above = table.rows[: header.body - 1 if header.row else header.body]
    for index, row in enumerate(above):
        first, *others = filter(None, row.cells)
        if headers.words(first) in ("title", "quiz title") and len(others) <= 1:
            reading.entitle("".join(others))
        elif headers.words(first) == "shuffle" and len(others) <= 1:
            reading.shuffle = {"yes": True, "no": False}.get(headers.words("".join(others)))
        elif not others:
            if index == 0 and not BOILERPLATE.search(first):
                reading.entitle(first)
        elif len(others) > 1 and not headers.layout_of(row).is_usable:
            reading.skip(table.where(row), _("The row stands above the questions’ columns."))
    if not header.row:
        reading.note(
            table.where(table.rows[0]),
            _("Headers are missing, so the columns were read in Blooket’s order."),
        )


def _note_unread_columns(reading: Reading, table: Table, header: Header) -> None:
    known = header.layout.columns
    first_rows: dict[int, Row] = {}
    for row in table.rows[header.body :]:
        for column, cell in enumerate(row.cells):
            is_row_number = column < header.layout.roles["text"] and cell.isdecimal()
            if cell and column not in known and not is_row_number:
                first_rows.setdefault(column, row)
    bounds.COLUMNS.check(max(first_rows, default=0))
    for column, row in first_rows.items():
        name = excerpt(header.row.cell(column)) if header.row else ""
        message = _("The column “%s” was not read.") % (name or get_column_letter(column + 1))
        reading.note(table.where(row), message)


def _numbers(row: Row, layout: Layout) -> list[str]:
    if not headers.words(row.cell(layout.roles.get("kind"))).startswith(("num", "nearest")):
        return []
    places = (layout.roles.get("key"), layout.roles.get("tolerance"), layout.choices.get(1))
    return [row.cell(column) for column in places]


def _may_count_from_zero(layout: Layout, body: list[Row]) -> bool:
    """Whether some key is a 0 that is no choice's text, and none is the last choice's number."""
    key = layout.roles.get("key")
    zeroes = (row for row in body if row.cell(key) == "0")
    choices = ({row.cell(column) for column in layout.choices.values()} - {""} for row in zeroes)
    return any(texts and "0" not in texts for texts in choices) and not any(
        row.cell(key) == str(len(layout.choices)) for row in body
    )

"""Finding the questions in a table: beside its title, its padding and columns of other things."""

import re
from dataclasses import replace

from django.utils.translation import gettext as _
from openpyxl.utils import get_column_letter

from games.questions.text import tidy

from .. import bounds, keys, values
from ..reading import BadQuestion, Options, Reading, Sample, excerpt
from ..sketch import Habits, Sketch
from ..text.lines import ROUND_HEADING
from ..vocabulary import FOREIGN_QUESTION, words
from . import guessing, headers, rows
from .headers import LONGEST_ROW_NUMBER, Header, Layout, find_header
from .tables import Row, Table

BOILERPLATE = re.compile(r"\btemplate\b|[:!]$", re.IGNORECASE)
SAMPLE_ROWS, SAMPLE_COLUMNS = 5, 40


def read(tables: list[Table], options: Options) -> Reading | None:
    """None if none of them is laid out as a table."""
    found = [None if table.hidden else find_header(table) for table in tables]
    if not any(found):
        found = [None if table.hidden else guessing.guess_header(table) for table in tables]
    if not (first := next(filter(None, found), None)):
        return None
    product = first.layout.product
    reading = Reading(_("%s sheet") % product if product else _("Plain sheet"))
    for table, header in zip(tables, found, strict=True):
        if not header:
            why = _("It is hidden.") if table.hidden else _("It has no headers that we know.")
            reading.skip(_("sheet “%s”") % table.name, why)
            continue
        is_like_the_first = header.is_guess or (
            first.row and header.row and header.row.cells == first.row.cells
        )
        header = _settled(table, header, options if is_like_the_first else Options())
        reading.sample = reading.sample or _sample(table, header, options)
        if doubt := _doubt(table, header):
            reading.doubts.setdefault("columns", doubt)
        else:
            _read_table(reading, table, header, options)
    return reading


def holds_questions(table: Table) -> bool:
    """A list of keys is headed "Question" and "Answer" too, but has only numbers for questions."""
    if not (header := find_header(table)):
        return False
    texts = [row.cell(header.layout.roles["question"]) for row in table.rows[header.body :]]
    return not texts or not all(re.fullmatch(r"Q?\d*\.?", text) for text in texts)


def _settled(table: Table, header: Header, options: Options) -> Header:
    """With the columns that its owner names, or else with those that only their contents tell."""
    if not options.columns:
        kinds = {row.cell(header.layout.roles.get("kind")) for row in table.rows[header.body :]}
        if not header.layout.product and any(kinds) and not any(map(values.is_a_kind, kinds)):
            del header.layout.roles["kind"]  # Its author means something else by "Type".
        unknown = sorted(set(range(min(table.width, SAMPLE_COLUMNS))) - header.layout.columns)
        after = [column for column in unknown if column > header.layout.roles.get("question", 0)]
        guessing.complete(header.layout, table.rows[header.body :], after)
        return header
    first = header.body - bool(header.row)
    has_headers = bool(header.row) if options.header is None else options.header
    is_unchanged = options.columns == header.layout.named(len(options.columns))
    layout = replace(header.layout, repeated=[]) if is_unchanged else Layout.of(options.columns)
    return Header(layout, table.rows[first] if has_headers else None, first + has_headers)


def _sample(table: Table, header: Header, options: Options) -> Sample:
    top = table.rows[header.body - bool(header.row) :][:SAMPLE_ROWS]
    filled = (at for row in top for at, cell in enumerate(row.cells[:SAMPLE_COLUMNS], 1) if cell)
    width = max(filled, default=0)
    cells = [[excerpt(row.cell(column)) for column in range(width)] for row in top]
    return Sample(
        cells, replace(options, columns=header.layout.named(width), header=bool(header.row))
    )


def _doubt(table: Table, header: Header) -> str | None:
    if not header.layout.is_usable:
        where = table.where(table.rows[header.body - bool(header.row)])
        return _("From %s on, nothing shows which columns hold the questions and answers.") % where
    for column in header.layout.repeated:
        if header.row and any(row.cell(column) for row in table.rows[header.body :]):
            return _("The column “%s” says the same as an earlier one.") % excerpt(
                header.row.cell(column)
            )
    return None


def _read_table(reading: Reading, table: Table, header: Header, options: Options) -> None:
    layout, body = header.layout, _body(table, header)
    bounds.check_questions(len(body))
    stated_mark = _read_preamble(reading, table, header)
    _note_unread_columns(reading, table, header)
    sketches = rows.sketches(body, layout)
    habits = _habits(
        table, header, sketches, replace(options, decimal_mark=options.decimal_mark or stated_mark)
    )
    for row, sketch in zip(body, sketches, strict=True):
        with reading.question(table.where(row)) as entry:
            entry.source, entry.round = sketch.as_text(), str(sketch["round"])
            is_too_wide = header.row and any(row.cells[len(header.row.cells) :])
            if table.separator and is_too_wide and not rows.is_typing(row, layout):
                entry.source = "\n".join(filter(None, row.cells))
                raise BadQuestion(
                    _("The row has more cells than the header. Put text with commas in quotes.")
                )
            rows.inspect(row, layout, entry)
            (sketch if layout.product == "Triviasite" else sketch.without_html(entry)).keep(
                entry, habits
            )


def _body(table: Table, header: Header) -> list[Row]:
    """The rows that are questions, each with the title of any round that a row above began."""
    body, section = [], ""
    for at, row in enumerate(table.rows):
        if row.filled == 1 and (heading := ROUND_HEADING.fullmatch("".join(row.cells))):
            section = heading["title"].strip() or heading[0].rstrip(":.")
        elif at >= header.body and not _is_padding(row, header):
            body.append(row._replace(section=row.section or section))
    return body


def _habits(table: Table, header: Header, sketches: list[Sketch], options: Options) -> Habits:
    layout = header.layout
    name = {role: words(header.row.cell(at)) for role, at in layout.roles.items() if header.row}
    are_indexes = table.is_json or bool(re.search("index|idx|indices", name.get("key", "")))
    keyed = ((each["key"], each.choices) for each in sketches if each.choices and not each.wrong)
    numeric = (
        each for each in sketches if re.match("num|near", words(each["kind"])) or each["tolerance"]
    )
    numbers = (
        text
        for each in numeric
        for text in (each["key"], each["tolerance"], *each.choices.values())
    )
    is_continental = table.separator == ";" or re.fullmatch(
        FOREIGN_QUESTION, name.get("question", "")
    )
    stated_mark = options.decimal_mark or (
        "." if table.is_json or layout.product == "Triviasite" else ""
    )
    # Workbooks that release 1.0 exported have no Marking, and a blank tolerance is "nearest wins".
    is_older = "tolerance" in layout.roles and "marking" not in layout.roles
    unread = table.width - len(layout.columns)
    return Habits(
        keys.Column(keyed, options.keys or layout.key_is, indexes=are_indexes),
        values.Numbers.of(numbers, stated_mark, is_continental=bool(is_continental)),
        has_choices=not table.is_json and (bool(layout.choices) or unread > 1),
        tolerance=None if is_older else 0,
        rich=not (is_older and layout.product == "Triviasite"),
    )


def _is_padding(row: Row, header: Header) -> bool:
    """A template's unused row, its instructions, or the header again."""
    layout = header.layout
    text = row.cell(layout.roles["question"])
    if not text:
        answers = (layout.roles.get("key"), *layout.choices.values(), *layout.wrong)
        is_numbered = len(row.cell(layout.roles.get("number"))) <= LONGEST_ROW_NUMBER
        return is_numbered and not row.flaw and not any(map(row.cell, answers))
    if words(text) == "total" and layout.choices and not layout.choices_in(row):
        return True
    if tidy(text).startswith("Text of the question") and "(required)" in text:
        return True
    return header.row is not None and row.cells == header.row.cells


def _read_preamble(reading: Reading, table: Table, header: Header) -> str:
    """Returns the decimal mark, if it names one."""
    above, mark = table.rows[: header.body - bool(header.row)], ""
    for index, row in enumerate(above):
        first, *others = filter(None, row.cells)
        name, value = words(first), "".join(others)
        if name in ("title", "quiz title") and len(others) <= 1:
            reading.entitle(value)
        elif name == "shuffle" and len(others) <= 1:
            reading.shuffle = {"yes": True, "no": False}.get(words(value))
        elif name == "decimal mark" and value in (".", ","):
            mark = value
        elif not others:
            if index == 0 and not BOILERPLATE.search(first):
                reading.entitle(first.lstrip("# "))
        elif len(others) > 1 and not headers.layout_of(row).is_usable:
            reading.skip(table.where(row), _("The row stands above the questions’ columns."))
    if header.is_guess:
        message = _("It has no headers that we know, so its columns were told by what is in them.")
        reading.note(table.where(table.rows[0]), message)
    return mark


def _note_unread_columns(reading: Reading, table: Table, header: Header) -> None:
    known = header.layout.columns | (
        {rows.BLOOKET_TYPING} if header.layout.product == "Blooket" else set()
    )
    first_rows: dict[int, Row] = {}
    for row in table.rows[header.body :]:
        for column, cell in enumerate(row.cells):
            is_row_number = column < header.layout.roles["question"] and cell.isdecimal()
            if cell and row.filled > 1 and column not in known and not is_row_number:
                first_rows.setdefault(column, row)
    bounds.COLUMNS.check(max(first_rows, default=0))
    for column, row in first_rows.items():
        name = excerpt(header.row.cell(column)) if header.row else ""
        message = _("The column “%s” was not read.") % (name or get_column_letter(column + 1))
        reading.note(table.where(row), message)

"""Telling columns by what is in them, where they have no headers or ones that we do not know."""

from itertools import pairwise

from games.questions.kinds.base import MAX_CHOICES, MIN_CHOICES

from .. import keys
from .headers import Header, Layout, layout_of
from .tables import Row, Table

ROWS_TO_TRY = 50
MOST = 0.8


def guess_header(table: Table) -> Header | None:
    """Its layout is not usable if only the questions could be told. None if it is no table."""
    start = next((at for at, row in enumerate(table.rows) if row.filled > 1), None)
    rows = table.rows[start or 0 :][:ROWS_TO_TRY]
    if start is None or sum(row.filled > 1 for row in rows) < MOST * len(rows):
        return None
    columns = [at for at in range(table.width) if any(row.cell(at) for row in rows)]
    if len(columns) > 2 and _count_up([row.cell(columns[0]) for row in rows[1:] or rows]):
        columns.pop(0)
    text = max(columns, key=lambda at: 2 * sum("?" in row.cell(at) for row in rows) > len(rows))
    layout = Layout({"question": text})
    others = [at for at in columns if at != text]
    named = layout_of(rows[0])
    if "key" in named.roles and named.choices and "question" not in named.roles:
        # Its headers are known, but for that of the questions.
        named.roles |= {} if text in named.columns else {"question": text}
        return Header(named, rows[0], start + 1)
    if len(others) == 1 or (text > 0 and others[-2] < text < others[-1]):
        layout.roles["key"] = others[-1]
        asked = ["?" in row.cell(text) for row in rows]
        has_headers = not asked[0] and sum(asked) > len(rows) / 2
    else:
        may_have_headers = len(rows) > 1 and "?" not in rows[0].cell(text)
        complete(layout, rows[may_have_headers:], [at for at in others if at > text])
        has_headers = (
            may_have_headers and layout.is_usable and not _share_that_fit(rows[:1], layout)
        )
    return Header(layout, rows[0] if has_headers else None, start + has_headers, is_guess=True)


def complete(layout: Layout, rows: list[Row], unknown: list[int]) -> None:
    """Find the choices, the key or both among these columns, if the key then names a choice."""
    key, choices = layout.roles.get("key"), layout.choices
    if (key is not None and choices) or layout.wrong or "choices" in layout.roles:
        return
    for at in [key] if key is not None else reversed(unknown):
        before, after = [n for n in unknown if n < at], [n for n in unknown if n > at]
        beside = before if len(before) >= MIN_CHOICES else after
        tried = Layout({"key": at}, choices or dict(enumerate(beside, 1)))
        fits = _share_that_fit(rows[:ROWS_TO_TRY], tried) >= MOST
        if fits and MIN_CHOICES <= len(tried.choices) <= MAX_CHOICES:
            layout.roles["key"], layout.choices = at, tried.choices
            return


def _share_that_fit(rows: list[Row], layout: Layout) -> float:
    fit = (keys.senses(row.cell(layout.roles["key"]), layout.choices_in(row)) for row in rows)
    return sum(map(bool, fit)) / (len(rows) or 1)


def _count_up(cells: list[str]) -> bool:
    numbers = [int(text) for cell in cells if (text := cell.rstrip(".)")[:9]).isdecimal()]
    return len(numbers) == len(cells) and all(b in (a + 1, 1) for a, b in pairwise(numbers))

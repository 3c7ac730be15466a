"""Plain SQL, for the statements that every move runs and for rows by the thousand.

The ORM takes about ten times as long to build a move's statement as the database takes to run it.
"""

import json
from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import Any, NamedTuple, TypeAlias

from django.db import connection
from django.db.models import Model

# Where SQLite and PostgreSQL differ. The first two each take one parameter.
DIALECTS = {
    "sqlite": {
        "among": "IN (SELECT value FROM json_each(%s))",
        "pairs": "json_each(%s)",
        "locked": "",
    },
    "postgresql": {
        "among": "= ANY(%s)",
        "pairs": "json_each_text(%s::json)",
        "locked": "FOR NO KEY UPDATE",
    },
}


Rows: TypeAlias = list[tuple[Any, ...]]


class Statement(NamedTuple):
    text: str
    params: Sequence[object]


def run(statement: str, *params: object) -> list[tuple[Any, ...]]:
    """Pass a set for `{among}` and a dict for `{pairs}`. Values come back unconverted."""
    with connection.cursor() as cursor:
        cursor.execute(statement.format_map(DIALECTS[connection.vendor]), [*map(_adapt, params)])
        return cursor.fetchall() if cursor.description else []


def read(queries: Sequence[Statement | None]) -> list[Rows]:
    """The rows of each, in turn. PostgreSQL gets them all in one round trip."""
    wanted = list(filter(None, queries))
    if connection.vendor != "postgresql" or not wanted:
        return [run(each.text, *each.params) if each else [] for each in queries]
    text = "; ".join(each.text for each in wanted).format_map(DIALECTS["postgresql"])
    with connection.cursor() as cursor:
        cursor.execute(text, [_adapt(param) for each in wanted for param in each.params])
        results = (each.fetchall() for each in cursor.results())
        return [next(results) if each else [] for each in queries]


def write(writes: Sequence[Statement]) -> None:
    """Writes that do not depend on one another. PostgreSQL gets them in one round trip."""
    if connection.vendor == "postgresql" and len(writes) > 1:
        *others, last = (each.text for each in writes)
        first = ", ".join(f"write_{number} AS ({each})" for number, each in enumerate(others))
        run(f"WITH {first} {last}", *(param for each in writes for param in each.params))
    else:
        for statement, params in writes:
            run(statement, *params)


def _adapt(value: object) -> Any:
    match value:
        case datetime():
            return connection.ops.adapt_datetimefield_value(value)
        case set():
            return json.dumps([*value]) if connection.vendor == "sqlite" else [*value]
        case dict():
            return json.dumps(value)
    return value


def insert(model: type[Model], columns: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    """One statement, of values that are ready for the database.

    `bulk_create` spends most of its time on model instances, and SQLite takes it in small batches.
    """
    quote = connection.ops.quote_name
    target = f"{quote(model._meta.db_table)} ({', '.join(map(quote, columns))})"
    with connection.cursor() as cursor:
        if connection.vendor != "postgresql":
            blanks = ", ".join(["%s"] * len(columns))
            cursor.executemany(f"INSERT INTO {target} VALUES ({blanks})", list(rows))
            return
        with connection.wrap_database_errors, cursor.copy(f"COPY {target} FROM STDIN") as copy:
            for row in rows:
                copy.write_row(row)

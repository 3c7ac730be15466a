"""Plain SQL, for the few statements that every move runs.

The ORM takes about ten times as long to build one of them as the database takes to run it.
"""

import json
from collections.abc import Sequence
from datetime import datetime
from typing import Any, NamedTuple

from django.db import connection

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


class Write(NamedTuple):
    statement: str
    params: Sequence[object]


def run(statement: str, *params: object) -> list[tuple[Any, ...]]:
    """Pass a set for `{among}` and a dict for `{pairs}`. Values come back unconverted."""
    with connection.cursor() as cursor:
        cursor.execute(statement.format_map(DIALECTS[connection.vendor]), [*map(_adapt, params)])
        return cursor.fetchall() if cursor.description else []


def write(writes: Sequence[Write]) -> None:
    """Writes that do not depend on one another. PostgreSQL gets them in one round trip."""
    if connection.vendor == "postgresql" and len(writes) > 1:
        *others, last = (each.statement for each in writes)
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

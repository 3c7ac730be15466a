"""Copying every installed app's rows from a SQLite file into the site's PostgreSQL.

dumpdata and loaddata would cut times to milliseconds, send signals, and trip over the rows
that migrating creates.
"""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import psycopg
from django.apps import apps as global_apps
from django.apps.registry import Apps
from django.core.management import CommandError
from django.core.management.color import no_style
from django.db import connection, connections
from django.db.backends.sqlite3.base import DatabaseWrapper
from django.db.migrations.executor import MigrationExecutor
from django.db.models import Model

SOURCE = "embedded"


def migrate(database: Path) -> None:
    """Give an older backup's tables the shape that PostgreSQL's have."""
    with _opened(database):
        executor = MigrationExecutor(connections[SOURCE])
        executor.migrate(executor.loader.graph.leaf_nodes())


def copy_from(database: Path, apps: Apps = global_apps) -> int:
    """Replace all rows, keeping their ids, and count them. Call it inside a transaction."""
    models = [
        model
        for model in apps.get_models(include_auto_created=True)
        if model._meta.managed and not model._meta.proxy
    ]
    # What migrating put there, such as the starter questions, the source has under its own ids.
    tables = [model._meta.db_table for model in models]
    connection.ops.execute_sql_flush(connection.ops.sql_flush(no_style(), tables))
    with _opened(database):
        rows = sum(_copy_rows(model) for model in models)
        for model in models:
            _carry_on_numbering(model)
    # Foreign keys are deferred, so the order of the tables did not matter until now.
    connection.check_constraints()
    return rows


@contextmanager
def _opened(database: Path) -> Iterator[None]:
    options = {"ENGINE": "django.db.backends.sqlite3", "NAME": database}
    with_defaults = connections.configure_settings({"default": options})["default"]
    with closing(DatabaseWrapper(with_defaults, SOURCE)) as source:
        connections[SOURCE] = source
        yield


def _copy_rows(model: type[Model]) -> int:
    table, quote = model._meta.db_table, connection.ops.quote_name
    fields = [field for field in model._meta.local_concrete_fields if not field.generated]
    columns = ", ".join(quote(str(field.column)) for field in fields)
    rows = model._base_manager.using(SOURCE).order_by().values_list(*(f.attname for f in fields))
    try:
        with (
            connection.cursor() as cursor,
            cursor.copy(f"COPY {quote(table)} ({columns}) FROM STDIN") as copy,
        ):
            for row in rows.iterator():
                values = zip(fields, row, strict=True)
                copy.write_row([f.get_db_prep_save(value, connection) for f, value in values])
    except psycopg.Error as error:
        raise CommandError(f"Nothing was moved: PostgreSQL refused {table}: {error}") from error
    return rows.count()


def _carry_on_numbering(model: type[Model]) -> None:
    """From the last id given out, not the highest left: a journal may name a deleted row."""
    table, key = model._meta.db_table, model._meta.auto_field
    with connections[SOURCE].cursor() as source, connection.cursor() as target:
        source.execute("SELECT seq FROM sqlite_sequence WHERE name = %s AND seq > 0", [table])
        if key and (last := source.fetchone()):
            sequence = [connection.ops.quote_name(table), key.column]
            target.execute("SELECT setval(pg_get_serial_sequence(%s, %s), %s)", [*sequence, *last])

"""Bringing the database up to date before serving."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

from django.core.management import CommandError, call_command
from django.db import DatabaseError, connection
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder

MIGRATION_LOCK = int.from_bytes(b"trivia")
# The first with UPDATE … FROM, which deals teams.
OLDEST_SQLITE = (3, 33)


def migrate() -> None:
    _check_sqlite()
    try:
        connection.ensure_connection()
    except DatabaseError as error:
        name = connection.settings_dict["NAME"]
        raise CommandError(f"Cannot open the database {name}: {error}") from error
    with _one_process_at_a_time():
        check_not_newer()
        call_command("migrate", interactive=False, verbosity=0)


def check_not_newer() -> None:
    """Django itself would go ahead, and write to tables that it does not understand."""
    if unknown := set(MigrationRecorder(connection).applied_migrations()) - known_migrations():
        raise CommandError(
            f"A newer version of Triviasite has used this database ({'.'.join(min(unknown))}). "
            "Upgrade, or restore a backup that this version made."
        )


def known_migrations() -> set[tuple[str, str]]:
    on_disk = MigrationLoader(None).disk_migrations
    squashed = (name for migration in on_disk.values() for name in migration.replaces)
    return {*on_disk, *squashed}


def _check_sqlite() -> None:
    if connection.vendor == "sqlite" and sqlite3.sqlite_version_info < OLDEST_SQLITE:
        raise CommandError(
            f"Triviasite needs SQLite {'.'.join(map(str, OLDEST_SQLITE))} or newer, and this "
            f"Python has {sqlite3.sqlite_version}. Use a newer Python, or set DATABASE_URL."
        )


@contextmanager
def _one_process_at_a_time() -> Iterator[None]:
    """Web processes that share PostgreSQL start together, and would all create the same tables."""
    if connection.vendor != "postgresql":
        yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [MIGRATION_LOCK])
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [MIGRATION_LOCK])

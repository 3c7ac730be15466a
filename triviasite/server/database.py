"""Bringing the database up to date before serving."""

import shutil
import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.core.management import CommandError, call_command
from django.core.management.commands.migrate import Command as DjangosMigrate
from django.db import DatabaseError, connection
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder

from . import data_lock

MIGRATION_LOCK = int.from_bytes(b"trivia")
LOCK_AGAIN_SECONDS = 0.1
# The first from which `bulk_create` learns the ids of its rows.
OLDEST_SQLITE = (3, 35)
# A write that fails gives back the little room that it had taken.
NEARLY_FULL_BYTES = 4 * 1024 * 1024


def migrate() -> None:
    with migrating():
        check_not_newer()
        call_command(DjangosMigrate(), interactive=False, verbosity=0)


@contextmanager
def migrating() -> Iterator[None]:
    """One process at a time, since those that start together would all create the same tables."""
    _check_sqlite()
    lock = _postgresql_lock if connection.vendor == "postgresql" else data_lock.for_migrating
    with explaining_errors(), lock():
        yield


@contextmanager
def explaining_errors() -> Iterator[None]:
    """For the writes of a start, which are the first to find that the disk is full."""
    try:
        yield
    except (DatabaseError, OSError) as error:
        # SQLite reports some writes to a full disk as a mere I/O error, so ask the disk itself.
        is_local = isinstance(error, OSError) or connection.vendor == "sqlite"
        if is_local and shutil.disk_usage(settings.DATA_DIR).free < NEARLY_FULL_BYTES:
            message = f"Cannot write to {settings.DATA_DIR}: its disk is full. Make some room."
        elif isinstance(error, DatabaseError):
            message = f"Cannot open the database {connection.settings_dict['NAME']}: {error}"
        else:
            raise
        raise CommandError(message) from error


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
def _postgresql_lock() -> Iterator[None]:
    """The lock belongs to a transaction, because behind PgBouncer a session's is never released.

    Migrations commit as they go, so that transaction has a connection of its own.
    """
    import psycopg

    parameters = connection.get_connection_params()
    with connection.wrap_database_errors, psycopg.connect(**parameters) as holder:
        attempt = "SELECT pg_try_advisory_xact_lock(%s)"
        # Waiting inside PostgreSQL would tie up the pooled connections that the migrations need.
        while holder.execute(attempt, [MIGRATION_LOCK]).fetchone() != (True,):
            holder.rollback()
            time.sleep(LOCK_AGAIN_SECONDS)
        holder.execute("SET LOCAL idle_in_transaction_session_timeout = 0")
        yield

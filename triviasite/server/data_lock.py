"""Keeps `restore` and a running site apart, and one migration from another.

Each lock is SQLite's, on an empty file: it can be shared, works on every system, and ends with
its process.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager

from django.conf import settings
from django.core.management import CommandError

MIGRATION_SECONDS = 3600


def in_use() -> AbstractContextManager[None]:
    return _locked("BEGIN", f"A backup is being restored to {settings.DATA_DIR}. Wait for it.")


def for_replacing() -> AbstractContextManager[None]:
    return _locked("BEGIN EXCLUSIVE", f"The site is running on {settings.DATA_DIR}. Stop it first.")


def for_migrating() -> AbstractContextManager[None]:
    refusal = f"Another process has been migrating {settings.DATA_DIR} for an hour. Stop it first."
    return _locked("BEGIN EXCLUSIVE", refusal, "migration-lock", MIGRATION_SECONDS)


@contextmanager
def _locked(begin: str, refusal: str, name: str = "lock", seconds: int = 0) -> Iterator[None]:
    with ExitStack() as held:
        try:
            lock = sqlite3.connect(settings.DATA_DIR / name, timeout=seconds)
            held.callback(lock.close)
            # Nothing is ever written, so the lock needs no room on the disk for a journal.
            lock.execute("PRAGMA journal_mode=OFF")
            lock.execute(begin)
            lock.execute("SELECT * FROM sqlite_master")
        except sqlite3.OperationalError as error:
            busy = error.sqlite_errorcode == sqlite3.SQLITE_BUSY
            raise CommandError(refusal if busy else f"Cannot lock the data: {error}.") from error
        yield

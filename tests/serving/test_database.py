"""Databases that this release must not serve from."""

import sqlite3

import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder

from triviasite.server import database


@pytest.mark.parametrize("start", [database.migrate, lambda: call_command("run_worker")])
def test_a_database_that_a_newer_release_has_migrated_is_refused(db, settings, start):
    settings.REDIS_URL = settings.REDIS_URL or "never opened"
    MigrationRecorder(connection).record_applied("rooms", "9999_later")
    with pytest.raises(CommandError, match=r"A newer version .*rooms\.9999_later"):
        start()


def test_too_old_an_sqlite_is_named(monkeypatch):
    monkeypatch.setattr(connection, "vendor", "sqlite")
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    with pytest.raises(CommandError, match=r"needs SQLite 3\.35"):
        database.migrate()


@pytest.mark.once
def test_the_database_is_for_its_owner_only_whatever_it_was_before(new_site):
    site = new_site(start=False)
    (site.data_dir / "triviasite.sqlite3").chmod(0o644)
    files = site.start().data_dir.glob("triviasite.sqlite3*")
    assert [file.stat().st_mode & 0o777 for file in files] == [0o600] * 3

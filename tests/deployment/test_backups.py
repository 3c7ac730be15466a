import errno
import os
import sqlite3
import stat
import zipfile
from contextlib import closing
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command
from django.db import connection

from triviasite.management.backups.archive import DATABASE, LABELS
from triviasite.server import data_lock

from .party import Party

pytestmark = pytest.mark.once

EMBEDDED = {"DATABASE_URL": "", "REDIS_URL": ""}


@pytest.fixture
def data(tmp_path, settings, monkeypatch):
    """A small stopped site. The commands open its file themselves, whatever the tests run on."""
    monkeypatch.setattr(connection, "vendor", "sqlite")
    settings.DATA_DIR = data = tmp_path / "data"
    data.mkdir()
    (data / "secret_key").write_text(settings.SECRET_KEY)
    execute(data, "CREATE TABLE django_migrations AS SELECT 'rooms' app, '0001_initial' name")
    execute(data, "CREATE TABLE picture AS SELECT randomblob(50000) content")
    return data


@pytest.fixture
def backup(data, tmp_path):
    call_command("backup", str(tmp_path / "site.backup"))
    return tmp_path / "site.backup"


def execute(data, statement):
    with closing(sqlite3.connect(data / DATABASE)) as database, database:
        database.execute(statement)


def files_in(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and path.name != "lock")
    return {str(path.relative_to(folder)): path.read_bytes() for path in files}


def test_a_game_backed_up_in_mid_question_goes_on_elsewhere(new_site, tmp_path):
    site = new_site(env=EMBEDDED, migrated=not os.environ.get("DATABASE_URL"))
    party = Party(site)
    site.manage("backup", str(backup := tmp_path / "site.backup"))
    assert stat.S_IMODE(backup.stat().st_mode) == 0o600
    assert "Stop it first" in site.manage("restore", str(backup), check=False).stderr

    elsewhere = new_site(env=EMBEDDED, migrated=False, start=False)
    assert "logged out" not in elsewhere.manage("restore", str(backup)).stdout
    party.carries_on(elsewhere.start())


def test_restoring_keeps_the_present_data_aside_even_when_it_is_broken(data, backup):
    for name in (DATABASE, f"{DATABASE}-wal", "secret_key"):
        (data / name).write_text("scribble")
    present = files_in(data)
    call_command("restore", str(backup))
    [aside] = data.glob("replaced-*")
    assert files_in(aside) == present
    restored = {name for name in files_in(data) if not name.startswith(aside.name)}
    assert restored == {DATABASE, "secret_key"}


def cut_short(backup):
    backup.write_bytes(backup.read_bytes()[:-3000])


def change_a_byte(backup):
    content = bytearray(backup.read_bytes())
    content[len(content) // 2] ^= 1
    backup.write_bytes(content)


def zip_of_scribbles(label):
    def replace(backup):
        with zipfile.ZipFile(backup, "w") as zip_:
            zip_.comment = label
            for name in (DATABASE, "secret_key"):
                zip_.writestr(name, "scribble")

    return replace


def from_the_future(backup):
    execute(backup.parent / "data", "INSERT INTO django_migrations VALUES ('rooms', '9999_later')")
    call_command("backup", str(backup))


@pytest.mark.parametrize(
    ("spoil", "reason"),
    [
        (Path.unlink, "No such file"),
        (cut_short, "damaged"),
        (change_a_byte, "damaged"),
        (zip_of_scribbles(LABELS[-1]), "damaged"),
        (zip_of_scribbles(b""), "not a backup"),
        (zip_of_scribbles(b"Triviasite backup, format 3"), "newer version"),
        (from_the_future, "newer version"),
    ],
)
def test_a_bad_file_is_refused_and_nothing_changes(data, backup, spoil, reason):
    spoil(backup)
    present = files_in(data)
    with pytest.raises(CommandError, match=reason):
        call_command("restore", str(backup))
    assert files_in(data) == present


def test_a_restore_that_fails_half_way_puts_everything_back(data, backup, monkeypatch):
    def rename_all_but_the_backups_key(path, target):
        if path.match(".restore-*/*/secret_key"):
            raise OSError(errno.EIO, os.strerror(errno.EIO))
        os.replace(path, target)

    monkeypatch.setattr(Path, "rename", rename_all_but_the_backups_key)
    execute(data, "DELETE FROM picture")
    present = files_in(data)
    with pytest.raises(CommandError, match=os.strerror(errno.EIO)):
        call_command("restore", str(backup))
    assert files_in(data) == present


def test_the_site_does_not_start_during_a_restore(data):
    with data_lock.for_replacing(), pytest.raises(CommandError, match="being restored"):
        call_command("serve")


@pytest.mark.parametrize(
    ("target", "reason"), [(DATABASE, "is not a backup"), ("no/b", "No such file")]
)
def test_a_backup_goes_nowhere_that_it_would_do_harm(data, target, reason):
    present = files_in(data)
    with pytest.raises(CommandError, match=reason):
        call_command("backup", str(data / target))
    assert files_in(data) == present


def test_a_key_in_the_environment_that_would_log_everyone_out_is_named(backup, settings, capsys):
    settings.SECRET_KEY = "another"
    call_command("restore", str(backup))
    assert "TRIVIASITE_SECRET_KEY is not the backup's key" in capsys.readouterr().out

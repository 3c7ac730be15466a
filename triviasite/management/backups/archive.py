"""A backup is a zip file of the database with its pictures, the clips and the secret key."""

import os
import shutil
import sqlite3
import sys
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError

from triviasite.server.database import known_migrations

DATABASE, SECRET_KEY, MEDIA = "triviasite.sqlite3", "secret_key", "media"
# The zip file's comment. It comes last, so a file that was cut short lacks it.
ANY_FORMAT = b"Triviasite backup, format "
# The first had no media. The last is the one that is written.
LABELS = (ANY_FORMAT + b"1", ANY_FORMAT + b"2")

# RuntimeError is how zipfile reports a method or an encryption that it does not know.
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, sqlite3.Error)


def write(target: Path) -> None:
    """The file appears whole and owner-only, or not at all."""
    if not (settings.DATA_DIR / DATABASE).exists():
        raise CommandError(f"There is no site in {settings.DATA_DIR} to back up.")
    if target.exists() and not _replaceable(target):
        raise CommandError(f"{target} exists and is not a backup. Choose another name.")
    with tempfile.TemporaryDirectory(prefix=".backup-", dir=target.parent) as scratch:
        database, draft = Path(scratch, DATABASE), Path(scratch, "draft")
        _copy_database(database)
        draft.touch(mode=0o600)
        with draft.open("wb") as file:
            with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as zip_:
                _fill(zip_, database)
            os.fsync(file.fileno())
        draft.replace(target)


@contextmanager
def unpacked(source: str) -> Iterator[Path]:
    """A folder with the backup's contents, checked. A `source` of "-" is standard input."""
    too_new = CommandError(f"{source} is from a newer version of Triviasite. Upgrade first.")
    with tempfile.TemporaryDirectory(prefix=".restore-", dir=settings.DATA_DIR) as scratch:
        folder = Path(scratch, "contents")
        try:
            with zipfile.ZipFile(_spooled(Path(scratch)) if source == "-" else source) as zip_:
                if zip_.comment not in LABELS and zip_.comment.startswith(ANY_FORMAT):
                    raise too_new
                if zip_.comment not in LABELS or not {DATABASE, SECRET_KEY} <= set(zip_.namelist()):
                    raise CommandError(f"{source} is not a backup that this version can read.")
                zip_.extractall(folder)
            _check_database(folder / DATABASE)
        except _DAMAGE as error:
            raise CommandError(f"{source} is damaged, or is not a backup: {error}") from error
        if migrations_in(folder / DATABASE) - known_migrations():
            raise too_new
        for name in (DATABASE, SECRET_KEY):
            (folder / name).chmod(0o600)
        (folder / MEDIA).mkdir(exist_ok=True)
        (folder / MEDIA).chmod(0o700)
        yield folder


def migrations_in(database: Path) -> set[tuple[str, str]]:
    with closing(sqlite3.connect(database)) as connection:
        return set(connection.execute("SELECT app, name FROM django_migrations"))


def _replaceable(target: Path) -> bool:
    if not target.is_file():
        return False
    with suppress(zipfile.BadZipFile), zipfile.ZipFile(target) as zip_:
        return zip_.comment in LABELS
    return target.stat().st_size == 0


def _copy_database(copy: Path) -> None:
    """One moment's state, without holding up writers or keeping what was deleted."""
    try:
        with closing(sqlite3.connect(settings.DATA_DIR / DATABASE)) as live:
            live.execute("VACUUM INTO ?", [str(copy.absolute())])
        _check_database(copy)
    except sqlite3.Error as error:
        raise CommandError(f"Cannot copy the database: {error}") from error


def _fill(zip_: zipfile.ZipFile, database: Path) -> None:
    zip_.comment = LABELS[-1]
    zip_.write(database, DATABASE)
    zip_.writestr(SECRET_KEY, settings.SECRET_KEY)
    # After the database, so that every clip that it names is here.
    for path in sorted((settings.DATA_DIR / MEDIA).glob("*/*")):
        with suppress(FileNotFoundError):
            zip_.write(path, path.relative_to(settings.DATA_DIR), zipfile.ZIP_STORED)


def _spooled(scratch: Path) -> Path:
    """A zip file is read from its end, which a pipe cannot do."""
    with (scratch / "input").open("wb") as file:
        shutil.copyfileobj(sys.stdin.buffer, file)
    return scratch / "input"


def _check_database(database: Path) -> None:
    with closing(sqlite3.connect(database)) as connection:
        [verdict] = connection.execute("PRAGMA integrity_check(1)").fetchone()
    if verdict != "ok":
        raise sqlite3.DatabaseError(verdict)
    if not migrations_in(database):
        raise sqlite3.DatabaseError("it holds no site")

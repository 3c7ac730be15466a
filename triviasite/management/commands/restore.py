from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser
from django.db import connection

from triviasite.management.backups import archive, data_folder
from triviasite.server import data_lock

# SQLite would apply a log left by the old database to the new one.
DATABASE_FILES = [archive.DATABASE + suffix for suffix in ("", "-wal", "-shm", "-journal")]


class Command(BaseCommand):
    help = "Replaces the stopped embedded site's data with a backup's, and keeps the old aside."
    # Checks may open the database, which may be the very thing that is broken.
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE", help="A backup, or - for standard input.")

    def handle(self, *, file: str, **options: Any) -> None:
        if connection.vendor != "sqlite":
            raise CommandError(
                "restore is for the embedded site. With DATABASE_URL, use move_to_postgresql."
            )
        with (
            data_folder.explaining_file_errors(f"restore {file}"),
            data_lock.for_replacing(),
            archive.unpacked(file) as backup,
        ):
            notes = data_folder.replace(
                [*DATABASE_FILES, archive.SECRET_KEY, archive.MEDIA], backup
            )
        self.stdout.write(f"Restored {file}. {notes}")

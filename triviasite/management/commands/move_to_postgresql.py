from typing import Any

from django.contrib.auth import get_user_model
from django.core.management import BaseCommand, CommandError, CommandParser
from django.db import connection, transaction

from triviasite.management.backups import archive, data_folder, tables
from triviasite.server import data_lock, database


class Command(BaseCommand):
    help = "Loads a backup of the embedded site into the unused PostgreSQL at DATABASE_URL."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE", help="A backup, or - for standard input.")

    def handle(self, *, file: str, **options: Any) -> None:
        if connection.vendor != "postgresql":
            raise CommandError("Set DATABASE_URL to the PostgreSQL database to move to.")
        with (
            data_folder.explaining_file_errors(f"move {file}"),
            data_lock.for_replacing(),
            archive.unpacked(file) as backup,
        ):
            database.migrate()
            tables.migrate(backup / archive.DATABASE)
            with transaction.atomic():
                _check_unused()
                rows = tables.copy_from(backup / archive.DATABASE)
                notes = data_folder.replace([archive.SECRET_KEY, archive.MEDIA], backup)
        self.stdout.write(f"Moved {rows:,} rows and the secret key. {notes}")


def _check_unused() -> None:
    if get_user_model().objects.exists():
        name = connection.settings_dict["NAME"]
        raise CommandError(f"The database {name} already has users. Move into a new one.")

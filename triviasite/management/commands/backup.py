from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser
from django.db import connection

from triviasite.management.backups import archive, data_folder


class Command(BaseCommand):
    help = "Writes the embedded site's database, clips and secret key to a file, while it runs."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE")

    def handle(self, *, file: str, **options: Any) -> None:
        if connection.vendor != "sqlite":
            raise CommandError("backup is for the embedded site. With DATABASE_URL, use pg_dump.")
        with data_folder.explaining_file_errors(f"back up to {file}"):
            archive.write(Path(file))
        self.stdout.write(f"Backed up to {file}. It holds the secret key, so keep it private.")

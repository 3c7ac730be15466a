import secrets
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandParser

from triviasite.settings.environment import create_once


class Command(BaseCommand):
    help = "Makes up a password for PostgreSQL, once. docker-compose.yml runs it first."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("folder", type=Path)

    def handle(self, *, folder: Path, **options: Any) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        # The server reads the first file, and its clients the second.
        password = folder / "postgres_password"
        create_once(password, secrets.token_hex())
        create_once(folder / "pgpass", f"*:*:*:*:{password.read_text()}\n")
        self.stdout.write(f"The database's password is in {folder}.")

from typing import Any

from django.core.management.commands import migrate

from triviasite.server import database


class Command(migrate.Command):
    """Django's own, but it takes its turn: `make staff` may well run while `serve` is starting."""

    def execute(self, *args: Any, **options: Any) -> None:
        with database.migrating():
            super().execute(*args, **options)

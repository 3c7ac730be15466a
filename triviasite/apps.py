from contextlib import suppress
from pathlib import Path
from typing import Any

from django.apps import AppConfig
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.signals import connection_created
from django.utils.translation import gettext_lazy as _


class TriviasiteConfig(AppConfig):
    name = "triviasite"
    verbose_name = _("This site")

    def ready(self) -> None:
        connection_created.connect(keep_to_owner)


def keep_to_owner(connection: BaseDatabaseWrapper, **kwargs: Any) -> None:
    """SQLite makes its files readable by all, and the operator's data folder may be too."""
    for suffix in ("", "-wal", "-shm") if connection.vendor == "sqlite" else ():
        # A file may not be there yet, and then takes the database's mode. Some disks have no modes.
        with suppress(OSError):
            Path(f"{connection.settings_dict['NAME']}{suffix}").chmod(0o600)

from typing import Any

from asgiref.sync import async_to_sync
from django.apps import AppConfig
from django.core import checks
from django.utils.translation import gettext_lazy as _


class RoomsConfig(AppConfig):
    name = "games.rooms"
    verbose_name = _("Rooms")

    def ready(self) -> None:
        from accounts.signals import (
            account_changed,
            account_deleted,
            belongings_sought,
            data_requested,
            login_changed,
        )
        from games.rounds.signals import results_erased

        from . import offers
        from .actions import account_changes

        checks.register(offers.check_names)
        account_changed.connect(account_changes.mark)
        account_deleted.connect(account_changes.mark)
        account_deleted.connect(account_changes.forget_in_admin)
        belongings_sought.connect(account_changes.has_rooms)
        data_requested.connect(account_changes.export_rooms)
        results_erased.connect(account_changes.anonymise_former_seats)
        login_changed.connect(_pass_on_login_change)


def _pass_on_login_change(user_id: int, **kwargs: Any) -> None:
    from .engine import broadcast

    async_to_sync(broadcast.login_changed)(user_id)

from django.apps import AppConfig
from django.conf import settings
from django.db.models.signals import pre_save
from django.utils.translation import gettext_lazy as _


class ChipsConfig(AppConfig):
    name = "games.chips"
    verbose_name = _("Chips")

    def ready(self) -> None:
        from accounts.api import ME_EXTRAS
        from accounts.signals import account_deleted, data_requested
        from games.rooms.signals import room_going

        from . import ledger, personal_data
        from .api import balance_of

        ME_EXTRAS["balance"] = balance_of
        data_requested.connect(personal_data.own_data)
        pre_save.connect(personal_data.lock_before_deletion, sender=settings.AUTH_USER_MODEL)
        account_deleted.connect(personal_data.close_wallet)
        room_going.connect(ledger.fold_table)

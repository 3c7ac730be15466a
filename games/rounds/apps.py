from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class RoundsConfig(AppConfig):
    name = "games.rounds"
    verbose_name = _("Statistics")

    def ready(self) -> None:
        from accounts.signals import account_deleted, belongings_sought, data_requested

        from . import personal_data

        account_deleted.connect(personal_data.forget)
        belongings_sought.connect(personal_data.has_results)
        data_requested.connect(personal_data.export)

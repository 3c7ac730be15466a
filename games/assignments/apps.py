from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class AssignmentsConfig(AppConfig):
    name = "games.assignments"
    verbose_name = _("Assignments")

    def ready(self) -> None:
        from accounts import signals
        from games.worker.retention import EXPIRIES

        from . import personal_data

        signals.account_changed.connect(personal_data.follow_guest)
        signals.account_deleted.connect(personal_data.forget)
        signals.belongings_sought.connect(personal_data.has_attempts)
        signals.data_requested.connect(personal_data.export)
        EXPIRIES.append(personal_data.expire)

from django.apps import AppConfig
from django.conf import settings
from django.db.models.signals import post_save
from django.utils.translation import gettext_lazy as _


class StatsConfig(AppConfig):
    name = "stats"
    verbose_name = _("Statistics")

    def ready(self) -> None:
        from accounts.signals import account_deleted, belongings_sought, data_requested
        from games.rooms.signals import round_amended, round_finished
        from games.worker import jobs

        from . import owners, recording, totals

        round_finished.connect(recording.record_round)
        round_amended.connect(recording.amend_round)
        post_save.connect(owners.follow_change, sender=settings.AUTH_USER_MODEL)
        account_deleted.connect(owners.disown_results)
        belongings_sought.connect(owners.has_results)
        data_requested.connect(owners.export_results)
        jobs.register(totals.forget_past_weeks, every=3600)

from django.apps import AppConfig
from django.conf import settings
from django.db.models.signals import post_save
from django.utils.translation import gettext_lazy as _


class StatsConfig(AppConfig):
    name = "stats"
    verbose_name = _("Statistics")

    def ready(self) -> None:
        from accounts.signals import account_deleted
        from games.rounds.signals import round_ranked, totals_outdated
        from games.worker import jobs

        from . import totals

        round_ranked.connect(totals.add_round)
        totals_outdated.connect(totals.rebuild)
        post_save.connect(totals.follow_user, sender=settings.AUTH_USER_MODEL)
        account_deleted.connect(totals.forget_user)
        jobs.register(totals.forget_past_weeks, every=3600)

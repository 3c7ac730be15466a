from django.apps import AppConfig
from django.conf import settings
from django.db.models.signals import post_save
from django.utils.translation import gettext_lazy as _


class StatsConfig(AppConfig):
    name = "stats"
    verbose_name = _("Statistics")

    def ready(self) -> None:
        from accounts import signals
        from games.rounds.signals import round_ranked, totals_outdated
        from games.worker import jobs

        from . import totals
        from .groups import personal_data as groups

        round_ranked.connect(totals.add_round)
        totals_outdated.connect(totals.rebuild)
        post_save.connect(totals.follow_user, sender=settings.AUTH_USER_MODEL)
        signals.account_deleted.connect(totals.forget_user)
        signals.account_changed.connect(groups.follow_guest)
        signals.account_deleted.connect(groups.forget)
        signals.belongings_sought.connect(groups.has_groups)
        signals.data_requested.connect(groups.export)
        jobs.register(totals.forget_past_weeks, every=3600)

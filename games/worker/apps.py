from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _

from . import jobs


class WorkerConfig(AppConfig):
    name = "games.worker"
    verbose_name = _("Worker")

    def ready(self) -> None:
        from . import chores, heartbeat
        from .models import HEARTBEAT_SECONDS

        jobs.register(heartbeat.beat, every=HEARTBEAT_SECONDS)
        jobs.register(chores.follow_account_changes, every=0.5)
        jobs.register(chores.lapse_dead_processes, every=1)
        jobs.register(chores.lift_lapsed_kicks, every=10)
        jobs.register(chores.replace_broken_hostless_rooms, every=10)
        jobs.register(chores.close_abandoned_rooms, every=600)
        jobs.register(chores.forget_what_is_spent, every=600)

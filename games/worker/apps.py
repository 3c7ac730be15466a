from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _

from . import jobs


class WorkerConfig(AppConfig):
    name = "games.worker"
    verbose_name = _("Worker")

    def ready(self) -> None:
        from games.rooms import deletion
        from games.rounds import answers

        from . import housekeeping, retention
        from .models import HEARTBEAT_SECONDS

        jobs.register(housekeeping.beat, every=HEARTBEAT_SECONDS)
        jobs.register(housekeeping.follow_account_changes, every=0.5)
        jobs.register(answers.clear_backlog, every=1)
        jobs.register(housekeeping.lapse_dead_processes, every=1)
        jobs.register(housekeeping.lift_lapsed_kicks, every=10)
        jobs.register(housekeeping.replace_broken_hostless_rooms, every=10)
        jobs.register(housekeeping.close_abandoned_rooms, every=600)
        jobs.register(housekeeping.forget_what_is_spent, every=600)
        jobs.register(retention.expire, every=3600)
        jobs.register(deletion.delete_unwanted_rooms, every=3600)

from typing import Any

from django.core.management.base import BaseCommand, CommandError

from games.rounds.models import Participant
from stats.models import Total
from stats.recount import faults


class Command(BaseCommand):
    help = "Recount the statistics from the results. Exits 0 when every total agrees."
    requires_system_checks = []

    def handle(self, **options: Any) -> None:
        if found := list(faults()):
            raise CommandError("\n".join(["The statistics do not agree:", *found]))
        results = Participant.objects.placed().count()
        self.stdout.write(f"{Total.objects.count()} totals agree with {results} results.")

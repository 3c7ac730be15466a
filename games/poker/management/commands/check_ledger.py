from collections.abc import Iterator
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.db import transaction

from games.chips import audit, ledger
from games.poker.rules.state import State
from games.rooms.engine.replica import Replica
from games.rooms.models import Room


class Command(BaseCommand):
    help = "Check that every chip is accounted for. It is safe while the site runs."
    requires_system_checks = []

    def handle(self, **options: Any) -> None:
        faults = [*audit.faults(), *_tables_at_odds()]
        if faults:
            raise CommandError("\n".join(["The ledger does not add up.", *faults]))
        self.stdout.write(f"All {audit.chips_issued():,} chips are accounted for.")


def _tables_at_odds() -> Iterator[str]:
    for code in list(Room.objects.open().filter(game="poker").values_list("code", flat=True)):
        if fault := _compare(code):
            yield fault


@transaction.atomic
def _compare(code: str) -> str | None:
    room, replica = Room.objects.select_for_update(no_key=True).get(code=code), Replica()
    replica.catch_up(room)
    # A table whose game has failed shows no stacks; restarting it pays out by the ledger.
    if room.closed_at or replica.broken:
        return None
    # It may have gone on to another game since it was listed.
    if not isinstance(replica.state, State):
        return None
    seats = replica.state.seats.values()
    shown = {seat.account: seat.stack for seat in seats if seat.account and seat.stack}
    staked = ledger.stakes_at(room.pk)
    return None if shown == staked else f"Table {code} has {shown} by user, the ledger {staked}."

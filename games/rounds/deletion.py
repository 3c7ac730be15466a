"""Deleting rounds in parts, so that a stadium's holds up no game.

After each part the totals agree with the results that are left.
"""

import time

from django.db import transaction
from django.db.models import F, QuerySet

from accounts.models import User

from .answers import REST_SECONDS, USERS_AT_ONCE, clear_backlog
from .models import Answer, Participant, Round
from .signals import totals_outdated


def delete_rounds(rounds: QuerySet[Round]) -> None:
    clear_backlog()
    while round := rounds.order_by("pk").first():
        while _delete_part_of(round):
            time.sleep(REST_SECONDS)


@transaction.atomic
def _delete_part_of(round: Round) -> bool:
    """Whether more is left."""
    rows = list(round.participants.values_list("pk", "user")[:USERS_AT_ONCE])
    users = User.objects.locked(user for _id, user in rows if user)
    part = Participant.objects.filter(pk__in=[id for id, _user in rows])
    stored = Round.objects.filter(pk=round.pk)
    stored.filter(room__isnull=False).update(players=F("players") - part.placed().count())
    Answer.objects.filter(participant__in=part).delete()
    part.delete()
    if round.ranked:
        # A guest's results may have passed to an account since they were listed.
        accounts = User.objects.locked(u.merged_into_id for u in users.values() if u.merged_into_id)
        totals_outdated.send(Round, users=(users | accounts).values())
    if len(rows) < USERS_AT_ONCE:
        stored.delete()
    return len(rows) == USERS_AT_ONCE

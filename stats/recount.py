"""Checks the running totals against the database's own sums of the results."""

from collections.abc import Iterator
from datetime import date, datetime, time, timedelta
from typing import Any, TypeAlias

from django.db import transaction
from django.db.models import Count, F, Max, Q, QuerySet, Sum
from django.db.models.functions import Abs
from django.utils import timezone

from accounts.models import User
from games.rounds.answers import clear_backlog
from games.rounds.models import Participant, Round

from . import totals
from .models import ALL_TIME, FIGURES, Total

# By user, game and variant.
Sums: TypeAlias = dict[tuple[Any, ...], tuple[Any, ...]]

# Scores are kept to two places, and sums of floats are not exact.
HALF_A_HUNDREDTH = 0.005


def faults() -> Iterator[str]:
    clear_backlog()
    for since in (ALL_TIME, totals.this_week()):
        suspects = {key[0] for key, _kept, _counted in _differences(since, Q())}
        for user_id in sorted(suspects):
            yield from _confirmed(since, user_id)
    for round in Round.objects.alias(lines=Count("participants__rank")).exclude(lines=F("players")):
        yield f"round {round.pk}: it does not have {round.players} results"
    for result in _misscored():
        yield f"{result}: its answers do not add up to {result.score}"


def _misscored() -> QuerySet[Participant]:
    """Those whose score is not their answers' points plus the host's adjustment."""
    results = Participant.objects.filter(round__in=Round.objects.with_questions())
    earned = Sum("answers__points", default=0) + F("adjustment")
    return results.alias(off=Abs(earned - F("score"))).filter(off__gt=HALF_A_HUNDREDTH)


@transaction.atomic
def _confirmed(since: date, user_id: int) -> list[str]:
    """A second look, under the lock: on a running site a game may end between the two counts."""
    User.objects.locked([user_id])
    period = "all time" if since == ALL_TIME else "this week"
    return [
        f"user {user}, {game} {variant}, {period}: kept {kept}, counted {counted}"
        for (user, game, variant), kept, counted in _differences(since, Q(user=user_id))
    ]


def _differences(since: date, whose: Q) -> list[tuple[Any, Any, Any]]:
    kept, counted = _kept(since, whose), _counted(since, whose)
    keys = sorted(key for key in kept.keys() | counted if kept.get(key) != counted.get(key))
    return [(key, kept.get(key), counted.get(key)) for key in keys]


def _kept(since: date, whose: Q) -> Sums:
    rows = Total.objects.filter(whose, ladder__since=since)
    columns = rows.values_list("user", "ladder__game", "ladder__variant", *FIGURES)
    return {row[:3]: row[3:] for row in columns}


def _counted(since: date, whose: Q) -> Sums:
    results = Participant.objects.filter(whose, round__ranked=True, user__is_active=True)
    if since != ALL_TIME:
        start = timezone.make_aware(datetime.combine(since, time.min))
        end = start + timedelta(weeks=1)
        results = results.filter(round__finished_at__gte=start, round__finished_at__lt=end)
    rows = results.values_list("user", "round__game", "round__variant").annotate(
        games=Count("pk"), wins=Count("pk", filter=Q(won=True)), top=Max("score"), sum=Sum("score")
    )
    return {
        (user, game, variant): (games, wins, wins / games, total / games, best, total)
        for user, game, variant, games, wins, best, total in rows
    }

"""Keeps the totals. A user's results and totals change only while their row is locked."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from functools import cache
from operator import attrgetter
from typing import Any

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from accounts import sql
from accounts.models import User
from accounts.names import fold
from games.contract import Standing
from games.rooms.engine import clock
from games.rounds.models import Participant, Round
from games.rounds.personal_data import hand_over

from .models import ALL_TIME, FIGURES, TALLY, Ladder, Total

TOTALS_DEPEND_ON = {"username", "nickname", "is_guest", "is_active", "merged_into"}
_figures = attrgetter(*FIGURES)


@dataclass(frozen=True, slots=True)
class Tally:
    """What any number of results add up to."""

    played: int = 0
    wins: int = 0
    total: int = 0
    best: int | None = None

    @classmethod
    def of(cls, score: int, won: bool) -> "Tally":
        return cls(played=1, wins=int(won), total=score, best=score)

    def __add__(self, other: "Tally") -> "Tally":
        best = max((best for best in (self.best, other.best) if best is not None), default=None)
        return Tally(
            self.played + other.played, self.wins + other.wins, self.total + other.total, best
        )

    # A division is correctly rounded, so equal fractions give equal floats, and ties stay ties.
    @property
    def average(self) -> float | None:
        return self.total / self.played if self.played else None

    @property
    def win_rate(self) -> float | None:
        return self.wins / self.played if self.played else None


def monday_of(moment: datetime) -> date:
    day = timezone.localdate(moment)
    return day - timedelta(days=day.weekday())


def this_week() -> date:
    return monday_of(clock.wall())


def add_round(round: Round, standings: Mapping[User, Standing], **kwargs: Any) -> None:
    add(round, {user: Tally.of(int(each.score), each.won) for user, each in standings.items()})


def add(round: Round, earned: Mapping[User, Tally]) -> None:
    names = {user.pk: fold(user.name) for user in earned if user.is_active}
    weeks = (ALL_TIME, monday_of(round.finished_at))
    ladders = [_ladder(round.game, round.variant, since) for since in weeks]
    tallies = {
        (ladder, user.pk): tally
        for ladder in ladders
        for user, tally in earned.items()
        if user.pk in names
    }
    so_far = Total.objects.filter(ladder__in=ladders, user__in=names)
    for ladder, user_id, *figures in so_far.values_list(
        "ladder", "user", "played", "wins", "total", "best"
    ):
        tallies[ladder, user_id] += Tally(*figures)
    # Replacing the rows takes two statements; bulk_update would build a CASE for each figure.
    so_far.delete()
    _insert(tallies, names)


def rebuild(users: Collection[User], **kwargs: Any) -> None:
    """From their results, in a few queries however many they are."""
    Total.objects.filter(user__in=users).delete()
    names = {user.pk: fold(user.name) for user in users if user.is_active}
    ranked = Participant.objects.filter(user__in=names, round__ranked=True)
    ladder, week = cache(_ladder), this_week()
    monday = timezone.make_aware(datetime.combine(week, time.min))
    recent = Q(round__finished_at__gte=monday, round__finished_at__lt=monday + timedelta(weeks=1))
    tallies = {
        (ladder(game, variant, since), user_id): Tally(*figures)
        for since, results in {ALL_TIME: ranked, week: ranked.filter(recent)}.items()
        for user_id, game, variant, *figures in results.values_list(
            "user", "round__game", "round__variant"
        ).annotate(**TALLY)
    }
    if tallies:
        _insert(tallies, names)


def follow_user(
    instance: User, created: bool, update_fields: Collection[str] | None, **kwargs: Any
) -> None:
    """When they are renamed, banned or merged."""
    if created or (update_fields and TOTALS_DEPEND_ON.isdisjoint(update_fields)):
        return
    account_id = instance.merged_into_id
    with transaction.atomic():
        users = User.objects.locked(filter(None, (instance.pk, account_id)))
        if account_id:
            hand_over(instance.pk, account_id)
        rebuild(users.values())


def forget_user(user: User, **kwargs: Any) -> None:
    user.totals.all().delete()


def forget_past_weeks() -> None:
    # A week's grace, so that this never meets a round that is finishing as the week turns.
    past = Ladder.objects.filter(since__gt=ALL_TIME, since__lt=this_week() - timedelta(weeks=1))
    past.delete()


def _ladder(game: str, variant: str, since: date) -> int:
    return Ladder.objects.get_or_create(game=game, variant=variant, since=since)[0].pk


def _insert(tallies: Mapping[tuple[int, int], Tally], folded_names: Mapping[int, str]) -> None:
    rows = (
        (ladder, user_id, folded_names[user_id], *_figures(tally))
        for (ladder, user_id), tally in tallies.items()
    )
    sql.insert(Total, ("ladder_id", "user_id", "folded_name", *FIGURES), rows)

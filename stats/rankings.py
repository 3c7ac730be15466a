"""Reads a ladder a page at a time. No query does more than walk one index."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, pairwise
from typing import Any, Literal, TypeAlias

import django_filters
from django import forms
from django.db import connection
from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _

from accounts.names import fold
from games.contract import GAMES
from games.rooms.offers import offered_games
from games.rounds.answers import clear_backlog
from games.rounds.models import Round

from . import totals
from .models import ALL_TIME, FIGURES, Ladder, Total
from .paging import keys_on

LONGEST_SEARCH = 100
MOST_GAMES = 1_000_000

Period: TypeAlias = Literal["all", "week"]
SORTS = ("rank", "name", *FIGURES)
ROUNDS_IN_A_STAMP = 20
FEW_MATCHES = 500


class WholeNumberFilter(django_filters.Filter):
    field_class = forms.IntegerField


class TotalFilter(django_filters.FilterSet):
    search = django_filters.CharFilter(
        label=_("Find a player"),
        method="by_name",
        max_length=LONGEST_SEARCH,
        widget=forms.SearchInput,
    )
    min_games = WholeNumberFilter(
        "played", "gte", label=_("Minimum games"), min_value=0, max_value=MOST_GAMES
    )

    def by_name(self, totals: QuerySet[Total], name: str, text: str) -> QuerySet[Total]:
        return totals.filter(folded_name__contains=fold(text))

    @property
    def rivals(self) -> QuerySet[Total]:
        """Those among whom ranks are counted. A search finds a rank, and must not change it."""
        minimum = {"min_games": self.data.get("min_games")}
        rivals: QuerySet[Total] = TotalFilter(minimum, self.queryset).qs
        return rivals


@dataclass(frozen=True)
class Place:
    rank: int
    user: int
    name: str
    guest: bool
    played: int
    wins: int
    win_rate: float
    average: float
    best: int
    total: int


class Ranking:
    def __init__(self, game: str, variant: str, period: Period, query: Mapping[str, Any]) -> None:
        clear_backlog()
        since = totals.this_week() if period == "week" else ALL_TIME
        ladder = Ladder.objects.filter(game=game, variant=variant, since=since).first()
        self._totals = ladder.totals.all() if ladder else Total.objects.none()
        self.filters = TotalFilter(query, self._totals)
        self.ranked_by: str = GAMES[game].ranked_by
        # One of SORTS, with "-" before it for descending order.
        self.sort = "rank"

    @cached_property
    def count(self) -> int:
        return self._found.count()

    @cached_property
    def _found(self) -> QuerySet[Total]:
        found: QuerySet[Total] = self.filters.qs
        if not self.filters.data.get("search"):
            return found
        # A search reads every name. Mostly few match, and then it need do so only once.
        few = list(found.values_list("user", flat=True)[:FEW_MATCHES])
        return found if len(few) == FEW_MATCHES else self._totals.filter(user__in=few)

    def __len__(self) -> int:
        return self.count

    def __getitem__(self, page: slice) -> list[Place]:
        user_ids = keys_on(page, self._in_order().values_list("user", flat=True), self.count)
        rows = self._totals.filter(user__in=user_ids).select_related("user")
        by_user = {row.user_id: row for row in rows}
        ranks = self._ranks({getattr(row, self.ranked_by) for row in rows})
        return [
            Place(
                ranks[getattr(row, self.ranked_by)],
                row.user_id,
                row.user.name,
                row.user.is_guest,
                *(getattr(row, figure) for figure in FIGURES),
            )
            for row in filter(None, map(by_user.get, user_ids))
        ]

    def _in_order(self) -> QuerySet[Total]:
        """The index's own order, forwards or backwards."""
        column, descending = self.sort.removeprefix("-"), self.sort.startswith("-")
        figure = self.ranked_by if column == "rank" else column
        leading = [] if column == "name" else [f"-{figure}"]
        rows = self._found.order_by(*leading, "folded_name", "user_id")
        forwards = descending if column in FIGURES else not descending
        return rows if forwards else rows.reverse()

    def _ranks(self, performances: set[float]) -> dict[float, int]:
        """One more than the number of rivals ahead, so ties share a rank: 1, 1, 3.

        Counting the rivals in each gap between these performances passes over the index once.
        """
        if not performances:
            return {}
        steps = sorted(performances, reverse=True)
        rivals, given = self.filters.rivals.values(self.ranked_by).query.sql_with_params()
        above = f"SELECT COUNT(*) FROM ({rivals}) rivals WHERE {self.ranked_by} > %s"
        counts, params = [f"({above})"], [*given, steps[0]]
        for higher, lower in pairwise(steps):
            counts.append(f"({above} AND {self.ranked_by} <= %s)")
            params += [*given, lower, higher]
        with connection.cursor() as cursor:
            cursor.execute(f"SELECT {', '.join(counts)}", params)
            ahead = accumulate(cursor.fetchone())
        return {step: count + 1 for step, count in zip(steps, ahead, strict=True)}


def ranked_variants() -> list[tuple[str, str]]:
    """Each game and variant that has a table: all but those played against the computer."""
    return [
        (game.name, name)
        for game in offered_games().values()
        for name, variant in game.variants.items()
        if variant.ranked
        and not (game.computer and game.computer.count(game.read_settings(variant.settings, None)))
    ]


def stamp(game: str, variant: str) -> str:
    """Changes when a ranked round ends. The last id would not do: ids can commit out of order."""
    rounds = Round.objects.filter(game=game, variant=variant, ranked=True).order_by("-pk")
    return f"{totals.this_week()}/{sum(rounds.values_list('pk', flat=True)[:ROUNDS_IN_A_STAMP])}"

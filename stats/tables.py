from collections.abc import Iterator, Sequence
from typing import Any

import django_tables2 as tables
from django.template.loader import render_to_string
from django.utils.translation import gettext_lazy as _
from django_tables2.data import TableData

from .rankings import Place, Ranking
from .templatetags.stats import number, percent, three_digits


class RankingData(TableData):
    """Leaves sorting and slicing to the ranking, which knows the indexes."""

    data: Ranking

    def __len__(self) -> int:
        return len(self.data)

    def __iter__(self) -> Iterator[Place]:
        return iter(self.data[:])

    def order_by(self, aliases: Sequence[str]) -> None:
        self.data.sort = str(aliases[0]) if aliases else "rank"


class FigureColumn(tables.Column):
    def __init__(self, heading: Any) -> None:
        super().__init__(heading, initial_sort_descending=True)

    def render(self, value: float) -> str:
        return number(value)


class RankingTable(tables.Table):
    rank = tables.Column(_("Rank"))
    name = tables.Column(_("Player"))
    average = FigureColumn(_("Average"))
    played = FigureColumn(_("Games"))
    wins = FigureColumn(_("Wins"))
    win_rate = FigureColumn(_("Win rate"))
    best = FigureColumn(_("Best"))
    total = FigureColumn(_("Total"))

    class Meta:
        template_name = "stats/table.html"
        order_by = "rank"

    def __init__(self, ranking: Ranking) -> None:
        # On a phone, what decides the rank shows without scrolling.
        super().__init__(RankingData(ranking), sequence=("rank", "name", ranking.ranked_by, "..."))

    def render_rank(self, value: int) -> str:
        return three_digits(value)

    def render_name(self, record: Place) -> str:
        context = {"id": record.user, "name": record.name, "guest": record.guest, "linked": True}
        return render_to_string("stats/player.html", context)

    def render_win_rate(self, value: float) -> str:
        return percent(value)

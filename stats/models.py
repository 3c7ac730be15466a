"""Rounds are the record. Totals are kept beside them so that a table need not add them up."""

from datetime import date

from django.conf import settings
from django.db import models
from django.db.models import Count, Max, Q, Sum
from django.utils.translation import gettext_lazy as _

from games.contract.game import title_of

ALL_TIME = date.min
FIGURES = ("played", "wins", "win_rate", "average", "best", "total")
# Adds results up to the fields of a `Tally`.
TALLY = {
    "played": Count("pk"),
    "wins": Count("pk", filter=Q(won=True)),
    "total": Sum("score"),
    "best": Max("score"),
}


class Ladder(models.Model):
    """One table of rankings."""

    game = models.CharField(max_length=20)
    variant = models.CharField(max_length=20)
    since = models.DateField(help_text=_("A Monday, or the first of all days."))

    class Meta:
        constraints = [models.UniqueConstraint("game", "variant", "since", name="one_ladder")]

    def __str__(self) -> str:
        return f"{title_of(self.game, self.variant)} since {self.since}"


def _sorting_by(*columns: str) -> models.Index:
    """An index that answers any search, filter and page of one order without reading the table."""
    carried = [column for column in ("folded_name", "user", "played") if column not in columns]
    fields = ["ladder", *(f"-{column}" for column in columns), *carried]
    return models.Index(fields=fields, name=f"totals_by_{columns[0] if columns else 'name'}")


class Total(models.Model):
    """A user's ranked results on one ladder. Banned and deleted users have none."""

    ladder = models.ForeignKey(Ladder, models.CASCADE, related_name="totals", db_index=False)
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="totals", db_index=False
    )
    folded_name = models.TextField()
    played = models.PositiveIntegerField()
    wins = models.PositiveIntegerField()
    win_rate = models.FloatField()
    average = models.FloatField()
    best = models.BigIntegerField()
    total = models.BigIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint("user", "ladder", name="one_total_for_each_ladder")]
        indexes = [_sorting_by(), *map(_sorting_by, FIGURES)]

    def __str__(self) -> str:
        return f"user {self.user_id} on ladder {self.ladder_id}"

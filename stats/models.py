"""Results are the record. Totals are kept beside them so that a table need not add them up."""

from datetime import date

from django.conf import settings
from django.db import models
from django.db.models import Count, Max, Q, Sum
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from games.rooms.models import Member, Room, Team

from .variants import title_of

ALL_TIME = date.min
FIGURES = ("played", "wins", "win_rate", "average", "best", "total")
# Adds results up to the fields of a `Tally`.
TALLY = {
    "played": Count("pk"),
    "wins": Count("pk", filter=Q(won=True)),
    "total": Sum("score"),
    "best": Max("score"),
}


class Round(models.Model):
    """A finished game, round or hand. With its room and turn, a game finds its own record of it."""

    room = models.ForeignKey(
        Room, models.PROTECT, related_name="rounds", db_index=False, verbose_name=_("room")
    )
    turn = models.PositiveIntegerField(_("turn"))
    game = models.CharField(_("game"), max_length=20)
    variant = models.CharField(_("variant"), max_length=20)
    finished_at = models.DateTimeField(_("finished at"))
    ranked = models.BooleanField(_("ranked"))
    players = models.PositiveIntegerField(_("players"))

    class Meta:
        constraints = [models.UniqueConstraint("room", "turn", name="one_round_for_each_turn")]
        indexes = [
            models.Index(
                fields=["game", "variant", "id"], condition=Q(ranked=True), name="ranked_rounds"
            )
        ]
        verbose_name = _("round")
        verbose_name_plural = _("rounds")

    def __str__(self) -> str:
        return f"{self.title} #{self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("stats:round", args=[self.pk])

    @property
    def title(self) -> str:
        return title_of(self.game, self.variant)


class Result(models.Model):
    """A line of a round's standings."""

    round = models.ForeignKey(
        Round, models.CASCADE, related_name="results", db_index=False, verbose_name=_("round")
    )
    member = models.ForeignKey(
        Member, models.PROTECT, related_name="results", verbose_name=_("member")
    )
    # Not the member's user, because a seat can change hands after a round.
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.PROTECT,
        null=True,
        related_name="results",
        db_index=False,
        help_text=_("Empty if it counts for nobody, such as a computer or a deleted account."),
        verbose_name=_("user"),
    )
    name = models.TextField(
        _("name"), help_text=_("At the finish: a member can join again under another.")
    )
    score = models.BigIntegerField(_("score"))
    rank = models.PositiveIntegerField(_("rank"))
    won = models.BooleanField(_("won"))

    # Filled in for a page of standings.
    team: Team | None = None

    class Meta:
        constraints = [models.UniqueConstraint("user", "round", name="one_result_for_each_user")]
        indexes = [models.Index(fields=["round", "rank", "id"], name="standings")]
        verbose_name = _("result")
        verbose_name_plural = _("results")

    def __str__(self) -> str:
        return f"member {self.member_id} in round {self.round_id}"

    @property
    def removed(self) -> bool:
        """Kicked or banned, perhaps for the name itself."""
        return self.member.kicked or (self.user is not None and not self.user.is_active)

    @property
    def shown_name(self) -> str:
        return str(_("Removed player")) if self.removed else self.name

    @property
    def profile_id(self) -> int | None:
        return None if self.removed else self.user_id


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

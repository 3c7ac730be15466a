from typing import Any, Self

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from accounts.names import outline_of


class GroupQuerySet(models.QuerySet["Group"]):
    def led_by(self, user_id: int | None) -> Self:
        """The one access check: to anyone but its leaders, a group's results do not exist."""
        return self.filter(leaders=user_id) if user_id else self.none()

    def active(self) -> Self:
        return self.filter(archived=False)


class Group(models.Model):
    """A class or a league."""

    class Ranking(models.TextChoices):
        POINTS = "points", _("The points scored on each night")
        PLACES = "places", _("Each night’s places: 10, 8, 6, 5, 4, 3, 2, then 1")

    name = models.CharField(_("name"), max_length=80)
    leaders = models.ManyToManyField(
        settings.AUTH_USER_MODEL, related_name="led_groups", verbose_name=_("leaders")
    )
    open_door = models.BooleanField(
        _("a new table or player may add itself, by joining a room"), default=False
    )
    archived = models.BooleanField(_("archived: no more games, homework or members"), default=False)
    ranking = models.CharField(
        _("the league table adds up"), max_length=10, choices=Ranking, default=Ranking.POINTS
    )
    best_nights = models.PositiveSmallIntegerField(
        _("count only the best nights"),
        null=True,
        blank=True,
        help_text=_("How many. Leave it blank to count them all."),
    )
    # The secrets of two links, which exist only while they are set.
    join_key = models.CharField(max_length=32, null=True, unique=True, editable=False)  # noqa: DJ001
    table_key = models.CharField(max_length=32, null=True, unique=True, editable=False)  # noqa: DJ001
    created_at = models.DateTimeField(_("created at"), auto_now_add=True)

    objects = GroupQuerySet.as_manager()

    class Meta:
        ordering = ["archived", "name", "pk"]
        verbose_name = _("group")
        verbose_name_plural = _("groups")

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("groups:group", args=[self.pk])

    @property
    def is_full(self) -> bool:
        return self.memberships.count() >= settings.MAX_GROUP_MEMBERS

    def namesake_of(self, name: str) -> "Membership | None":
        return self.memberships.filter(outline=outline_of(name)).first()


class Membership(models.Model):
    """A line of the register. Results hang from it, since the user behind it can change."""

    class ExtraTime(float, models.Choices):
        NONE = 1.0, _("The same as everyone")
        QUARTER = 1.25, _("A quarter more")
        HALF = 1.5, _("Half as much again")
        DOUBLE = 2.0, _("Twice as long")
        TRIPLE = 3.0, _("Three times as long")

    group = models.ForeignKey(Group, models.CASCADE, related_name="memberships", db_index=False)
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, related_name="group_memberships"
    )
    name = models.TextField(_("name"))
    # No two names of a group look alike, or their owners could not share a room.
    outline = models.TextField(editable=False)
    extra_time = models.FloatField(_("time allowed"), choices=ExtraTime.choices, default=1.0)

    class Meta:
        constraints = [
            models.UniqueConstraint("group", "user", name="one_membership_for_each_user"),
            models.UniqueConstraint("group", "outline", name="one_membership_for_each_name"),
        ]
        ordering = ["outline"]
        verbose_name = _("member")
        verbose_name_plural = _("members")

    def __str__(self) -> str:
        return self.name

    def save(self, **kwargs: Any) -> None:
        self.outline = outline_of(self.name)
        super().save(**kwargs)

    def get_absolute_url(self) -> str:
        return reverse("groups:member", args=[self.group_id, self.pk])

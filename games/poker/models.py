"""Finished hands and nights. No row holds a card that its reader did not see at the table."""

from functools import cached_property
from typing import Self

import msgspec
from django.conf import settings
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.rooms.models import Match, Member, Room

from .rules.position import Position


class PlayedHand(models.Model):
    room = models.ForeignKey(Room, models.CASCADE, related_name="+", verbose_name=_("room"))
    number = models.PositiveIntegerField(_("number"))
    table_name = models.TextField(_("table name"), blank=True)
    practice = models.BooleanField(_("practice"))
    small_blind = models.PositiveBigIntegerField(_("small blind"))
    big_blind = models.PositiveBigIntegerField(_("big blind"))
    ante = models.PositiveBigIntegerField(_("ante"))
    ended_at = models.DateTimeField(_("ended at"), auto_now_add=True)
    outcome = models.JSONField(_("outcome"), help_text=_("What the whole table saw."))

    class Meta:
        verbose_name = _("played hand")
        verbose_name_plural = _("played hands")

    def __str__(self) -> str:
        return gettext("hand %(number)s") % {"number": self.pk}

    def get_absolute_url(self) -> str:
        return reverse("poker-hand", args=[self.pk])

    @cached_property
    def position(self) -> Position:
        return msgspec.convert(self.outcome, Position)


class HoldingQuerySet(models.QuerySet["Holding"]):
    def of(self, user_id: int) -> Self:
        """A user's own, newest first, with those from when they were a guest."""
        own = Q(user=user_id) | Q(user__merged_into=user_id)
        return self.filter(own).select_related("hand__room").order_by("-hand_id")


class Holding(models.Model):
    """One player's part in a hand. Its cards are for that player alone, so admin leaves it out."""

    hand = models.ForeignKey(PlayedHand, models.CASCADE, related_name="holdings", db_index=False)
    member = models.ForeignKey(Member, models.CASCADE, related_name="+")
    # Not `member.user`, which changes when a seat does. Null for a computer or a deleted account.
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    place = models.PositiveSmallIntegerField()
    cards = models.JSONField()
    stack = models.PositiveBigIntegerField(help_text=_("Before the hand."))
    net = models.BigIntegerField()

    objects = HoldingQuerySet.as_manager()

    class Meta:
        ordering = ["place"]
        constraints = [models.UniqueConstraint("hand", "place", name="one_holding_for_each_place")]

    def __str__(self) -> str:
        return f"place {self.place} in hand {self.hand_id}"


class Tally(models.Model):
    """How a player stands in a home game, or came out of a tournament. For the room's report."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="+", db_index=False)
    member = models.ForeignKey(Member, models.CASCADE, related_name="+")
    brought = models.PositiveBigIntegerField()
    # With what they still have on the table.
    took = models.PositiveBigIntegerField()
    place = models.PositiveSmallIntegerField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint("match", "member", name="one_tally_for_each_player")]

    def __str__(self) -> str:
        return f"member {self.member_id} in match {self.match_id}"

    @property
    def net(self) -> int:
        return self.took - self.brought

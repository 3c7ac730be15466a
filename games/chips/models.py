"""A double-entry ledger of play money. Only `ledger` writes to it."""

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.rooms.models import Room


class Account(models.Model):
    class Kind(models.TextChoices):
        # Every chip comes from the house, so its balance is minus all the others.
        HOUSE = "house", _("House")
        WALLET = "wallet", _("Balance")
        STAKE = "stake", _("Stake at a table")

    kind = models.CharField(_("kind"), max_length=6, choices=Kind)
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.PROTECT,
        null=True,
        related_name="+",
        verbose_name=_("user"),
    )
    room = models.ForeignKey(
        Room, models.PROTECT, null=True, related_name="+", verbose_name=_("room")
    )
    # The sum of its entries, kept here so that a constraint can guard it.
    balance = models.BigIntegerField(_("balance"), default=0)
    closed = models.BooleanField(
        _("closed"), default=False, help_text=_("Its owner deleted their account.")
    )

    class Meta:
        constraints = [
            models.CheckConstraint(
                condition=Q(balance__gte=0) | Q(kind="house"), name="no_negative_balance"
            ),
            models.CheckConstraint(
                condition=Q(kind="house", user=None, room=None)
                | Q(kind="wallet", user__isnull=False, room=None)
                | Q(kind="stake", user__isnull=False, room__isnull=False),
                name="account_has_the_owner_of_its_kind",
            ),
            models.UniqueConstraint("kind", condition=Q(kind="house"), name="one_house"),
            models.UniqueConstraint("user", condition=Q(kind="wallet"), name="one_wallet_each"),
            models.UniqueConstraint("room", "user", name="one_stake_for_each_table"),
        ]
        verbose_name = _("account")
        verbose_name_plural = _("accounts")

    def __str__(self) -> str:
        owners = (str(owner) for owner in (self.user, self.room) if owner)
        return " · ".join([self.get_kind_display(), *owners])


class Transfer(models.Model):
    """One movement of chips. Its entries add up to nothing."""

    class Reason(models.TextChoices):
        WELCOME = "welcome", _("Starting chips")
        TOP_UP = "top_up", _("Top-up")
        BUY_IN = "buy_in", _("Brought to a table")
        CASH_OUT = "cash_out", _("Taken from a table")
        HAND = "hand", _("Hand")
        TABLE = "table", _("Won or lost at a deleted table")
        ADJUSTMENT = "adjustment", _("Adjusted by staff")
        CLOSURE = "closure", _("Account deleted")

    reason = models.CharField(_("reason"), max_length=10, choices=Reason)
    note = models.TextField(_("note"), blank=True)
    room = models.ForeignKey(
        Room, models.PROTECT, null=True, related_name="+", verbose_name=_("room")
    )
    staff = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.PROTECT,
        null=True,
        related_name="+",
        verbose_name=_("staff"),
    )
    created_at = models.DateTimeField(_("created at"), default=timezone.now)

    class Meta:
        constraints = [
            models.CheckConstraint(
                condition=~Q(reason="adjustment", note=""), name="adjustment_has_a_reason"
            )
        ]
        verbose_name = _("transfer")
        verbose_name_plural = _("transfers")

    def __str__(self) -> str:
        return f"{self.get_reason_display()} #{self.pk}"


class Entry(models.Model):
    transfer = models.ForeignKey(
        Transfer, models.PROTECT, related_name="entries", verbose_name=_("transfer")
    )
    account = models.ForeignKey(
        Account, models.PROTECT, related_name="entries", verbose_name=_("account")
    )
    amount = models.BigIntegerField(_("amount"))

    class Meta:
        verbose_name_plural = _("entries")
        verbose_name = _("entry")

    def __str__(self) -> str:
        return f"{self.amount:+}"

"""A user's chips, when they download their data or delete their account."""

from typing import Any

from django.db.models import F

from accounts.models import User
from accounts.personal_data import in_batches

from . import ledger
from .models import Account, Entry


def own_data(user: User, **kwargs: Any) -> dict[str, Any]:
    if user.is_guest:
        return {}
    entries = Entry.objects.filter(account__user=user, account__kind=Account.Kind.WALLET)
    statement = entries.order_by("pk").values(
        "amount",
        reason=F("transfer__reason"),
        note=F("transfer__note"),
        table=F("transfer__room__code"),
        at=F("transfer__created_at"),
    )
    chips = {"balance": ledger.balance(user.pk), "at_tables": ledger.staked(user.pk)}
    lines = ({**entry, "at": entry["at"].isoformat()} for entry in in_batches(statement))
    return {"chips": {**chips, "statement": lines}}


def lock_before_deletion(instance: User, **kwargs: Any) -> None:
    """Receives `pre_save`: by `account_deleted` the user's row is locked, which is too late."""
    if instance.deleted_at:
        ledger.lock_wallets()


def close_wallet(user: User, **kwargs: Any) -> None:
    ledger.close_wallet(user.pk)

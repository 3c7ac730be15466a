"""Every way in which chips move.

A stake is guarded by its room's lock. Wallets are guarded by the house's row, locked after any
room and before any user. One lock serves them all because a room's transaction learns whose wallets
it needs only command by command, so it could not take theirs in order, and two tables would
deadlock.
"""

from collections.abc import Mapping
from datetime import datetime, timedelta
from typing import Any

from django.db import transaction
from django.db.models import F, Sum
from django.utils import timezone

from games.rooms.models import Room

from .models import Account, Entry, Transfer

STARTING_CHIPS = 10_000
TOP_UP_BELOW = 1_000
TOP_UP_EVERY = timedelta(days=1)

Kind, Reason = Account.Kind, Transfer.Reason


class NotAllowed(Exception):
    """Nothing moved. The argument is `not_broke`, `too_soon` or `overdrawn`."""


def balance(user_id: int) -> int:
    """What a registered user can bring to a table. The wallet opens when it is first used."""
    wallet = Account.objects.filter(kind=Kind.WALLET, user_id=user_id).first()
    return wallet.balance if wallet else STARTING_CHIPS


def locked_balance(user_id: int) -> int:
    """`balance`, which then stays as it is until the caller's transaction ends."""
    _lock_house()
    return balance(user_id)


@transaction.atomic(savepoint=False)
def lock_wallets() -> None:
    """For a transaction that is about to lock a user, and may move chips afterwards."""
    _lock_house()


def staked(user_id: int) -> int:
    stakes = Account.objects.filter(kind=Kind.STAKE, user_id=user_id)
    return int(stakes.aggregate(chips=Sum("balance", default=0))["chips"])


def stakes_at(room_id: int) -> dict[int, int]:
    """Chips by user, as they stood when the table's last hand ended."""
    stakes = Account.objects.filter(room_id=room_id, balance__gt=0).order_by("pk")
    return dict(stakes.values_list("user", "balance"))


@transaction.atomic
def buy_in(room_id: int, user_id: int, chips: int) -> None:
    amounts = {_locked_wallet(user_id): -chips, _stake(room_id, user_id): chips}
    _post(Reason.BUY_IN, amounts, room_id=room_id)


@transaction.atomic
def cash_out(room_id: int, user_id: int) -> None:
    wallet, stake = _locked_wallet(user_id), _stake(room_id, user_id)
    _post(Reason.CASH_OUT, {wallet: stake.balance, stake: -stake.balance}, room_id=room_id)
    if wallet.closed:
        _issue(Reason.CLOSURE, wallet, -stake.balance)


@transaction.atomic
def settle_hand(room_id: int, nets: Mapping[int, int], note: str) -> None:
    amounts = {_stake(room_id, user_id): net for user_id, net in nets.items()}
    _post(Reason.HAND, amounts, room_id=room_id, note=note)


def next_top_up(user_id: int) -> datetime | None:
    """When the user may top up again, or None if they need not wait."""
    recent = Transfer.objects.filter(
        reason=Reason.TOP_UP,
        entries__account__user_id=user_id,
        created_at__gt=timezone.now() - TOP_UP_EVERY,
    ).last()
    return recent.created_at + TOP_UP_EVERY if recent else None


@transaction.atomic
def top_up(user_id: int) -> None:
    wallet = _locked_wallet(user_id)
    in_all = wallet.balance + staked(user_id)
    if in_all >= TOP_UP_BELOW:
        raise NotAllowed("not_broke")
    if next_top_up(user_id):
        raise NotAllowed("too_soon")
    _issue(Reason.TOP_UP, wallet, STARTING_CHIPS - in_all)


@transaction.atomic
def adjust(user_id: int, chips: int, *, note: str, staff_id: int) -> None:
    wallet = _locked_wallet(user_id)
    if wallet.balance + chips < 0:
        raise NotAllowed("overdrawn")
    _issue(Reason.ADJUSTMENT, wallet, chips, note=note, staff_id=staff_id)


@transaction.atomic
def close_wallet(user_id: int) -> None:
    """Its chips go back to the house, and so will its stakes once their tables release them."""
    _lock_house()
    if wallet := Account.objects.filter(kind=Kind.WALLET, user_id=user_id).first():
        _issue(Reason.CLOSURE, wallet, -wallet.balance)
        Account.objects.filter(pk=wallet.pk).update(closed=True)


def fold_table(room: Room, **kwargs: Any) -> None:
    """Replace a closed table's transfers with one that leaves every balance as it is.

    Its stakes are empty, so what its players won and lost adds up to nothing.
    """
    entries = Entry.objects.filter(transfer__room=room)
    of_wallets = entries.filter(account__kind=Kind.WALLET).values_list("account")
    if nets := dict(of_wallets.annotate(net=Sum("amount")).exclude(net=0)):
        folded = Transfer.objects.create(
            reason=Reason.TABLE, created_at=room.closed_at or timezone.now()
        )
        Entry.objects.bulk_create(
            Entry(transfer=folded, account_id=pk, amount=net) for pk, net in nets.items()
        )
    entries.delete()
    Transfer.objects.filter(room=room).delete()
    Account.objects.filter(room=room).delete()


def _lock_house() -> Account:
    return Account.objects.select_for_update(no_key=True).get_or_create(kind=Kind.HOUSE)[0]


def _locked_wallet(user_id: int) -> Account:
    _lock_house()
    wallet, opened = Account.objects.get_or_create(kind=Kind.WALLET, user_id=user_id)
    if opened:
        _issue(Reason.WELCOME, wallet, STARTING_CHIPS)
        wallet.refresh_from_db()
    return wallet


def _stake(room_id: int, user_id: int) -> Account:
    return Account.objects.get_or_create(kind=Kind.STAKE, room_id=room_id, user_id=user_id)[0]


def _issue(reason: str, wallet: Account, chips: int, **details: Any) -> None:
    _post(reason, {_lock_house(): -chips, wallet: chips}, **details)


def _post(reason: str, amounts: Mapping[Account, int], **details: Any) -> None:
    if sum(amounts.values()):
        raise ValueError("A transfer must take as many chips as it gives.")
    moved = sorted((account.pk, amount) for account, amount in amounts.items() if amount)
    if not moved:
        return
    transfer = Transfer.objects.create(reason=reason, **details)
    Entry.objects.bulk_create(Entry(transfer=transfer, account_id=pk, amount=n) for pk, n in moved)
    for pk, amount in moved:
        Account.objects.filter(pk=pk).update(balance=F("balance") + amount)

from datetime import timedelta

import pytest
from django.db import IntegrityError, transaction
from django.db.models import F
from django.utils import timezone

from accounts.models import User
from games.chips import audit, ledger
from games.chips.models import Account, Entry, Transfer
from games.rooms.models import Room


@pytest.fixture
def ann(db, client):
    user = User.objects.create(username="Ann")
    client.force_login(user)
    return user.pk


@pytest.fixture
def table(db):
    return Room.objects.create(code="TABLE1").pk


def leave_with(user, chips):
    ledger.adjust(user, chips - ledger.balance(user), note="A test", staff_id=user)


def test_an_account_begins_with_10000_chips(ann, client):
    assert client.get("/api/v1/me").json() == {"name": "Ann", "guest": False, "balance": 10_000}
    assert "10,000" in client.get("/chips/").text


def test_the_database_forbids_a_negative_balance(ann, table):
    ledger.buy_in(table, ann, 6_000)
    with pytest.raises(IntegrityError):
        ledger.buy_in(table, ann, 4_001)
    with pytest.raises(IntegrityError), transaction.atomic():
        Account.objects.filter(kind="stake").update(balance=-1)
    assert (ledger.balance(ann), list(audit.faults())) == (4_000, [])


def test_a_transfer_that_makes_chips_is_refused(ann, table):
    with pytest.raises(ValueError, match="as many chips"):
        ledger.settle_hand(table, {ann: 1}, "")


def test_a_top_up_counts_chips_at_tables_and_comes_once_a_day(ann, table, client):
    def top_up():
        return client.post("/api/v1/me/top-up").json()

    ledger.buy_in(table, ann, 600)
    leave_with(ann, 400)
    assert top_up()["code"] == "not_broke"
    leave_with(ann, 399)
    assert top_up() == {"balance": 9_400}
    leave_with(ann, 0)
    refused = client.post("/api/v1/me/top-up")
    assert (refused.status_code, refused.json()["code"]) == (409, "too_soon")
    assert 23 * 3600 < int(refused["Retry-After"]) <= 24 * 3600
    assert "Your next top-up is in 23" in client.get("/chips/").text
    Transfer.objects.update(created_at=F("created_at") - timedelta(days=1))
    assert "Top-up" in client.post("/chips/", follow=True).text
    assert (ledger.balance(ann), list(audit.faults())) == (9_400, [])


def test_a_guest_has_no_chips_to_top_up(db, client):
    client.force_login(User.objects.create(username="guest-1", nickname="Sam", is_guest=True))
    assert client.post("/api/v1/me/top-up").status_code == 403
    assert "Register" in client.post("/chips/").text
    assert not Account.objects.exists()


def test_staff_adjust_a_balance_with_a_reason_and_never_below_zero(ann, client):
    def adjust(**fields):
        form = {"user": "ann", "chips": -250, "note": "Lost a bet"} | fields
        return client.post("/admin/chips/transfer/add/", form, follow=True)

    client.force_login(User.objects.create(username="clerk", is_staff=True))
    assert adjust().status_code == 403
    client.force_login(root := User.objects.create_superuser("root"))
    assert "required" in adjust(note=" ").text
    assert "below zero" in adjust(chips=-10_001).text
    assert "No account" in adjust(user="nobody").text
    assert "balance of 9750" in adjust().text
    transfer = Transfer.objects.get(reason="adjustment", staff=root, note="Lost a bet")
    assert "-250" in client.get(f"/admin/chips/transfer/{transfer.pk}/change/").text
    wallet = Account.objects.get(user=ann)
    assert client.post(f"/admin/chips/account/{wallet.pk}/change/").status_code == 403


def test_the_audit_names_each_kind_of_fault(ann, table):
    ledger.buy_in(table, ann, 1_000)
    Entry.objects.filter(amount=1_000).update(amount=1_001)
    Room.objects.update(closed_at=timezone.now())
    unbalanced, misstated, stranded = audit.faults()
    assert "add up to 1, not 0" in unbalanced
    assert "holds 1000, but its entries add up to 1001" in misstated
    assert "the table has closed" in stranded

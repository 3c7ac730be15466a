"""Chips on the real write path: however a player or a table ends, they all come home."""

import pytest
from django.core.management import CommandError
from django.db.models import F

from accounts import personal_data
from games.chips import ledger
from games.chips.models import Account, Transfer
from games.poker.rules.commands import Rebuy, Sit, Stand
from games.rooms.commands import AccountChanged, Close, Kick, Leave, Pause, Restart, Resume
from games.rooms.engine.replica import Replica
from games.rooms.models import Snapshot
from tests.accounts.support import data_of

from .room import PokerRoom, check_ledger


def test_chips_move_with_the_events_that_move_them(room):
    room.start().play(200, "fold")
    room.assert_a_fresh_process_agrees()
    assert "All 30,000 chips" in check_ledger()
    room.play("fold").do("Ann", Rebuy(100)).do("Host", Stand()).do("Bob", Leave())
    assert room.balances == [10_075, 8_900, 9_950]
    assert ledger.stakes_at(room.row.pk) == {room.login("Ann").user_id: 1_075}
    room.assert_a_fresh_process_agrees()
    assert check_ledger()


def test_a_refused_sit_leaves_a_watcher_and_moves_nothing(room):
    transfers = Transfer.objects.count()
    assert room.send("Guest", Sit(4)) == "forbidden"
    assert room.send("Staff", Sit(4, 10_001)) == "insufficient_balance"
    assert (room.frame("Staff")["you"], Transfer.objects.count()) == (None, transfers)


@pytest.mark.parametrize("ending", [Restart(), Close()])
def test_a_host_who_ends_the_table_mid_hand_loses_what_they_had_put_in(room, ending):
    room.start().play(200, "fold", 600).do("Host", ending)
    assert room.balances == [9_800, 9_975, 10_225]
    assert check_ledger()


def test_a_player_can_resume_a_hand_that_the_host_has_paused(room):
    room.start().do("Host", Pause()).do("Ann", Resume()).play("fold", "fold").do("Host", Pause())
    assert room.send("Ann", Resume()) == "forbidden"
    assert room.do("Ann", Leave()).balances[1] == 9_975


def test_a_kick_and_a_ban_return_the_stake_once_the_hand_is_over(room):
    room.start().play("fold").do("Host", Kick(room.player("Bob")))
    assert room.balances[2] == 9_000
    assert room.play("fold").balances[2] == 10_025
    ann = room.user("Ann")
    ann.is_active = False
    ann.save()
    assert room.do(None, AccountChanged(ann.pk)).balances[1] == 9_975
    assert check_ledger()


def test_a_deleted_accounts_chips_go_back_to_the_house(room):
    room.start().play("fold")
    assert data_of(room.user("Bob"))["chips"]["at_tables"] == 1_000
    personal_data.delete_account(room.user("Bob"))
    room.do(None, AccountChanged(room.login("Bob").user_id)).play("fold")
    assert [row["name"] for row in room.game["seats"]] == ["Host", "Ann"]
    assert room.balances[2] == 0
    assert "All 19,975 chips" in check_ledger()


def test_a_table_whose_game_cannot_be_read_pays_out_by_the_ledger(room):
    room.start().play(200, "fold", "fold").start().play(500)
    Snapshot.objects.update(state="damaged")
    room.replica = Replica()
    assert room.do("Host", Restart()).balances == [10_075, 9_975, 9_950]
    assert check_ledger()


def test_check_ledger_notices_a_table_that_disagrees_with_the_ledger(room):
    ledger.settle_hand(room.row.pk, {room.user("Ann").pk: 5, room.user("Bob").pk: -5}, "")
    with pytest.raises(CommandError, match=f"Table {room.code} has"):
        check_ledger()
    Account.objects.filter(kind="wallet").update(balance=F("balance") + 1)
    with pytest.raises(CommandError, match="holds 9001, but its entries add up to 9000"):
        check_ledger()


def test_a_practice_table_takes_guests_and_touches_no_balance(db, monkeypatch):
    room = PokerRoom(monkeypatch, practice=True)
    room.do("Guest", Sit(3, 50_000)).start().play("fold", "fold", "fold").do("Host", Restart())
    assert not Transfer.objects.exists()

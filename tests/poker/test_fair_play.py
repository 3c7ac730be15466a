"""Running a table gives no way to other people's chips or cards."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts import guests, personal_data
from games.poker.models import Holding
from games.poker.rules.commands import Sit, SitIn
from games.rooms.commands import AccountChanged, Claim, Configure, Join, Kick, Leave, Pause

from .room import PokerRoom


def sitting_out(room):
    return [row["name"] for row in room.game["seats"] if row["status"] == "sitting_out"]


@pytest.mark.parametrize("change", [{"ante": 900}, {"big_blind": 51}, {"seconds": 1}])
def test_harsher_terms_sit_the_others_out_until_they_agree(room, change):
    assert sitting_out(room.do("Host", Configure(change))) == ["Ann", "Bob"]
    assert sitting_out(room.do("Ann", SitIn()).start()) == ["Bob"]


def test_milder_terms_sit_nobody_out(room):
    room.do("Host", Configure({"min_players": 3}))
    room.do("Host", Configure({"min_players": 2, "big_blind": 20, "seconds": 60}))
    assert sitting_out(room) == []


def test_an_absent_guests_seat_cannot_be_claimed(db, monkeypatch):
    room = PokerRoom(monkeypatch, practice=True)
    room.do("Host", Leave()).connect("Guest").do("Guest", Sit(4)).start().drop("Guest")
    room.wait(7)
    assert room.send("Host", Claim("Guest")) == "invalid"


def test_a_kick_resumes_a_paused_hand_which_then_cannot_be_paused_again(room):
    room.start().do("Host", Pause()).do("Host", Kick(room.player("Ann")))
    assert not room.row.paused
    assert room.do("Host", Kick(room.player("Bob"))).send("Host", Pause()) == "wrong_phase"


def test_someone_who_left_mid_hand_is_refused_a_second_seat(db, monkeypatch):
    room = PokerRoom(monkeypatch, practice=True)
    assert room.start().do("Ann", Leave()).send("Ann", Sit(4)) == "invalid"


def test_past_hands_outlast_a_guests_login_and_go_with_the_account(room):
    room.start().play("fold", "fold").do("Ann", Leave()).do("Guest", Join())
    ann, guest = room.user("Ann"), room.user("Guest")
    guests.merge(guest, ann)
    room.do(None, AccountChanged(guest.pk))
    holding = Holding.objects.of(ann.pk).get()
    personal_data.delete_account(ann)
    holding.refresh_from_db()
    assert (holding.user, holding.member.name) == (None, personal_data.DELETED_NAME)


def test_hands_played_as_a_guest_follow_them_to_their_account(db, monkeypatch):
    room = PokerRoom(monkeypatch, practice=True)
    room.do("Ann", Leave()).connect("Guest").do("Guest", Sit(4)).start().play("fold", "fold")
    guests.merge(room.user("Guest"), room.user("Ann"))
    assert Holding.objects.of(room.user("Ann").pk).get().member.name == "Guest"


def test_the_house_is_locked_before_any_user(room):
    def order(queries, user_lock):
        locks = {'"chips_account"."kind" = \'house\'': "house", user_lock: "user"}
        return list(dict.fromkeys(locks[s] for q in queries for s in locks if s in q["sql"]))

    room.start().play("fold")
    with CaptureQueriesContext(connection) as settling:
        room.play("fold")
    assert order(settling, "deleted_at FROM accounts_user") == ["house", "user"]
    with CaptureQueriesContext(connection) as deleting:
        personal_data.delete_account(room.user("Bob"))
    assert order(deleting, 'UPDATE "accounts_user"') == ["house", "user"]


@pytest.mark.parametrize("ending", ["", ".phh"])
def test_a_hand_number_too_large_for_the_database_is_not_found(room, client, ending):
    client.force_login(room.user("Ann"))
    assert client.get(f"/poker/hands/{10**25}{ending}").status_code == 404

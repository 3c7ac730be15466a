import json

import pytest
from django.core import serializers
from django.test import Client

from accounts import guests, logins
from accounts.models import User
from accounts.personal_data import delete_account
from games.rooms.commands import Close, Configure
from games.rooms.models import Member, Room
from games.rounds.models import Answer as StoredAnswer
from games.rounds.models import Participant, Round
from games.trivia.rules.commands import Answer
from stats.models import Total
from tests.trivia.quizzes import TYPED, create_quiz

from .support import (
    play_round,
    play_to_last_reveal,
    seat_account,
    standings,
    tell_rooms,
    totals,
    user_of,
)

pytestmark = pytest.mark.usefixtures("recounted")


def test_the_download_holds_the_users_own_data_and_nobody_elses(client, room):
    assert client.get("/accounts/data/download/").status_code == 302
    client.force_login(seat_account(room, "Ada"))
    play_round(room, Ada=4, Bob=1)
    reply = client.get("/accounts/data/download/")
    data = json.loads(content := reply.getvalue())
    assert reply["Content-Disposition"].startswith("attachment")
    assert data["account"]["email"] == "Ada@example.com"
    assert [(row["score"], row["won"]) for row in data["results"]] == [(300, True)]
    assert [row["right"] for row in data["answers"]] == [True] * 4 + [False]
    assert [row["name"] for row in data["rooms_joined"]] == ["Ada"]
    assert b'"Bob"' not in content


def test_deleting_needs_the_password_frees_the_name_and_leaves_others_whole(client, open_bench):
    old, room = open_bench("Zebulon", "Bob"), open_bench("Bob")
    ada = seat_account(room, "Adalbert")
    play_round(old, Zebulon=5, Bob=1).do("Host", Close())
    guests.merge(user_of(old, "Zebulon"), ada)
    play_round(room, Adalbert=5, Bob=2)
    elsewhere = Client()
    for browser in (client, elsewhere):
        browser.force_login(ada)

    assert "Incorrect password" in client.post("/accounts/delete/", {"password": "no"}).text
    assert totals()["Adalbert"] == (2, 2, 1000, 500)
    client.post("/accounts/delete/", {"password": "Adalbert"})
    tell_rooms(room)

    assert elsewhere.get("/api/v1/me").status_code == 401
    assert list(logins.lapsed([room.login("Adalbert")]).values()) == ["login_ended"]
    assert room.scores == {"Deleted player": 500, "Bob": -100}
    assert room.row.players == 1
    tables = (User, Member, Total, Participant)
    stored = "".join(serializers.serialize("json", m.objects.all()) for m in tables)
    assert "adalbert" not in stored.lower()
    assert "zebulon" not in stored.lower()
    assert list(totals()) == ["Bob"]
    Room.objects.update(public=True)
    for round in Round.objects.all():
        lines = standings(client, round)
        assert [(row["name"], row["rank"]) for row in lines] == [("Deleted player", 1), ("Bob", 2)]
    form = {"username": "Adalbert", "email": "Adalbert@example.com", "password1": "a fresh start"}
    client.post("/accounts/signup/", form)
    assert client.get("/api/v1/me/stats").json()["trivia"]["played"] == 0


def test_a_guest_only_confirms_and_the_rooms_they_host_close(client, room):
    client.force_login(user_of(room, "Host"))
    assert "password" not in client.get("/accounts/delete/").context["form"].fields
    assert user_of(room, "Host").deleted_at is None
    assert "has been deleted" in client.post("/accounts/delete/", follow=True).text
    tell_rooms(room)
    assert room.row.closed_at is not None


def test_a_round_that_ends_before_its_room_hears_of_a_deletion_gives_no_result(client, room):
    play_to_last_reveal(room.join("Cy"), Ann=5, Bob=1, Cy=0)
    client.force_login(user_of(room, "Ann"))
    client.post("/accounts/delete/")
    room.advance()
    assert (sorted(totals()), Participant.objects.get(rank=1).user) == (["Bob", "Cy"], None)


@pytest.mark.parametrize("order", [1, -1], ids=["finish first", "deletion first"])
def test_deleting_erases_the_name_and_what_was_typed(room, order):
    quiz = create_quiz(user_of(room, "Host"), "Cities", [TYPED])
    room.do("Host", Configure({"quiz": quiz.pk})).start()
    for name in ("Ann", "Bob"):
        room.do(name, Answer(room.game["turn"], text=f"I am {name}"))
    for step in [room.advance, lambda: delete_account(user_of(room, "Ann"))][::order]:
        step()
    assert {each.text for each in StoredAnswer.objects.all()} == {"", "I am Bob"}
    assert set(Participant.objects.values_list("name", flat=True)) == {"Deleted player", "Bob"}

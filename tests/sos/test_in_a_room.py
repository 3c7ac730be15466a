"""SOS on the real write path, under a clock that tests move."""

import pytest

from accounts.models import User
from games.contract import Start
from games.rooms.commands import Close, Configure, Kick, Leave, Restart
from games.rooms.engine import clock
from games.rooms.engine.replica import Replica
from games.rooms.models import Room
from games.rooms.opening import open_room
from games.sos.game import SOS
from games.sos.models import FinishedGame
from games.sos.rules.commands import Place, Resign
from tests.rooms.bench import Bench, FakeClock


@pytest.fixture
def room(db, monkeypatch):
    fake_clock = FakeClock()
    monkeypatch.setattr(clock, "wall_ms", lambda: fake_clock.now)
    room = Bench(fake_clock)
    room.code, room.replica = open_room(room.login("Host"), SOS, {"size": 3}).code, Replica()
    return room.connect("Host").join("Ann").join("Bob")


def mover(room):
    return "Ann" if room.game["to_move"] == room.player("Ann") else "Bob"


def test_a_finished_game_keeps_its_moves_by_member_id(room):
    opener = room.game["to_move"]
    for column, letter in enumerate("SOS"):
        room.do(mover(room), Place(room.game["turn"], 0, column, letter))
    room.do("Ann", Resign())
    game = FinishedGame.objects.get()
    assert (game.opener_id, game.winner_id) == (opener, room.player("Bob"))
    assert [move["letter"] for move in game.moves] == list("SOS")
    last = {"player": opener, "row": 0, "column": 2, "letter": "S", "spans": [[[0, 0], [0, 2]]]}
    assert game.moves[-1] == last
    room.assert_a_fresh_process_agrees()


def test_who_begins_alternates_across_restarts_too(room):
    for _ in range(6):
        opener = mover(room)
        room.do("Ann", Resign()).do("Host", Restart())
        assert mover(room) != opener


def test_a_restart_does_not_deal_in_someone_who_lost_on_time(room):
    sleeper = mover(room)
    room.wait(5 * 31).do("Host", Restart())
    assert (room.phase, room.frame(sleeper)["you"]) == ("lobby", None)
    assert FinishedGame.objects.count() == 1
    assert room.join(sleeper).phase == "playing"


def test_the_computer_takes_a_seat_and_gives_it_back_without_anyone_losing(room):
    room.do("Host", Configure({"computer": "easy"}))
    assert (room.phase, list(room.scores)) == ("playing", ["Ann", "Computer"])
    room.do("Host", Configure({"computer": None}))
    assert (room.phase, list(room.scores)) == ("playing", ["Ann", "Bob"])
    assert (room.row.computer_to_move, FinishedGame.objects.count()) == (None, 0)
    room.assert_a_fresh_process_agrees()


def test_a_replay_keeps_the_rooms_door_after_it_closes(room, client):
    room.do("Ann", Resign()).do("Bob", Start()).do("Host", Kick(room.player("Bob")))
    room.do("Host", Close())
    first, second = (game.get_absolute_url() for game in FinishedGame.objects.all())
    assert client.get(first).status_code == 404
    Room.objects.update(public=True)
    page = client.get(first)
    assert [each["name"] for each in page.context["record"]["players"]] == ["Ann", ""]
    assert second in page.text
    assert client.get(f"/r/{room.code}/replay/{10**30}").status_code == 404

    Room.objects.update(accounts_only=True)
    assert client.get(first).status_code == 401
    Room.objects.update(accounts_only=False)
    for who, status in [("Ann", 200), ("Bob", 403)]:
        client.force_login(room.replica.roster.by_id[room.player(who)].user)
        assert client.get(first).status_code == status


@pytest.mark.parametrize(("who", "status"), [("Ann", 200), ("Host", 200), ("Eve", 404)])
def test_a_private_replay_is_for_the_room_and_for_a_player_who_has_left(room, client, who, status):
    room.do("Ann", Leave())
    client.force_login(User.objects.get(pk=room.login(who).user_id))
    assert client.get(FinishedGame.objects.get().get_absolute_url()).status_code == status

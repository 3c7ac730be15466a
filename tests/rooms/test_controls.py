import pytest

from accounts.models import User
from games.contract import Advance, Start
from games.rooms.commands import (
    Close,
    Configure,
    Join,
    Kick,
    Lock,
    Pause,
    Restart,
    Resume,
    Unkick,
)
from games.trivia.rules.commands import Stop

CONTROLS = [
    *(Start(), Configure({}), Advance(1), Restart(), Pause(), Resume()),
    *(Lock(True), Kick(1), Unkick(1), Close(), Stop()),
]


@pytest.mark.parametrize("who", ["Ann", "Watcher"])
def test_no_control_is_open_to_players_or_watchers(room, who):
    before = room.frame()
    assert {room.send(who, control) for control in CONTROLS} == {"forbidden"}
    assert room.frame() == before


def test_staff_control_any_room(room):
    assert room.do("Staff", Start()).phase == "question"


def test_everyone_sees_the_settings_and_the_match_keeps_them(room):
    room.do("Host", Configure({"category": 21, "seconds": 10}))
    assert room.frame("Ann")["room"]["settings"]["category"] == 21
    assert room.row.match.settings["seconds"] == 10


def test_in_a_race_players_configure_but_watchers_do_not(open_bench):
    room = open_bench("Ann", preset="race")
    change = Configure({"questions": 3})
    assert (room.send("Watcher", change), room.send("Ann", change)) == ("forbidden", None)


def test_advancing_twice_for_one_turn_advances_once(room):
    advance = Advance(room.start().game["turn"])
    assert [room.send("Host", advance), room.send("Host", advance)] == [None, "stale_turn"]


def test_a_restart_begins_a_new_round_for_the_same_players_on_a_later_turn(room):
    turn = room.start().answer("Ann").drop("Bob").wait(6).game["turn"]
    assert room.send("Host", Restart(turn - 1)) == "stale_turn"
    game = room.do("Host", Restart(turn)).game
    assert (game["question"]["number"], room.scores) == (1, {"Ann": 0, "Bob": 0})
    assert (game["turn"] > turn, room.away) == (True, ["Bob"])
    room.assert_a_fresh_process_agrees()


def test_a_restart_in_the_lobby_starts_nothing(room):
    assert room.do("Host", Restart()).phase == "lobby"


def test_a_closed_room_refuses_everything_and_has_no_timer(room):
    room.start().advance().do("Host", Close())
    assert (room.send("Ann", Join()), room.row.wake_ms) == ("room_closed", None)


class TestPausing:
    @pytest.fixture
    def room(self, open_bench):
        return open_bench("Ann", "Bob", preset="countdown").start().wait(4).do("Host", Pause())

    def test_the_clock_stops_and_no_move_is_taken(self, room):
        turn = room.game["turn"]
        game = room.wait(3600).game
        assert (game["turn"], game["deadline"], game["question"]["removed"]) == (turn, None, [])
        assert room.send("Ann", room.an_answer()) == "paused"

    def test_the_games_own_controls_still_work(self, room):
        assert room.send("Host", Advance(room.game["turn"])) == "paused"
        assert room.do("Host", Stop()).phase == "lobby"

    def test_the_pause_is_charged_to_nobody(self, room):
        room.wait(100).do("Host", Pause()).wait(100).do("Host", Resume())
        assert room.game["deadline"] == room.clock.now + 26_000
        assert room.answer("Ann").scores["Ann"] == 100

    def test_phones_that_lock_during_a_break_do_not_end_the_round(self, open_bench):
        room = open_bench("Ann").start().do("Host", Pause()).drop("Ann").wait(600).connect("Ann")
        assert room.game["note"] is None


class TestKicking:
    def test_a_kicked_player_is_out_until_it_is_undone(self, room):
        room.start().answer("Bob").do("Host", Kick(room.player("Ann")))
        assert (room.phase, list(room.scores)) == ("reveal", ["Bob"])
        assert room.send("Ann", Join("Anne")) == "kicked"
        assert [each["name"] for each in room.frame("Host")["desk"]["kicked"]] == ["Ann"]
        assert "Ann" in room.do("Host", Unkick(room.player("Ann"))).scores
        assert room.send("Ann", Join()) is None

    def test_undoing_it_gives_no_seat_to_someone_who_has_since_been_banned(self, room):
        room.do("Host", Kick(room.player("Ann")))
        User.objects.filter(nickname="Ann").update(is_active=False)
        assert "Ann" not in room.do("Host", Unkick(room.player("Ann"))).scores

    def test_undoing_it_in_a_locked_room_gives_the_seat_back(self, room):
        room.start().answer("Ann").do("Host", Lock(True)).do("Host", Kick(room.player("Ann")))
        assert room.do("Host", Unkick(room.player("Ann"))).scores["Ann"] == 100

    def test_a_host_cannot_undo_a_kick_by_staff(self, room):
        room.do("Staff", Kick(room.player("Ann"))).do("Host", Kick(room.player("Ann")))
        assert room.send("Host", Unkick(room.player("Ann"))) == "forbidden"

    def test_a_player_of_another_room_is_out_of_reach(self, room, open_bench):
        assert room.send("Host", Kick(open_bench("Eve").player("Eve"))) == "invalid"

    def test_the_host_cannot_kick_themselves(self, room):
        assert room.send("Host", Kick(room.player("Host"))) == "invalid"


class TestDeputy:
    def controllers(self, room):
        return [who for who in ("Ann", "Bob") if room.frame(who)["can_control"]]

    def test_the_longest_present_player_runs_the_room_while_the_host_stays_away(self, room):
        room.drop("Ann").wait(6).connect("Ann").drop("Host").wait(ms=59_999)
        assert self.controllers(room) == []
        assert self.controllers(room.wait(ms=1)) == ["Bob"]
        assert room.do("Bob", Start()).phase == "question"
        assert self.controllers(room.connect("Host")) == []

    def test_but_can_neither_close_it_nor_kick_the_host(self, room):
        room.drop("Host").wait(60)
        assert room.send("Ann", Close()) == "forbidden"
        assert room.send("Ann", Kick(room.player("Host"))) == "forbidden"

    def test_never_in_a_hosted_quiz(self, open_bench):
        room = open_bench("Ann", "Bob", preset="hosted").drop("Host").wait(3600)
        assert self.controllers(room) == []

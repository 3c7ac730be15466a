"""Presence, deadlines and outages."""

from uuid import uuid4

import pytest

from games.rooms.commands import Connection, Join, ProcessLapsed, Tick
from games.rooms.engine import clock
from games.rooms.models import Heartbeat, Uptime
from games.worker import housekeeping


class TestPresence:
    def test_a_player_is_away_five_seconds_after_their_last_socket_goes(self, room):
        assert room.drop("Ann").wait(ms=4999).away == []
        assert room.wait(ms=1).away == ["Ann"]
        assert room.connect("Ann").away == []

    def test_a_reload_is_not_noticed(self, room):
        assert room.drop("Ann").wait(4).connect("Ann").wait(60).away == []

    def test_a_socket_on_another_process_counts(self, room):
        other = uuid4()
        assert room.connect("Ann", process=other).drop("Ann").wait(10).away == []
        assert room.do(None, ProcessLapsed(other)).wait(5).away == ["Ann"]

    def test_someone_who_joins_by_form_and_never_connects_goes_away(self, room):
        assert room.do("Eve", Join()).wait(5).away == ["Eve"]

    def test_so_does_someone_who_joins_and_drops_within_one_batch(self, room):
        gone = Connection(room.process, room.connect("Eve").login("Eve").user_id, open=False)
        room.commit(room.request("Eve", Join()), room.request(None, gone))
        assert room.wait(5).away == ["Eve"]

    def test_someone_back_in_time_is_not_taken_for_away_by_a_timer_in_the_same_batch(self, room):
        back = Connection(room.process, room.login("Ann").user_id, open=True)
        room.start().answer("Ann").drop("Ann").drop("Bob").wait(ms=4999).clock.now += 100
        room.commit(room.request(None, back), room.request(None, Tick()))
        assert (room.away, room.scores["Ann"]) == (["Bob"], 100)


class TestDeadlines:
    @pytest.fixture
    def room(self, open_bench):
        return open_bench("Ann", "Bob", preset="hosted").start()

    def test_an_answer_is_timed_by_its_arrival_not_its_commit(self, room):
        timely = room.wait(20).request("Ann", room.an_answer())
        late = room.wait(ms=1).request("Bob", room.an_answer())
        assert room.wait(ms=200).commit(timely, late) == [None, "too_late"]
        assert room.wait(ms=49).scores == {"Ann": 500, "Bob": 0}

    def test_a_timer_fires_once_however_many_workers_ask(self, room):
        turn = room.wait(20).game["turn"]
        room.clock.now += 250
        room.commit(room.request(None, Tick()), room.request(None, Tick()))
        assert room.do(None, Tick()).game["turn"] == turn + 1


class TestOutages:
    @pytest.fixture
    def room(self, open_bench):
        return open_bench("Ann", "Bob", preset="hosted").start().wait(5)

    def test_the_question_reopens_with_the_time_that_it_had_left(self, room):
        game = room.outage(3600).do(None, Tick()).game
        assert (game["phase"], game["deadline"]) == ("question", room.clock.now + 15_000)
        assert room.answer("Ann").advance().scores["Ann"] == 875

    def test_no_timer_fires_while_the_site_is_down(self, room):
        room.clock.now += 3_600_000
        assert room.do(None, Tick()).phase == "question"

    def test_the_gap_is_taken_out_once_however_many_processes_return(self, room):
        room.outage(100)
        assert clock.beat(uuid4()).downtime == 100_000

    def test_a_gap_of_three_seconds_is_no_outage(self, room):
        assert room.outage(3).game["deadline"] == room.clock.now + 12_000

    def test_an_answer_that_waited_through_it_keeps_its_time(self, room):
        waiting = room.request("Ann", room.an_answer())
        room.wait(1).outage(100).commit(waiting)
        assert room.advance().scores["Ann"] == 875

    def test_players_have_a_minute_to_return(self, room):
        dead = room.drop("Bob").process
        room.outage(100).wait(2).do(None, ProcessLapsed(dead))
        assert room.wait(ms=57_999).away == []
        assert room.wait(ms=1).away == ["Ann", "Bob"]

    def test_but_one_who_returns_and_drops_again_has_the_usual_five_seconds(self, room):
        dead = room.process
        room.outage(100).wait(1).do(None, ProcessLapsed(dead)).connect("Ann").drop("Ann")
        assert room.wait(5).away == ["Ann"]


@pytest.mark.parametrize("seconds", [-3600, -2, 2, 3600])
class TestClockSteps:
    @pytest.fixture
    def room(self, open_bench):
        return open_bench("Ann", "Bob", preset="hosted").start().wait(5)

    def time_left(self, room):
        frame = room.frame()
        return frame["game"]["deadline"] - frame["now"]

    @pytest.mark.parametrize("heartbeats", [0, 1, 2])
    def test_a_question_keeps_its_time_and_closes_when_that_is_up(self, room, seconds, heartbeats):
        room.clock.now += 400
        room.clock.step(seconds)
        for _ in range(heartbeats):
            clock.beat(uuid4())
        assert self.time_left(room) == 14_600
        assert room.wait(ms=14_849).phase == "question"
        assert room.wait(ms=1).phase == "reveal"

    def test_answers_on_either_side_of_it_are_timed_alike(self, room, seconds):
        before = room.request("Ann", room.an_answer())
        room.clock.step(seconds)
        after = room.request("Bob", room.an_answer())
        clock.beat(room.process)
        assert room.commit(before, after) == [None, None]
        assert room.wait(1).scores == {"Ann": 875, "Bob": 875}

    @pytest.mark.django_db(transaction=True)
    def test_a_process_that_died_before_it_still_lapses(self, room, seconds):
        room.process = uuid4()
        room.clock.step(seconds)
        clock.beat(room.process)
        room.wait(6)
        housekeeping.lapse_dead_processes()
        assert [each.process for each in Heartbeat.objects.all()] == [room.process]
        assert room.wait(60).away == ["Ann", "Bob"]


@pytest.mark.parametrize("seconds", [-3600, 3600])
def test_a_question_keeps_its_time_on_a_machine_that_did_not_see_the_step(open_bench, seconds):
    room = open_bench("Ann", "Bob", preset="hosted").start().wait(5)
    Uptime.objects.update(machine="another")
    assert room.outage(seconds).game["deadline"] == room.clock.now + 15_000
    assert room.wait(16).phase == "reveal"


@pytest.mark.parametrize("preset", ["classic", "countdown"])
class TestEveryoneAway:
    @pytest.fixture
    def room(self, open_bench, preset):
        room = open_bench("Ann", "Bob", preset=preset).start()
        return room.answer("Ann").answer("Bob", right=False).wait(3)

    def assert_the_round_goes_on(self, room):
        room.connect("Ann").connect("Bob")
        assert (room.game["question"]["number"], room.phase) == (2, "question")
        assert room.answer("Ann").scores["Bob"] == -100
        room.assert_a_fresh_process_agrees()

    @pytest.mark.parametrize("seconds", [7, 8, 590])
    def test_a_cut_network_costs_no_score(self, room, seconds):
        assert room.drop("Ann").drop("Bob").wait(seconds).away == ["Ann", "Bob"]
        self.assert_the_round_goes_on(room)

    def test_nor_do_sockets_that_dropped_while_the_server_was_suspended(self, room):
        room.clock.now += 60_000
        clock.beat(room.process)
        assert room.wait(ms=200).drop("Ann").drop("Bob").wait(20).away == []
        self.assert_the_round_goes_on(room)

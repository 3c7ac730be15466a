"""What is stored, and that it is enough."""

import pytest
from django.contrib.sessions.models import Session
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from games.contract import Advance, Start
from games.rooms.commands import Join, Kick, Leave, Pause, Request, Restart, Resume, Unkick
from games.rooms.engine import journal, receipts
from games.rooms.engine.replica import Replica
from games.rooms.models import Entry, Match, Snapshot
from games.rounds.models import Participant
from games.trivia.rules.commands import Answer

DAY = 86_400


class TestResending:
    def test_a_stored_command_is_acknowledged_again_and_changes_nothing(self, room):
        answer = room.start().an_answer()
        copies = [room.request("Ann", answer, "a-1") for _ in range(5)]
        assert room.commit(*copies) == [None] * 5
        room.advance().advance()
        room.replica, before = Replica(), room.frame()
        assert room.send("Ann", answer, "a-1") is None
        assert (room.frame(), room.scores["Ann"]) == (before, 100)

    def test_the_same_id_with_another_body_is_refused(self, room):
        room.start().send("Ann", room.an_answer(), "a-1")
        assert room.send("Ann", room.an_answer(right=False), "a-1") == "id_reused"

    def test_ids_belong_to_one_user(self, room):
        room.start().send("Ann", room.an_answer(), "a-1")
        room.send("Bob", room.an_answer(), "a-1")
        assert room.scores == {"Ann": 100, "Bob": 100}

    def test_a_receipt_is_kept_for_a_day(self, room):
        room.send("Host", Start(), "s")
        room.wait(DAY)
        receipts.prune()
        assert room.send("Host", Start(), "s") is None
        room.wait(1)
        receipts.prune()
        assert room.send("Host", Start(), "s") == "wrong_phase"


def test_a_login_that_has_ended_cannot_write(room):
    Session.objects.filter(pk=room.login("Ann").session_key).delete()
    assert room.start().send("Ann", room.an_answer()) == "login_ended"


def test_the_journal_holds_no_names(open_bench):
    room = open_bench("Zebulon").start().answer("Zebulon")
    room.replica.take_snapshot()
    stored = [*Entry.objects.values_list("events"), *Snapshot.objects.values_list("state")]
    assert "answered" in str(stored)
    assert "Zebulon" not in str(stored)


def test_a_finished_round_is_stored_once_and_makes_a_snapshot_due(open_bench):
    room = open_bench("Ann", questions=1).start().answer("Ann")
    assert not room.replica.snapshot_is_due
    room.wait(3).assert_a_fresh_process_agrees()
    assert [each.score for each in Participant.objects.all()] == [100]
    assert room.replica.snapshot_is_due


def test_events_behind_a_snapshot_go_after_a_day_and_a_sleeping_process_still_catches_up(room):
    sleeper = Replica()
    room.frame(replica=sleeper)
    room.start().answer("Ann").replica.take_snapshot()
    room.join("Cy").wait(DAY + 1)
    journal.prune()
    assert Entry.objects.count() == 1
    assert room.frame("Ann", sleeper) == room.frame("Ann")


@pytest.mark.parametrize("damage", [{"state": "{"}, {"format": 0}])
def test_a_room_that_cannot_be_read_says_so_and_can_be_restarted(room, damage):
    turn = room.start().game["turn"]
    Snapshot.objects.update(**damage)
    Match.objects.update(settings={"retired": True})
    room.replica = Replica()
    assert room.frame()["room"]["broken"]
    assert room.send("Ann", Answer(turn, 0)) == "room_broken"
    frame = room.do("Staff", Restart()).frame()
    assert (frame["room"]["broken"], list(room.scores)) == (False, ["Ann", "Bob"])
    assert frame["game"]["turn"] > turn


def test_a_burst_of_answers_costs_as_many_queries_as_two(open_bench):
    def queries(count):
        names = [f"p{number}" for number in range(count)]
        room = open_bench(*names).start()
        answers = [room.request(name, room.an_answer(), "1") for name in names]
        with CaptureQueriesContext(connection) as captured:
            assert room.commit(*answers) == [None] * count
        return len(captured)

    assert queries(40) == queries(2)


def test_an_answer_takes_a_few_statements_and_a_join_three_more(room):
    def statements(who, command):
        request = Request(command, room.login(who), "1", over_socket=True)
        with CaptureQueriesContext(connection) as captured:
            assert room.commit(request) == [None]
        return sum("SAVEPOINT" not in query["sql"] for query in captured)

    few = {"sqlite": 6, "postgresql": 2}[connection.vendor]
    assert statements("Ann", room.start().connect("Cy").an_answer()) == few
    assert statements("Cy", Join()) <= few + 3


NAMES = st.sampled_from(["Ann", "Bob", "Cy", "Host"])
KINDS = ["join", "answer", "answer", "leave", "drop", "connect", "kick", "unkick", "wait"]
CONTROLS = ["start", "advance", "pause", "resume", "restart", "snapshot", "other process"]


@settings(
    max_examples=12,
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)
@given(st.lists(st.tuples(st.sampled_from(KINDS + CONTROLS), NAMES), min_size=30, max_size=40))
def test_processes_that_take_turns_to_write_agree_with_one_that_loads_afresh(open_bench, plan):
    with transaction.atomic():
        room = open_bench("Ann", "Bob", "Cy", preset="countdown", questions=2, seconds=5).start()
        other = Replica()
        for kind, who in plan:
            turn = room.game["turn"]
            own = {"join": Join(), "leave": Leave(), "answer": Answer(turn, 0)}
            hosts = {
                "kick": Kick(room.player(who)),
                "unkick": Unkick(room.player(who)),
                "start": Start(),
                "advance": Advance(turn),
                "pause": Pause(),
                "resume": Resume(),
                "restart": Restart(),
            }
            if kind in own:
                room.send(who, own[kind])
            elif kind in hosts:
                room.send("Host", hosts[kind])
            elif kind in ("drop", "connect"):
                room.connect(who, open=kind == "connect")
            elif kind == "wait":
                room.wait(6)
            elif kind == "snapshot":
                room.replica.take_snapshot()
            else:
                room.replica, other = other, room.replica
            assert room.game["turn"] >= turn
        assert room.frame(replica=other) == room.frame()
        assert room.replica.state.players == {each.pk for each in room.replica.roster.playing}
        room.assert_a_fresh_process_agrees()
        transaction.set_rollback(True)

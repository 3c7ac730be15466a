"""The queue and the worker's jobs. Their threads need real commits."""

import asyncio
import dataclasses
from uuid import uuid4

import pytest
from django.db import OperationalError

from accounts import admin, guests, sql
from accounts.models import User
from games.contract import GAMES, Refusal, Wake
from games.rooms.commands import Join, Kick, Leave, Look, Request
from games.rooms.engine import queue
from games.rooms.engine.replica import Replica
from games.rooms.models import AccountChange, Snapshot
from games.trivia.rules.commands import Answer
from games.worker import housekeeping
from games.worker.timers import Timers

from .bench import log_in

pytestmark = pytest.mark.django_db(transaction=True)


def together(room, *requests):
    """Queue all in one batch, and return the code of each one's refusal, or None."""

    async def ask(request):
        try:
            await queue.ask(room.code, request, lambda replica: None)
        except Refusal as refusal:
            return refusal.code

    async def ask_all():
        return await asyncio.gather(*map(ask, requests))

    return asyncio.run(ask_all())


def fire_timers():
    async def step():
        pause = await Timers().step()
        await queue.drain()
        return pause

    return asyncio.run(step())


@pytest.fixture
def rules_fail(monkeypatch):
    def when(fails):
        trivia = GAMES["trivia"]

        def decide(state, command, context):
            if fails(command, context):
                raise ZeroDivisionError
            return trivia.decide(state, command, context)

        monkeypatch.setitem(GAMES, "trivia", dataclasses.replace(trivia, decide=decide))

    return when


def user(room, who):
    return User.objects.get(pk=room.login(who).user_id)


def test_the_worker_sleeps_until_the_next_timer_and_then_fires_it(room):
    room.start().advance().wait(ms=2900)
    assert (fire_timers(), room.phase) == (0.1, "reveal")
    room.clock.now += 100
    assert (fire_timers(), room.phase) == (0.25, "question")


def test_only_the_offender_of_a_failing_batch_is_refused(room, rules_fail, caplog):
    bob = room.start().player("Bob")
    rules_fail(lambda command, context: isinstance(command, Answer) and context.player == bob)
    answers = [room.request(who, room.an_answer(), "1") for who in ("Ann", "Bob")]
    assert together(room, *answers) == [None, "server_error"]
    assert room.scores == {"Ann": 100, "Bob": 0}
    assert f"room {room.code}" in caplog.text


def test_a_room_whose_timer_raises_is_set_aside_and_the_others_go_on(open_bench, rules_fail):
    bad, good = (open_bench("Ann").start().advance() for _ in range(2))
    bad_id = bad.row.pk
    rules_fail(lambda command, context: command == Wake() and context.services.room_id == bad_id)
    good.clock.now += 3000
    fire_timers()
    assert (bad.frame()["room"]["broken"], bad.row.wake_ms) == (True, None)
    assert good.phase == "question"


def test_a_failed_commit_is_retryable_and_leaves_no_trace_on_any_screen(room, monkeypatch):
    def fail(writes):
        raise OperationalError

    answer = room.start().request("Ann", room.an_answer(), "1")

    async def answer_then_look():
        with monkeypatch.context() as patch:
            patch.setattr(sql, "write", fail)
            with pytest.raises(Refusal, match="retry"):
                await queue.ask(room.code, answer, lambda replica: None)
        return await queue.ask(
            room.code, Request(Look()), lambda seen: seen.views.public().answered
        )

    assert asyncio.run(answer_then_look()) == 0
    assert together(room, answer) == [None]


def test_players_of_a_dead_process_go_away(room):
    room.process = uuid4()
    room.wait(6)
    housekeeping.lapse_dead_processes()
    assert room.wait(5).away == ["Ann", "Bob"]


def test_players_of_a_live_process_stay(room):
    room.wait(6)
    housekeeping.lapse_dead_processes()
    assert room.wait(5).away == []


def test_a_kick_from_a_standing_room_lapses_after_an_hour(open_bench):
    room = open_bench("Ann", standing="classic")
    room.do("Staff", Kick(room.player("Ann"))).wait(3599)
    housekeeping.lift_lapsed_kicks()
    assert room.send("Ann", Join()) == "kicked"
    room.wait(1)
    housekeeping.lift_lapsed_kicks()
    assert room.send("Ann", Join()) is None


def test_a_room_that_nobody_has_used_for_a_day_closes(open_bench):
    abandoned, watched = open_bench().drop("Host"), open_bench()
    abandoned.wait(86_000)
    housekeeping.close_abandoned_rooms()
    assert abandoned.row.closed_at is None
    abandoned.wait(600)
    housekeeping.close_abandoned_rooms()
    assert [bool(each.row.closed_at) for each in (abandoned, watched)] == [True, False]


def test_after_a_week_with_the_site_off_players_have_an_hour_to_come_back(open_bench):
    room = open_bench().drop("Host").wait(70)
    room.clock.now += 7 * 86_400_000
    housekeeping.close_abandoned_rooms()
    room.outage(0).wait(3_599)
    housekeeping.close_abandoned_rooms()
    assert room.row.closed_at is None
    room.wait(1)
    housekeeping.close_abandoned_rooms()
    assert room.row.closed_at


def test_a_broken_standing_room_makes_way_for_a_new_one(open_bench):
    room = open_bench("Ann", standing="classic")
    Snapshot.objects.update(state="{")
    room.replica = Replica()
    assert room.send("Bob", Join()) == "room_broken"
    housekeeping.replace_broken_hostless_rooms()
    assert open_bench("Bob", standing="classic").phase == "question"


class TestAccountChanges:
    def test_a_banned_player_is_refused_at_once_and_then_unseated(self, room):
        admin.ban(user(room, "Ann"))
        assert room.start().send("Ann", room.an_answer()) == "banned"
        housekeeping.follow_account_changes()
        assert (list(room.scores), AccountChange.objects.count()) == (["Bob"], 0)

    def test_a_guest_who_registers_keeps_the_seat_and_is_a_guest_no_more(self, room):
        ann = user(room.start().answer("Ann"), "Ann")
        ann.is_guest, ann.username = False, "Ann"
        ann.save()
        housekeeping.follow_account_changes()
        assert [(row["score"], row["guest"]) for row in room.game["board"]] == [(100, 0), (0, 1)]

    def test_a_guest_who_logs_in_takes_seat_and_room_along(self, room):
        room.join("Host").start().answer("Host").people["Hal"] = log_in("Hal", guest=False)
        guests.merge(user(room, "Host"), user(room, "Hal"))
        housekeeping.follow_account_changes()
        frame = room.frame("Hal", Replica())
        assert (frame["you"]["score"], frame["can_control"]) == (100, True)

    def test_where_both_have_a_seat_the_accounts_stands(self, room):
        room.people["Hal"] = log_in("Hal", guest=False)
        guests.merge(user(room.join("Hal"), "Ann"), user(room, "Hal"))
        housekeeping.follow_account_changes()
        assert list(room.scores) == ["Bob", "Hal"]

    def test_logging_in_does_not_shake_off_a_kick(self, room):
        room.people["Hal"] = log_in("Hal", guest=False)
        room.join("Hal").do("Hal", Leave()).do("Host", Kick(room.player("Ann")))
        guests.merge(user(room, "Ann"), user(room, "Hal"))
        housekeeping.follow_account_changes()
        assert room.send("Hal", Join()) == "kicked"

"""A host's deleting a report, and what goes by itself under `TRIVIASITE_KEEP_DAYS`."""

from datetime import timedelta

import pytest
from django.apps import apps
from django.utils import timezone

from accounts.models import User
from games.assignments.models import Assignment, Attempt
from games.chat.commands import ReportMessage
from games.chat.models import Message, Report
from games.chips import audit, ledger
from games.contract import GAMES, Start
from games.poker.rules.commands import Fold, Sit
from games.rooms.commands import Close
from games.rooms.deletion import delete_unwanted_rooms
from games.rooms.engine import clock
from games.rooms.engine.replica import Replica
from games.rooms.models import Room
from games.rooms.opening import open_room
from games.rounds import deletion
from games.rounds.models import Answer, Round
from games.sos.rules.commands import Resign
from games.worker.retention import expire
from stats import recount
from stats.groups.members import create_group
from tests.chat.support import ChatBench
from tests.groups.support import Caller
from tests.quizzes.own.support import EVERY_KIND
from tests.rooms.bench import log_in

from .support import play_round, totals, user_of

pytestmark = pytest.mark.django_db(transaction=True)

DAY = 86_400


@pytest.fixture
def played(fake_clock):
    fake_clock.now = int(timezone.now().timestamp() * 1000)
    room = ChatBench(fake_clock, "Ann", "Bob", "Cy")
    room.switch(enabled=True)
    room.say("Ann", "hello")
    return play_round(room, Ann=3, Bob=2, Cy=1)


def move_on(bench, game, settings, **options):
    bench.code = open_room(bench.login("Host"), GAMES[game], settings, **options).code
    bench.replica = Replica()
    return bench.connect("Host")


def stored():
    """The tables with anything about people or play."""
    about_people = ("accounts", "rooms", "rounds", "chat", "poker", "sos", "assignments", "stats")
    models = (each for each in apps.get_models() if each._meta.app_label in about_people)
    of_the_site = {"Heartbeat", "Uptime", "Receipt", "Ladder"}
    return {each.__name__ for each in models if each.objects.exists()} - of_the_site


@pytest.mark.parametrize("by", ["page", "api"])
def test_a_host_deletes_a_report_and_the_totals_follow(played, by, monkeypatch):
    monkeypatch.setattr(deletion, "USERS_AT_ONCE", 2)
    gone = played.code
    play_round(move_on(played, "trivia", {}, public=True).join("Ann").join("Bob"), Ann=1, Bob=2)

    def delete(who):
        caller = Caller(user_of(played, who))
        if by == "page":
            return caller.post(f"/r/{gone}/report/delete").status_code
        return caller.delete(f"/api/v1/rooms/{gone}/report").status_code

    assert (delete("Ann"), Round.objects.count()) == (403, 2)
    assert [delete("Host"), delete("Host")] == [302 if by == "page" else 204, 404]
    assert {name: line[:2] for name, line in totals().items()} == {"Ann": (1, 0), "Bob": (1, 1)}
    assert list(Room.objects.all()) == [played.row]
    assert Answer.objects.count() == Answer.objects.filter(question__round__room=played.row).count()
    assert list(recount.faults()) == []


def test_a_host_cannot_delete_what_was_reported_to_staff(played, admin_client):
    played.chat("Bob", ReportMessage(played.say("Ann", "rude")))
    Caller(user_of(played, "Host")).post(f"/r/{played.code}/report/delete")
    assert (Round.objects.count(), Message.objects.count(), played.row.members.count()) == (0, 0, 0)
    assert "rude" in admin_client.get(f"/admin/chat/report/{Report.objects.get().pk}/change/").text
    assert admin_client.get(f"/r/{played.code}/report").status_code == 200
    Report.objects.all().delete()
    delete_unwanted_rooms()
    assert not Room.objects.exists()


def test_a_deletion_that_dies_half_way_is_finished_by_the_worker(played, monkeypatch):
    monkeypatch.setattr("games.rooms.deletion.forget_in_history", None)
    with pytest.raises(TypeError):
        Caller(user_of(played, "Host")).post(f"/r/{played.code}/report/delete")
    monkeypatch.undo()
    delete_unwanted_rooms()
    assert stored() == {"User"}


def test_a_host_cannot_delete_their_own_ranked_loss_or_the_marks_of_a_former_class(played):
    play_round(played.join("Host"), Host=0, Ann=5)
    host = Caller(user_of(played, "Host"))
    assert "for the rankings" in host.delete(f"/api/v1/rooms/{played.code}/report").text
    Round.objects.update(group=create_group(User.objects.create_user("Other"), "7B", []))
    assert "no longer lead" in host.delete(f"/api/v1/rooms/{played.code}/report").text


def test_deleting_a_table_in_the_middle_of_a_hand_folds_it(played):
    played.people |= {name: log_in(name, guest=False) for name in ("Host", "Di")}
    move_on(played, "poker", {"min_players": 2}).connect("Di")
    played.do("Host", Sit(0, 1_000)).do("Di", Sit(1, 1_000)).do("Host", Start())
    Caller(user_of(played, "Host")).delete(f"/api/v1/rooms/{played.code}/report")
    assert [ledger.balance(played.login(who).user_id) for who in ("Host", "Di")] == [9_975, 10_025]


def test_nothing_goes_by_default_or_before_its_time(played, settings):
    played.do("Host", Close())
    before = stored()
    for settings.KEEP_DAYS, days in ((30, 29), (None, 10_000)):
        played.clock.now += days * DAY * 1000
        expire()
        assert stored() == before >= {"Room", "Answer", "Total"}


def test_in_time_only_accounts_are_left_and_the_ledger_adds_up(played, settings):
    played.do("Host", Close())
    move_on(played, "sos", {}).join("Ann").join("Bob").do("Ann", Resign()).do("Host", Close())
    played.people |= {name: log_in(name, guest=False) for name in ("Host", "Di")}
    move_on(played, "poker", {"min_players": 2}).connect("Di")
    played.do("Host", Sit(0, 1_000)).do("Di", Sit(1, 1_000)).do("Host", Start())
    played.commit(*(played.request(who, Fold(played.game["turn"])) for who in ("Host", "Di")))
    played.do("Host", Close())
    accounts = [played.login(who).user_id for who in ("Host", "Di")]
    balances = [*map(ledger.balance, accounts)]
    assert balances[0] != balances[1]

    settings.KEEP_DAYS, played.clock.now = 30, played.clock.now + 31 * DAY * 1000
    expire()

    assert stored() == {"User"}
    assert sorted(User.objects.values_list("pk", flat=True)) == accounts
    assert ([*map(ledger.balance, accounts)], list(audit.faults())) == (balances, [])
    assert "at a deleted table" in Caller(user_of(played, "Di")).get("/chips/").text


def test_an_open_room_loses_its_old_rounds_and_plays_on(played, settings):
    settings.KEEP_DAYS = 30
    play_round(played.wait(31 * DAY), Ann=0, Bob=1)
    expire()
    assert {name: line[:2] for name, line in totals().items()} == {"Ann": (1, 0), "Bob": (1, 1)}
    play_round(played, Cy=1, Ann=0)
    assert (Round.objects.count(), list(recount.faults())) == (2, [])


def test_old_homework_goes_but_the_class_and_work_that_is_still_due_stay(played, settings):
    teacher = Caller(User.objects.create_user("Teacher"))
    group = create_group(teacher.user, "7B", ["Eli"])
    due = int((clock.wall() + timedelta(days=60)).timestamp() * 1000)
    codes = [teacher.set(EVERY_KIND[0], group=group, **terms) for terms in ({}, {"due": due})]
    for code in codes:
        Caller(group.memberships.get().user).do(code, EVERY_KIND[0].choices[0])

    settings.KEEP_DAYS, played.clock.now = 30, played.clock.now + 31 * DAY * 1000
    expire()

    assert (Assignment.objects.get().code, Attempt.objects.count()) == (codes[1], 1)
    assert Answer.objects.count() == 1
    assert group.memberships.get().user.pass_key

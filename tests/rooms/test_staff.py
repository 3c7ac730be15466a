"""Staff may do in a room what admin would let them, and it goes into admin's history."""

from importlib import import_module

import pytest
from django.apps import apps
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Permission
from django.db import connection
from msgspec.structs import replace

from accounts import personal_data
from accounts.logins import Login
from accounts.models import User
from games.chat.commands import ConfigureChat
from games.contract import Refusal
from games.rooms import permissions
from games.rooms.commands import Close, Kick, Lock, Pause
from tests.chat.support import ChatBench
from tests.stats.support import seat_account, tell_rooms, user_of

from .bench import log_in


@pytest.fixture
def room(db, fake_clock):
    return ChatBench(fake_clock, "Ann", "Bob")


def employ(room, *codenames, is_staff=True):
    login = log_in("Clerk", guest=False)
    User.objects.filter(pk=login.user_id).update(is_staff=is_staff)
    user = User.objects.get(pk=login.user_id)
    user.user_permissions.set(Permission.objects.filter(codename__in=codenames))
    room.people["Clerk"] = Login.of(user, login.session_key)
    return user


def over_a_socket(room, who, command):
    return room.commit(replace(room.request(who, command), over_socket=True))[0]


def history():
    return [
        (each.user.name, each.object_repr, each.change_message)
        for each in LogEntry.objects.order_by("pk")
    ]


@pytest.mark.parametrize(
    ("codenames", "allowed"),
    [
        ((), set()),
        (("view_room",), {"report", "metrics"}),
        (("change_room",), {"report", "metrics", "control"}),
        (("change_member",), {"kick"}),
        (("change_message",), {"chat"}),
    ],
)
def test_each_thing_needs_the_permission_that_admin_needs(room, client, codenames, allowed):
    client.force_login(employ(room, *codenames))
    try:
        permissions.check_may_control(room.replica, room.login("Clerk"), ConfigureChat())
    except Refusal:
        moderates = False
    else:
        moderates = True
    outcomes = {
        "report": client.get(f"/r/{room.code}/report").status_code == 200,
        "metrics": client.get("/metrics").status_code == 200,
        "control": room.send("Clerk", Pause()) is None,
        "kick": room.send("Clerk", Kick(room.player("Ann"))) is None,
        "chat": moderates,
    }
    assert {name for name, worked in outcomes.items() if worked} == allowed
    assert room.frame("Clerk")["can_control"] is ("control" in allowed)


def test_a_permission_is_nothing_without_being_staff(room):
    employ(room, "change_room", is_staff=False)
    assert room.send("Clerk", Close()) == "forbidden"


def test_taking_a_permission_away_ends_the_login_that_had_it(room):
    employ(room, "change_room").user_permissions.clear()
    assert room.send("Clerk", Pause()) == "login_ended"


def test_what_staff_do_in_a_room_is_in_admins_history_and_what_the_host_does_is_not(room):
    for who, command in [
        ("Host", Pause()),
        ("Staff", Lock(True)),
        ("Staff", Kick(room.player("Ann"))),
    ]:
        assert over_a_socket(room, who, command) is None
    room.chat("Staff", ConfigureChat(enabled=False))
    room.chat("Host", ConfigureChat(enabled=True))
    assert history() == [
        ("Staff", room.code, "Sent “lock” from outside admin."),
        ("Staff", "Ann", "Sent “kick” from outside admin."),
        ("Staff", room.code, "Sent “configure_chat” from outside admin."),
    ]


@pytest.mark.parametrize("before_the_upgrade", [False, True])
def test_admins_history_forgets_a_deleted_accounts_name(room, admin_client, before_the_upgrade):
    ada = seat_account(room, "Ada")
    for name in ("Ada", "Bob"):
        over_a_socket(room, "Staff", Kick(room.player(name)))
    for user in (ada, user_of(room, "Bob")):
        admin_client.post("/admin/accounts/user/", {"action": "ban", "_selected_action": user.pk})
    stored = list(LogEntry.objects.all())
    personal_data.delete_account(ada)
    tell_rooms(room)
    if before_the_upgrade:
        LogEntry.objects.bulk_update(stored, ["object_repr"])
        migration = import_module("games.rooms.migrations.0002_forget_deleted_names")
        migration.forget_deleted_names(apps, connection.schema_editor())
    assert [name for _who, name, _what in history()] == ["Deleted player", "Bob"] * 2

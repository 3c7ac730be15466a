import pytest
from django.contrib.sessions.models import Session

from accounts.models import User
from games.chat import reading
from games.chat.commands import RemoveMessage, ReportMessage, Say
from games.rooms.commands import Claim, Close, Configure, HandOver, Kick, Leave, Lock

EVERYONE = ("Ann", "Bob", "Cat", "Host", "Staff", "Watcher")


def test_a_message_carries_its_senders_seat_name_and_role(room):
    bob = room.reader("Bob")
    for who in ("Ann", "Host", "Staff", "Watcher"):
        room.say(who, " hi ")
    assert [(m["from"], m["name"], m["role"], m["to"], m["text"]) for m in bob.messages] == [
        (room.player("Ann"), "Ann", "player", None, "hi"),
        (room.player("Host"), "Host", "host", None, "hi"),
        (None, "Staff", "staff", None, "hi"),
        (None, "Watcher", "watcher", None, "hi"),
    ]
    assert room.reader("Bob").messages == bob.messages
    assert bob.messages[0]["at"] == room.clock.now


def test_a_private_message_and_its_removal_reach_two_people_live_and_in_history(room):
    live = {who: room.reader(who) for who in EVERYONE}
    secret = room.say("Ann", "psst", to="Bob")
    for screens in (live, {who: room.reader(who) for who in EVERYONE}):
        assert [who for who in EVERYONE if screens[who].texts] == ["Ann", "Bob"]
    for who, command in (("Host", RemoveMessage), ("Staff", RemoveMessage), ("Cat", ReportMessage)):
        assert "no such message" in room.refusal(who, command(secret))

    room.chat("Bob", RemoveMessage(secret))
    assert [screen.texts for screen in live.values()] == [[]] * len(EVERYONE)
    assert [who for who in EVERYONE if len(live[who].frames) > 1] == ["Ann", "Bob"]


def test_someone_handed_a_seat_gets_none_of_its_old_private_messages(room):
    room.say("Ann", "for Bob", to="Bob")
    room.say("Bob", "from Bob", to="Ann")
    seat = room.player("Bob")
    room.drop("Bob").wait(6).connect("Eve").do("Eve", Claim("Bob"))
    room.do("Host", HandOver(room.player("Eve")))
    room.chat("Ann", Say("for the seat", seat))
    assert room.reader("Eve").texts == ["for the seat"]
    assert room.reader("Bob").texts == ["for Bob", "from Bob"]


def test_a_private_message_needs_someone_else_who_is_in_this_game(room, open_chat):
    stranger = open_chat("Zed").player("Zed")
    room.do("Cat", Leave())
    for to in (stranger, room.player("Cat"), room.player("Ann"), 2**53):
        assert room.refusal("Ann", Say("hi", to)).startswith("invalid")
    assert "Join the game" in room.refusal("Watcher", Say("hi", room.player("Ann")))
    room.say("Ann", "sir?", to="Host")
    room.switch(private=False)
    assert "switched off" in room.refusal("Ann", Say("hi", room.player("Bob")))


def test_history_is_the_latest_and_public_talk_does_not_push_out_private(room, monkeypatch):
    monkeypatch.setattr(reading, "MOST_HISTORY", 10)
    room.say("Ann", "psst", to="Bob")
    for number in range(12):
        room.say("Cat", str(number))
    assert room.reader("Bob").texts == ["psst", *map(str, range(2, 12))]


def test_an_id_sent_again_changes_nothing_and_cannot_name_another_command(room):
    assert [room.refusal("Ann", Say("hi"), "a") for _ in range(2)] == [None, None]
    assert room.refusal("Ann", Say("ho"), "a").startswith("id_reused")
    assert room.send("Ann", Leave(), "a") == "id_reused"
    room.switch(enabled=False)
    assert room.refusal("Ann", Say("hi"), "a") is None
    assert room.reader("Bob").texts == ["hi"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [("x" * 501, "at most 500"), (" \u200b", "Type a message"), ("a\x00", "control characters")],
)
def test_bad_text_is_refused_with_its_cause(room, text, cause):
    assert cause in room.refusal("Ann", Say(text))
    room.say("Ann", "🎉" * 500)


def test_the_kicked_the_banned_and_the_logged_out_cannot_write(room):
    room.do("Host", Kick(room.player("Ann")))
    User.objects.filter(pk=room.login("Bob").user_id).update(is_active=False)
    Session.objects.filter(pk=room.login("Cat").session_key).delete()
    room.do("Host", Lock(True))
    codes = [room.refusal(who, Say("hi")).split(":")[0] for who in ("Ann", "Bob", "Cat", "Dan")]
    assert codes == ["kicked", "banned", "login_ended", "forbidden"]
    room.do("Host", Close())
    assert room.refusal("Host", Say("hi")).startswith("room_closed")


def test_a_watcher_cannot_pose_as_a_player_or_get_round_the_door(room, open_chat):
    assert "Join the game" in room.refusal("ANN", Say("I give up"))
    room.switch(nicknames=True)
    assert "Join the game" in room.refusal("Dan", Say("hi"))
    assert "login_required" in open_chat(accounts_only=True).refusal("Dan", Say("hi"))


def test_chat_follows_the_variant_until_the_host_chooses(open_chat):
    room = open_chat("Ann", preset="hosted")
    ann = room.reader("Ann")
    assert room.refusal("Ann", Say("hi")) == "forbidden: Chat is switched off here."
    assert not ann.status.enabled
    room.do("Host", Configure({"preset": "race"}))
    assert ann.status.enabled
    room.switch(enabled=True)
    room.do("Host", Configure({"preset": "hosted"})).say("Ann", "hi")
    assert ann.texts == ["hi"]

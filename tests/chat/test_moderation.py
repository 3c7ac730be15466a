from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts import guests, personal_data
from accounts.models import User
from games.chat import commit, nicknames, retention
from games.chat.commands import (
    BlockPerson,
    ConfigureChat,
    MutePerson,
    RemoveMessage,
    ReportMessage,
    Say,
    Unblock,
    Unmute,
)
from games.chat.models import Message, Report, WordList
from games.chat.word_filter import WordFilter
from games.contract import Refusal
from games.rooms.commands import Claim, Join, Lock
from tests.accounts.support import data_of

MARKUP = "<i>x</i>"


def user(room, who):
    return User.objects.get(pk=room.login(who).user_id)


def test_a_mute_is_logged_told_only_to_those_concerned_and_undone(room, caplog):
    host, ann, bob = map(room.reader, ("Host", "Ann", "Bob"))
    room.chat("Host", MutePerson(player=room.player("Ann")))
    room.chat("Host", MutePerson(message=room.say("Watcher", "spam")))
    assert f"room {room.code}: MutePerson(player={room.player('Ann')}" in caplog.text
    for who, to in (("Ann", None), ("Ann", room.player("Bob")), ("Watcher", None)):
        assert room.refusal(who, Say("hi", to)) == "forbidden: You have been muted here."
    assert (ann.status.muted, bob.status.muted, bob.status.mutes) == (True, False, [])
    assert [entry.name for entry in host.status.mutes] == ["Ann", "Watcher"]
    room.chat("Host", Unmute(host.status.mutes[0].entry))
    room.say("Ann", "sorry")


def test_a_control_resent_by_someone_no_longer_in_control_is_acknowledged_again(room):
    removal = RemoveMessage(room.say("Bob", "spam"))
    assert room.refusal("Ann", removal, id="first") is None
    resent = room.request("Ann", removal, "first")
    new = room.request("Ann", RemoveMessage(room.say("Bob", "sorry")), "second")
    denials = dict.fromkeys((resent, new), Refusal("forbidden", "host_only"))
    assert commit.commit(room.code, [resent, new], denials) == {new: denials[new]}
    assert room.reader("Cat").texts == ["sorry"]


def test_only_staff_mute_the_host_or_undo_a_mute_by_staff(room):
    assert "Only staff" in room.refusal("Ann", MutePerson(player=room.player("Host")))
    assert "Only staff" in room.refusal("Host", MutePerson(message=room.say("Staff", "hi")))
    room.chat("Staff", MutePerson(player=room.player("Host")))
    assert "Only staff" in room.refusal("Host", Unmute(room.reader("Host").status.mutes[0].entry))


def test_a_mute_by_staff_outranks_an_earlier_one_by_the_host(room):
    for who in ("Host", "Staff"):
        room.chat(who, MutePerson(player=room.player("Ann")))
    assert "Only staff" in room.refusal("Host", Unmute(room.reader("Host").status.mutes[0].entry))


def test_a_deputy_cannot_lift_the_hosts_mute(room):
    room.chat("Host", MutePerson(player=room.player("Ann")))
    room.chat("Ann", Unmute(room.reader("Host").status.mutes[0].entry))
    assert room.reader("Ann").status.muted


def test_a_control_holds_for_the_rest_of_its_batch(room):
    steps = [("Host", MutePerson(player=room.player("Ann"))), ("Ann", Say("a")), ("Bob", Say("b"))]
    steps += [("Host", ConfigureChat(enabled=False)), ("Bob", Say("c"))]
    commit.commit(room.code, [room.request(*step) for step in steps])
    assert room.reader("Cat").texts == ["b"]


def test_a_block_hides_old_and_new_messages_in_every_room_and_stops_private_ones(room, open_chat):
    bob, cat = room.reader("Bob"), room.reader("Cat")
    first = room.say("Ann", "one")
    assert bob.texts == ["one"]
    room.chat("Bob", BlockPerson(message=first))
    room.say("Ann", "two")
    assert (bob.texts, room.reader("Bob").texts, cat.texts) == ([], [], ["one", "two"])
    assert "no private messages" in room.refusal("Ann", Say("hi", room.player("Bob")))
    elsewhere = open_chat()
    elsewhere.people |= {who: room.login(who) for who in ("Ann", "Bob")}
    elsewhere.say("Ann", "here too")
    assert elsewhere.reader("Bob").texts == []

    room.chat("Ann", Unblock(bob.status.blocks[0].entry))
    room.chat("Bob", Unblock(bob.status.blocks[0].entry))
    room.say("Ann", "three", to="Bob")
    assert bob.texts == ["three"]


def test_staff_see_a_private_message_only_in_its_report_and_as_text(room, admin_client):
    room.join(MARKUP).say(MARKUP, f"public {MARKUP}")
    secret, unreported = (room.say(MARKUP, f"{t} {MARKUP}", to="Bob") for t in ("rude", "kind"))
    for _ in range(2):
        room.chat("Bob", ReportMessage(secret, f"why {MARKUP}"))
    report, bob = Report.objects.get(), room.reader("Bob")

    def page(path):
        html = admin_client.get(f"/admin/chat/{path}", follow=True).text
        assert MARKUP not in html
        return [word for word in ("public", "rude", "kind", "why") if f"{word} &lt;i&gt;" in html]

    assert page("message/") == page("message/?q=x") == ["public"]
    assert page(f"message/{unreported}/change/") == []
    for action in ("remove", "ban"):
        admin_client.post("/admin/chat/report/", {"action": action, "_selected_action": report.pk})
    assert page("report/") == page(f"report/{report.pk}/change/") == ["rude", "why"]
    assert bob.texts == [f"public {MARKUP}", f"kind {MARKUP}"]
    assert not user(room, MARKUP).is_active


def test_a_deleted_message_leaves_screens_history_and_the_database(room):
    message, bob = room.say("Ann", "oops"), room.reader("Bob")
    room.chat("Host", RemoveMessage(message))
    assert bob.texts == room.reader("Cat").texts == []
    assert bob.frames[-1] == {"type": "chat_removed", "id": message}
    assert Message.objects.get().text == ""


@pytest.mark.parametrize(
    ("text", "found"),
    [
        *((text, None) for text in ("Scunthorpe", "darned", "a rotten big egg", "")),
        *((text, "darn") for text in ("DARN!", "ｄａｒｎ", "da\u200brn", "dárn", "mr_darn99")),
        ("you Rotten, egg", "rotten egg"),
    ],
)
def test_the_filter_matches_whole_folded_words(text, found):
    assert WordFilter("cunt\n\n darn \nrotten egg\n!!").find(text) == found


def test_the_filter_is_optional_covers_names_and_is_edited_by_staff(room, admin_client):
    room.say("Ann", "bollocks")
    room.switch(word_filter=True)
    assert "does not allow “bollocks”" in room.refusal("Ann", Say("Bollocks!"))
    assert room.send("Dan", Join("Mr Bollocks")) == "invalid"
    admin_client.post(admin_client.get("/admin/chat/wordlist/").url, {"words": "cat"})
    assert WordList.objects.get().words == "cat"
    room.do("Dan", Join("Scatter")).say("Dan", "bollocks")
    assert "that name" in room.refusal("Cat", Say("hi"))


def test_given_nicknames_never_run_out_and_spare_the_host(room, monkeypatch):
    monkeypatch.setattr(nicknames, "nicknames_in", lambda language: ["Brave Otter"])
    room.switch(nicknames=True)
    for who in ("Dan", "Eve", "Fay", "Host"):
        room.do(who, Join(who))
    given = set(room.scores) - {"Ann", "Bob", "Cat", "Host"}
    assert len(given) == 3
    assert all(name.startswith("Brave Otter") for name in given)


def test_a_guest_who_logs_in_keeps_conversations_and_escapes_no_mute_or_block(room):
    room.say("Bob", "psst", to="Ann")
    room.chat("Host", MutePerson(player=room.player("Ann")))
    room.chat("Cat", BlockPerson(message=room.say("Bob", "hi")))
    guests.merge(user(room, "Ann"), user(room, "Anna"))
    guests.merge(user(room, "Bob"), user(room, "Rob"))
    room.say("Rob", "hi again")
    assert room.reader("Anna").texts == ["psst", "hi", "hi again"]
    assert "muted" in room.refusal("Anna", Say("hi"))
    assert room.reader("Cat").texts == []


def test_a_download_has_ones_own_messages_and_deletion_takes_them_off_screens(
    room, django_capture_on_commit_callbacks
):
    room.chat("Bob", ReportMessage(room.say("Ann", "mine")))
    room.say("Bob", "for Ann", to="Ann")
    room.say("Bob", "for Cat", to="Cat")
    bob = room.reader("Bob")
    messages = data_of(user(room, "Ann"))["messages"]
    assert [message["text"] for message in messages] == ["mine", "for Ann"]
    with django_capture_on_commit_callbacks(execute=True):
        personal_data.delete_account(user(room, "Ann"))
    assert bob.texts == ["for Ann", "for Cat"]
    assert [m["to_name"] for m in room.reader("Bob").messages] == ["Deleted player", "Cat"]
    assert Report.objects.values_list("name", "text").get() == ("Deleted player", "mine")


def test_old_messages_are_pruned_and_an_open_report_is_not(room):
    room.chat("Bob", ReportMessage(room.say("Ann", "old")))
    room.clock.now += timedelta(days=7, seconds=1) // timedelta(milliseconds=1)
    room.say("Ann", "new")
    retention.prune()
    assert (room.reader("Bob").texts, Report.objects.get().text) == (["new"], "old")


def act_in_admin(client, row, action, **fields):
    """As the buttons on the row's own page do."""
    changelist = f"/admin/chat/{row._meta.model_name}/"
    assert f'name="action" value="{action}"' in client.get(f"{changelist}{row.pk}/change/").text
    form = {"action": action, "_selected_action": row.pk, "return_to": row.pk, **fields}
    return client.post(changelist, form, follow=True)


@pytest.mark.parametrize("action", ["remove", "remove_all", "mute", "ban", "mark_handled"])
def test_an_action_on_a_reports_page_handles_every_report_of_the_message(
    room, admin_client, action
):
    rude = room.say("Ann", "rude")
    for who in ("Bob", "Cat"):
        room.chat(who, ReportMessage(rude))
    report = Report.objects.earliest("pk")
    assert "2 reports" in admin_client.get("/admin/chat/report/?handled=no").text
    page = act_in_admin(admin_client, report, action)
    assert page.request["PATH_INFO"] == f"/admin/chat/report/{report.pk}/change/"
    assert f'href="/r/{room.code}"' in page.text
    assert "0 reports" in admin_client.get("/admin/chat/report/?handled=no").text


@pytest.mark.parametrize(("action", "left"), [("ban", ["rude", "psst"]), ("ban_and_erase", [])])
def test_a_ban_shows_on_the_report_and_can_take_their_messages(room, admin_client, action, left):
    room.chat("Bob", ReportMessage(room.say("Ann", "rude")))
    room.say("Ann", "psst", to="Bob")
    screen = room.reader("Bob")
    page = act_in_admin(admin_client, Report.objects.get(), action).text
    assert "The sender is banned." in page
    assert screen.texts == left
    assert Report.objects.get().handled_at
    assert 'value="ban"' not in page


@pytest.mark.parametrize("path", ["/", "/admin/"])
def test_staff_are_shown_how_many_reports_are_open(room, admin_client, path):
    for text in ("rude", "ruder"):
        room.chat("Bob", ReportMessage(room.say("Ann", text)))
    page = admin_client.get(path).text
    assert "2 open chat reports" in page
    assert 'href="/admin/chat/report/?handled=no"' in page
    act_in_admin(admin_client, Report.objects.earliest("pk"), "mark_handled")
    assert "1 open chat report<" in admin_client.get(path).text
    act_in_admin(admin_client, Report.objects.latest("pk"), "mark_handled")
    assert "open chat report" not in admin_client.get(path).text


@pytest.mark.parametrize("is_staff", [False, True])
def test_reports_are_not_counted_for_someone_who_may_not_read_them(
    room, client, django_user_model, is_staff
):
    room.chat("Bob", ReportMessage(room.say("Ann", "rude")))
    client.force_login(django_user_model.objects.create_user("dee", is_staff=is_staff))
    with CaptureQueriesContext(connection) as queries:
        assert "open chat report" not in client.get("/").text
    asked = " ".join(query["sql"] for query in queries)
    assert "chat_report" not in asked
    assert ("auth_permission" in asked) == is_staff


@pytest.mark.django_db(transaction=True)
def test_staff_mute_kick_and_clear_up_after_a_sender_from_one_page(room, admin_client):
    room.chat("Bob", ReportMessage(room.say("Ann", "rude", to="Bob")))
    for who, text in (("Ann", "ruder"), ("Ann", "rudest"), ("Watcher", "calm down")):
        room.say(who, text)
    report, cat = Report.objects.get(), room.reader("Cat")
    act_in_admin(admin_client, report, "mute")
    assert "muted" in room.refusal("Ann", Say("more"))
    act_in_admin(admin_client, report, "remove_all")
    assert cat.texts == ["calm down"]
    act_in_admin(admin_client, report, "kick", reason="Be kind")
    assert room.refusal("Ann", Say("more")).endswith("Reason: Be kind")
    page = act_in_admin(admin_client, Message.objects.latest("pk"), "kick")
    assert "Mute or ban them instead" in page.text


def test_a_block_stops_private_messages_both_ways(room):
    room.chat("Bob", BlockPerson(player=room.player("Ann")))
    assert "no private messages" in room.refusal("Ann", Say("hi", room.player("Bob")))
    assert "You have blocked" in room.refusal("Bob", Say("hi", room.player("Ann")))


def test_in_a_locked_room_only_members_read(room):
    early = room.reader("Eve")
    room.do("Host", Lock(True)).drop("Cat").wait(5).do("Dan", Claim("Cat"))
    said = room.say("Ann", "just us")
    readers = {who: room.reader(who).texts for who in ("Bob", "Host", "Staff", "Eve", "Dan")}
    assert [who for who, texts in readers.items() if texts] == ["Bob", "Host", "Staff"]
    assert early.texts == []
    # A report's copy is in its reporter's own data.
    assert "no such message" in room.refusal("Eve", ReportMessage(said))

import pytest
from django.contrib.admin.models import LogEntry

from accounts.models import User
from games.quizzes.models import Question
from games.rooms.commands import Close, Join
from games.worker import housekeeping

pytestmark = pytest.mark.django_db(transaction=True)

ROOMS, PLAYERS = "/admin/rooms/room/", "/admin/rooms/member/"


@pytest.fixture
def act(admin_client):
    def act(page, action, id, **fields):
        form = {"action": action, "_selected_action": id, "index": 0, **fields}
        return admin_client.post(page, form, follow=True).text

    return act


def logged():
    return [(entry.object_repr, entry.change_message) for entry in LogEntry.objects.order_by("pk")]


def test_open_rooms_are_listed_with_their_players_as_text(open_bench, admin_client):
    room, closed = open_bench("<b>Ann</b>", "Bob"), open_bench().do("Host", Close())
    page = admin_client.get(ROOMS).text
    assert "2: &lt;b&gt;Ann&lt;/b&gt;, Bob" in page
    assert (room.code in page, closed.code in page) == (True, False)
    assert closed.code in admin_client.get(ROOMS + "?closed=yes").text


def test_no_page_shows_the_question_or_lets_a_row_be_saved(room, admin_client):
    text = room.start().game["question"]["text"]
    for page in (f"{ROOMS}{room.row.pk}/change/", f"{PLAYERS}{room.player('Ann')}/change/"):
        assert text not in admin_client.get(page).text
        assert admin_client.post(page, {"name": "Eve"}).status_code == 403


def test_staff_advance_restart_and_close_a_room_and_each_is_logged(room, act):
    room.start().answer("Ann")
    act(ROOMS, "advance", room.row.pk)
    act(ROOMS, "advance", room.row.pk)
    assert (room.game["question"]["number"], room.scores["Ann"]) == (2, 100)
    act(ROOMS, "restart", room.row.pk)
    assert (room.game["question"]["number"], room.scores["Ann"]) == (1, 0)
    act(ROOMS, "close", room.row.pk)
    assert room.row.closed_at is not None
    assert [done for _, done in logged()] == ["Advanced.", "Advanced.", "Restarted.", "Closed."]


def test_an_action_that_is_refused_says_why_and_is_not_logged(room, act):
    assert "The round has not started." in act(ROOMS, "advance", room.row.pk)
    assert logged() == []


def test_staff_kick_a_player_and_undo_it(room, act):
    act(PLAYERS, "kick", room.player("Ann"), reason="Spam")
    assert room.send("Ann", Join()) == "kicked"
    act(PLAYERS, "unkick", room.player("Ann"))
    assert room.send("Ann", Join()) is None
    assert logged()[0] == ("Ann", f"Kicked from {room.code}.")


def test_staff_ban_a_player_from_the_list_of_players(room, act):
    act(PLAYERS, "ban", room.player("Ann"))
    housekeeping.follow_account_changes()
    assert (list(room.scores), [done for _, done in logged()]) == (["Bob"], ["Banned."])


def test_staff_who_may_only_look_can_do_nothing(room, client):
    viewer = User.objects.create(username="viewer", is_staff=True)
    viewer.user_permissions.set(viewer.user_permissions.model.objects.filter(codename="view_room"))
    client.force_login(viewer)
    client.post(ROOMS, {"action": "close", "_selected_action": room.row.pk, "index": 0})
    assert (client.get(ROOMS).status_code, room.row.closed_at) == (200, None)


def test_retiring_a_question_takes_it_off_the_screens_that_show_it(room, act):
    text = room.start().game["question"]["text"]
    act("/admin/quizzes/question/", "retire", Question.objects.get(text=text).pk)
    assert room.game["question"]["text"] != text
    assert room.game["note"] == "question_changed"


def test_admin_shows_the_workers_heartbeat_and_warns_when_there_is_none(admin_client):
    assert "No worker is running" in admin_client.get("/admin/worker/worker/").text
    housekeeping.beat()
    page = admin_client.get("/admin/worker/worker/").text
    assert ("No worker is running" in page, "icon-yes" in page) == (False, True)

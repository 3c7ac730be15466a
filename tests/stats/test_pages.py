import pytest

from accounts import admin
from games.rooms.commands import Kick, Leave
from games.rooms.models import Room
from games.rounds.models import Round
from tests.rooms.bench import log_in

from .support import play_round, seat_account, standings, user_of

MARKUP = "<i>Cy</i>"
ESCAPED = "&lt;i&gt;Cy&lt;/i&gt;"


@pytest.fixture
def played(room):
    Room.objects.update(public=True)
    return play_round(room.join(MARKUP), Ann=3, **{MARKUP: 5})


def test_my_statistics_cover_every_game(client, played):
    assert client.get("/api/v1/me/stats").status_code == 401
    client.force_login(user_of(play_round(played, Ann=5), "Ann"))
    figures = {"played": 2, "wins": 1, "win_rate": 0.5, "average": 300, "best": 500, "total": 600}
    stats = client.get("/api/v1/me/stats").json()
    assert stats["trivia"] == figures | {"variants": {"classic": figures}}
    assert (stats["sos"]["played"], stats["sos"]["average"]) == (0, None)
    history = client.get("/api/v1/me/results").json()["results"]
    assert [(row["score"], row["round"]["ranked"]) for row in history] == [
        (500, False),
        (100, True),
    ]
    assert history[0]["round"]["finished_at"] == played.clock.now


@pytest.mark.parametrize("viewer", [None, "Host", "Bob", "Staff", "Ann"])
def test_only_those_who_played_see_the_questions_and_nobody_the_code(client, played, viewer):
    if viewer:
        client.force_login(user_of(played, viewer))
    page = client.get(f"/stats/rooms/{played.row.pk}/latest/", follow=True)
    data = client.get(f"/api/v1/stats/results/{Round.objects.get().pk}").json()
    assert [(row["name"], row["score"]) for row in data["standings"]] == [
        (MARKUP, 500),
        ("Ann", 100),
    ]
    assert played.code not in page.text
    shown = page.text.count("Your answer:"), page.text.count("Right answer:")
    assert shown == ((5, 2) if viewer == "Ann" else (0, 0))
    marks = data["questions"] and [row["right"] for row in data["questions"]]
    assert marks == ([True] * 3 + [False] * 2 if viewer == "Ann" else None)


def test_a_question_left_unanswered_is_listed_too(client, room):
    play_round(room.start().advance(), Ann=5)
    client.force_login(user_of(room, "Ann"))
    round = Round.objects.get()
    assert client.get(round.get_absolute_url()).text.count("You did not answer") == 1
    assert client.get(f"/api/v1/stats/results/{round.pk}").json()["questions"][0]["answer"] is None


def test_a_profile_has_totals_a_chart_in_words_accuracy_and_history(client, played):
    ann = user_of(play_round(played, Ann=0), "Ann")
    page = client.get(f"/stats/players/{ann.pk}/", {"chart": "no/such"}).text
    assert "the last 2 games scored from −500 to 100, and the latest −500" in page
    assert all(round.get_absolute_url() in page for round in Round.objects.all())
    accuracy = client.get(f"/api/v1/stats/players/{ann.pk}").json()["accuracy"]
    assert [sum(row[key] for row in accuracy) for key in ("right", "answered")] == [3, 10]


def test_others_find_no_profile_of_the_banned_or_of_those_who_never_played(client, played):
    ann, bob = user_of(played, "Ann"), user_of(played, "Bob")
    admin.ban(ann)
    for id in (ann.pk, bob.pk, 10**30):
        assert client.get(f"/stats/players/{id}/").status_code == 404
        assert client.get(f"/api/v1/stats/players/{id}/results").status_code == 404
    assert f"/players/{ann.pk}/" not in client.get(Round.objects.get().get_absolute_url()).text
    client.force_login(bob)
    assert "No finished games yet" in client.get("/stats/me/", follow=True).text


def test_registering_keeps_the_results_under_the_new_name(client, played):
    ann = user_of(played, "Ann")
    client.force_login(ann)
    form = {"username": "Zoe", "email": "zoe@example.com", "password1": "correct horse battery"}
    client.post("/accounts/signup/", form)
    [row] = client.get("/api/v1/stats/rankings/trivia/classic?search=zoe").json()["players"]
    assert (row["user"], row["guest"], row["rank"]) == (ann.pk, False, 2)


@pytest.mark.parametrize(("answer", "total"), [({"keep": ""}, 100), ({}, 0)])
def test_logging_in_asks_before_it_brings_a_guests_results_along(client, played, answer, total):
    seat_account(played, "Ada")
    client.force_login(user_of(played, "Ann"))
    form = {"login": "Ada", "password": "Ada", "next": "/stats/"}
    asking = client.post("/accounts/login/", form, follow=True)
    assert "Were you playing as <bdi>Ann</bdi>?" in asking.text
    assert client.get("/api/v1/me").json()["name"] == "Ada"
    assert client.get("/api/v1/me/stats").json()["trivia"]["total"] == 0
    assert client.post("/accounts/guest/", answer | {"next": "/stats/"}).url == "/stats/"
    assert client.get("/api/v1/me/stats").json()["trivia"]["total"] == total
    client.post("/accounts/guest/", {"keep": ""})
    assert client.get("/api/v1/me/stats").json()["trivia"]["total"] == total


def test_not_sam_asks_while_sam_has_a_seat_or_results(client, played):
    def is_asked(who):
        client.force_login(user_of(played, who))
        asked = "would lose their seats and results" in client.post("/hand-over").text
        assert (client.get("/api/v1/me").status_code == 200) is asked
        return asked

    assert is_asked("Bob")
    played.do("Ann", Leave()).do("Bob", Leave())
    assert (is_asked("Ann"), is_asked("Bob")) == (True, False)


def test_markup_in_a_name_is_text_on_every_page(admin_client, played):
    user = user_of(played, MARKUP)
    for path in [
        "/stats/",
        f"/stats/?search={MARKUP}",
        f"/stats/players/{user.pk}/",
        Round.objects.get().get_absolute_url(),
        "/admin/rounds/participant/",
        f"/admin/rounds/participant/{user.results.get().pk}/change/",
    ]:
        page = admin_client.get(path).text
        assert (ESCAPED in page, MARKUP in page) == (True, False), path
    assert played.code in admin_client.get("/admin/rounds/round/").text


def test_the_kicked_and_the_banned_lose_their_names_in_the_standings(client, played):
    played.do("Host", Kick(played.player(MARKUP)))
    admin.ban(user_of(played, "Ann"))
    round = Round.objects.get()
    lines = [(row["name"], row["user"]) for row in standings(client, round)]
    assert lines == [("Removed player", None)] * 2
    assert client.get(round.get_absolute_url()).text.count("Removed player") == 2


@pytest.mark.parametrize(
    ("door", "viewer", "page", "api"),
    [
        ({}, None, 404, 404),
        ({}, "Stranger", 404, 404),
        *(({}, viewer, 200, 200) for viewer in ("Ann", "Bob", "Host", "Staff")),
        ({"host": None}, None, 200, 200),
        ({"public": True, "accounts_only": True}, None, 302, 401),
        ({"public": True, "accounts_only": True}, "Stranger", 302, 401),
        ({"public": True, "accounts_only": True}, "Ada", 200, 200),
    ],
)
def test_a_result_opens_and_is_linked_only_for_those_whom_its_room_admits(
    client, played, door, viewer, page, api
):
    Room.objects.update(**{"public": False} | door)
    played.people["Ada"] = log_in("Ada", guest=False)
    if viewer:
        client.force_login(user_of(played, viewer))
    round = Round.objects.get()
    assert client.get(round.get_absolute_url()).status_code == page
    assert client.get(f"/api/v1/stats/results/{round.pk}").status_code == api
    assert (client.get(f"/stats/rooms/{round.room_id}/latest/").status_code == 404) is (page == 404)
    profile = client.get(f"/stats/players/{user_of(played, 'Ann').pk}/").text
    on_profile = bool(door) or viewer == "Ann"
    assert (round.get_absolute_url() in profile) is (page == 200 and on_profile)


@pytest.mark.parametrize(
    "path",
    [
        "/stats/rooms/{}/latest/",
        "/stats/results/{}/",
        "/api/v1/stats/results/{}",
        "/api/v1/stats/players/{}",
    ],
)
def test_an_id_too_large_for_the_database_is_not_found(client, db, path):
    assert client.get(path.format(10**30)).status_code == 404

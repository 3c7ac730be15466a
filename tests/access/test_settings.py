"""What the table of routes cannot show: commands, links, and the parts of a page."""

import re
import subprocess

import pytest
from django.test import Client

from accounts.models import User
from games.rooms.commands import NextGame
from games.rounds.models import Round
from tests.groups.support import Caller
from tests.quizzes.own.support import picture
from tests.rooms.bench import log_in
from tests.rooms.conftest import fake_clock, open_bench, room
from tests.stats.support import play_round, user_of
from tests.support.site import MANAGE_PY

__all__ = ["fake_clock", "open_bench", "room"]


def test_a_game_that_is_off_cannot_be_opened_or_moved_on_to(room, settings):
    settings.OFFERED_GAMES = {"trivia"}
    assert room.send("Host", NextGame(game="sos", turn=room.game["turn"])) == "invalid"
    host = Caller(user_of(room, "Host"))
    assert host.api("rooms", game="poker").json()["message"] == "The game must be one of: trivia."
    assert host.api("quick-match", game="sos").status_code == 400
    assert host.post("/play", {"variant": "sos-person"}).status_code == 404


@pytest.mark.parametrize("game", ["trivia", "sos", "poker"])
@pytest.mark.parametrize("statistics", ["public", "private"])
def test_no_page_links_to_what_is_off(room, settings, game, statistics):
    room.people["Di"] = log_in("Di", guest=False)
    play_round(room.join("Di"), Ann=1, Di=2)
    settings.OFFERED_GAMES, settings.STATISTICS, settings.RATE_LIMITS = {game}, statistics, False
    browser, seen, waiting = Caller(user_of(room, "Di")), set(), {"/"}
    while waiting:
        seen.add(path := waiting.pop())
        page = browser.get(path, follow=True)
        assert page.status_code == 200, path
        if page["Content-Type"].startswith("text/html"):
            links = re.findall(r'<a [^>]*href="(/(?!r/)[^"?#]*)', page.text)
            waiting |= set(links) - seen
    assert "/host" in seen


def test_private_statistics_show_a_player_their_own_line_and_the_host_all(room, settings):
    play_round(room, Ann=2, Bob=1)
    settings.STATISTICS, id = "private", Round.objects.get().pk
    for who, names in {"Bob": ["Bob"], "Host": ["Ann", "Bob"]}.items():
        browser = Caller(user_of(room, who))
        lines = browser.get(f"/api/v1/stats/results/{id}").json()["standings"]
        assert [line["name"] for line in lines] == names
        assert (">Ann<" in browser.get(f"/stats/results/{id}/").text) == ("Ann" in names)


def test_staff_approve_a_host_and_withdraw_it(db, admin_client, settings):
    settings.HOSTING = "approved"
    teacher = Caller(User.objects.create_user("Teacher"))
    assert "approved by its staff" in teacher.get("/host").text
    for action, status in {"approve": 201, "disapprove": 403}.items():
        form = {"action": action, "_selected_action": teacher.user.pk}
        assert admin_client.post("/admin/accounts/user/", form, follow=True).status_code == 200
        assert teacher.api("rooms", game="trivia").status_code == status
        assert teacher.api("groups", name="7B").status_code == status


def test_a_host_who_may_no_longer_host_finishes_the_game_and_starts_no_other(room, settings):
    settings.HOSTING = "accounts"
    play_round(room, Ann=1)
    assert room.send("Host", NextGame(game="sos", turn=room.game["turn"])) == "forbidden"


def test_the_sites_name_logo_and_notice_are_its_own(db, admin_client, client, settings, tmp_path):
    settings.SITE_NAME, settings.KEEP_DAYS = "Tom & <Jerry>", 90
    assert client.get("/logo")["Content-Type"] == "image/svg+xml"
    form = admin_client.get("/admin/triviasite/profile/").url
    words = {"contact": "head@school.example", "privacy_notice": "<script>Little</script>"}
    (logo := tmp_path / "logo.png").write_bytes(b"<svg/>")
    assert "not a JPEG" in admin_client.post(form, words | {"new_logo": logo.open("rb")}).text
    logo.write_bytes(picture())
    admin_client.post(form, words | {"new_logo": logo.open("rb")})
    admin_client.post(form, words)

    page = Client().get("/about/").text
    for part in ("· Tom &amp; &lt;Jerry&gt;<", "mailto:head@", "&lt;script&gt;Little", "90 days"):
        assert part in page
    assert "Triviasite" not in page + client.get("/").text + client.get("/nowhere").text
    assert client.get("/logo")["Content-Type"] == "image/webp"
    admin_client.post(form, words | {"no_logo": "on"})
    assert client.get("/logo")["Content-Type"] == "image/svg+xml"


@pytest.mark.parametrize(
    "variables",
    [
        {"HOSTING": "teachers"},
        {"GAMES": "trivia,chess"},
        {"KEEP_DAYS": "0"},
        {"OIDC_URL": "https://id.example"},
        {"OIDC_URL": "http://id.example", "OIDC_CLIENT_ID": "a", "OIDC_CLIENT_SECRET": "b"},
        {"OIDC_DOMAINS": "", "OIDC_URL": "https://accounts.google.com/"}
        | {"OIDC_CLIENT_ID": "a", "OIDC_CLIENT_SECRET": "b"},
    ],
)
@pytest.mark.once
def test_a_setting_that_cannot_be_meant_stops_the_command(variables, tmp_path):
    env = {f"TRIVIASITE_{name}": value for name, value in variables.items()}
    env["TRIVIASITE_DATA_DIR"] = str(tmp_path)
    result = subprocess.run([*MANAGE_PY, "check"], env=env, capture_output=True, text=True)
    assert result.returncode == 1
    assert next(iter(env)) in result.stderr
    assert "Traceback" not in result.stderr

"""Nothing that one client sends may disturb another."""

import json

import pytest
import requests

from tests.support.programs import Person, Screen, account, guest, room_of

pytestmark = pytest.mark.on_both_servers

BAD_FRAMES = [
    ("not json", None, "JSON is malformed"),
    ("[]", None, "Expected `object`"),
    (b"\x00\x01", None, "not as binary"),
    ("[" * 8000, None, "cannot be read"),
    ('{"id": "a", "x": ' + "[" * 8000, None, "cannot be read"),
    ('{"type": "join"}', None, "`id`"),
    (json.dumps({"id": "x" * 41, "type": "join"}), None, "<= 40"),
    ('{"id": "a"}', "a", "`type`"),
    ('{"id": "b", "type": "dance"}', "b", "dance"),
    ('{"id": "c", "type": "Tick"}', "c", "Tick"),
    ('{"id": "d", "type": "answer", "turn": 1}', "d", "`choice`"),
    ('{"id": "e", "type": "answer", "turn": 1, "choice": true}', "e", "Expected `int`"),
    ('{"id": "f", "type": "join", "name": "\\ud800"}', None, "cannot be read"),
    ('{"id": "g", "type": "kick", "player": 1, "reason": "\\u0000"}', "g", "reason"),
    ('{"id": "h", "type": "kick", "player": 99999999999999999999999}', "h", "no such player"),
    ('{"id": "i", "type": "configure", "settings": {"questions": 0}}', "i", "questions"),
    (json.dumps({"id": "j", "type": "join", "name": "x" * 20_000}), "j", "16384 bytes"),
    ("x" * 500_000, None, "16384 bytes"),
]


def test_a_bad_frame_gets_an_error_that_names_the_cause_and_the_socket_stays_open(site):
    host, ann = room_of(site, "Ann")
    for frame, id, cause in BAD_FRAMES:
        host.socket.send(frame)
        error = host.read(lambda frame: frame["type"] == "error")
        assert (error["id"], error["code"]) == (id, "invalid"), frame[:60]
        assert cause in error["message"]
    host.do("start", id="\x00 any text is an id")
    assert ann.answer()["you"]["score"] == 100


def test_a_client_that_sends_too_fast_is_refused_and_one_that_floods_is_cut_off(site):
    host, ann, flooder = room_of(site, "Ann", "Flo")
    flooder.flood("join", 2000)
    assert flooder.close_code() == 4429
    assert "rate_limited" in {frame.get("code") for frame in flooder.frames}
    host.do("start")
    assert ann.answer()["you"]["score"] == 100


@pytest.mark.parametrize("path", ["/ws/rooms/NOSUCH/", "/ws/rooms/%00/", "/ws/elsewhere/", "/"])
def test_a_socket_to_nowhere_is_told_so(site, path):
    screen = Screen(site, path)
    assert (screen.close_code(), screen.frames[-1]["code"]) == (4404, "no_such_room")


@pytest.mark.parametrize("path", ["/r/NOSUCH", "/r/%00", "/r/NOSUCH/qr.svg", "/join?code=x", "/x"])
def test_a_page_that_is_not_there_is_a_404_with_a_way_home(site, path):
    reply = Person(site).get(path)
    assert (reply.status_code, 'href="/"' in reply.text) == (404, True)


@pytest.mark.parametrize("path", ["rooms/NOSUCH", "rooms/NOSUCH/board", "nothing"])
def test_so_is_an_api_route(site, path):
    reply = guest(site, "Ann").get(f"/api/v1/{path}")
    assert (reply.status_code, reply.json().keys()) == (404, {"code", "message"})


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({}, "game"),
        ({"game": "chess"}, "trivia"),
        ({"game": "trivia", "settings": []}, "settings"),
        ({"game": "trivia", "settings": {"seconds": 1}}, "seconds"),
        ({"game": "trivia", "settings": {"preset": "\ud800"}}, "parse"),
        ({"game": "trivia", "settings": {"\ud800": 1}}, "parse"),
        ({"game": "trivia", "public": "maybe"}, "public"),
    ],
)
def test_a_room_that_cannot_be_opened_is_refused_with_the_cause(site, body, cause):
    reply = guest(site, "Ann").post("/api/v1/rooms", body)
    assert (reply.status_code, reply.json()["code"]) == (400, "invalid")
    assert cause in reply.json()["message"]


class TestCredentials:
    def test_a_bad_token_is_not_taken_for_a_watcher(self, site):
        assert Person(site, "forged").connect(account(site).open_room()).close_code() == 4401

    def test_nobody_watches_an_accounts_only_room_without_credentials(self, site):
        code = account(site).open_room(accounts_only=True)
        assert Person(site).connect(code).close_code() == 4401
        assert Person(site).get(f"/api/v1/rooms/{code}").status_code == 401
        assert guest(site, "Ann").connect(code).close_code() == 4401

    def test_logging_out_closes_the_socket(self, site):
        person = account(site)
        screen = person.join(person.open_room())
        requests.delete(f"{site.url}/_allauth/app/v1/auth/session", headers=person.headers)
        assert screen.close_code() == 4401

    def test_the_cookie_counts_only_with_a_matching_origin(self, site):
        code = account(site).open_room()
        browser = requests.Session()
        browser.get(f"{site.url}/r/{code}")
        form = {"name": "Ann", "csrfmiddlewaretoken": browser.cookies["csrftoken"]}
        browser.post(f"{site.url}/r/{code}", form)

        def seat(**origin):
            cookie = {"Cookie": f"sessionid={browser.cookies['sessionid']}"}
            return Screen(site, f"/ws/rooms/{code}/", cookie | origin).until(bool)["you"]

        assert seat(Origin=site.url)["name"] == "Ann"
        others = ["http://127.0.0.1:1", "http://elsewhere.test", "null"]
        assert [seat(), *(seat(Origin=origin) for origin in others)] == [None] * 4

"""People who share a room, a batch or a list each read their own language."""

import pytest

from tests.support.programs import Screen, account, guest

pytestmark = pytest.mark.once

READERS = {
    "browser": ({"Accept-Language": "es-MX,en;q=0.5"}, "es"),
    "switch": ({"Accept-Language": "es", "Cookie": "django_language=en"}, "en"),
    "switch only": ({"Cookie": "django_language=es"}, "es"),
    "unknown": ({"Accept-Language": "it", "Cookie": "django_language=xx"}, "en"),
    "program": ({}, "en"),
}


def test_refusals_are_worded_for_each_socket(site):
    code = guest(site, "Host").open_room()
    screens = {
        Screen(site, f"/ws/rooms/{code}/", guest(site, name).headers | headers): language
        for name, (headers, language) in READERS.items()
    }
    for type, fields, words in [
        ("start", {}, {"en": "Only the host", "es": "Solo el anfitrión"}),
        ("join", {"name": "n" * 25}, {"en": "at most 24", "es": "como máximo 24"}),
        ("chat", {"text": "m" * 501}, {"en": "This one has 501", "es": "Este tiene 501"}),
    ]:
        ids = {screen: screen.post(type, **fields) for screen in screens}
        for screen, language in screens.items():
            assert words[language] in screen.reply_to(ids[screen])["message"]


def test_a_socket_that_is_turned_away_hears_why_in_its_language(site):
    error = Screen(site, "/ws/rooms/ZZZZZZ/", {"Accept-Language": "es"}).read(lambda frame: True)
    assert (error["code"], error["message"]) == ("no_such_room", "Ninguna sala tiene ese código.")


def test_the_public_rooms_are_listed_in_each_language(site):
    screens = [(Screen(site, "/ws/rooms/", sent), language) for sent, language in READERS.values()]
    host = account(site)
    code = host.open_room("poker", public=True, seats=6)
    for screen, language in screens:
        frame = screen.read(lambda frame: code in [room["code"] for room in frame["rooms"]])
        [room] = [room for room in frame["rooms"] if room["code"] == code]
        assert {"en": "6 seats", "es": "6 asientos"}[language] in room["facts"]
    host.watch(code).send("close")


def test_teams_are_named_in_the_language_of_the_hosts_socket(site):
    host = guest(site, "Host")
    path = f"/ws/rooms/{host.open_room()}/"
    screen = Screen(site, path, host.headers | {"Accept-Language": "es"})
    screen.do("teams", mode="dealt")
    teams = screen.until(lambda state: state["room"]["teams"])["room"]["teams"]
    assert [team["name"] for team in teams] == ["Flamencos", "Delfines"]

"""An address that has used up its wrong codes."""

import pytest

from accounts import rate_limits
from games.contract import Refusal
from games.live.lookups import find_room

SCHOOL, ELSEWHERE = "192.0.2.1", "192.0.2.2"


def outcome(code, login=None, address=SCHOOL):
    try:
        find_room(code, login, address)
    except Refusal as refusal:
        return refusal.code
    return "found"


@pytest.fixture
def flood(settings):
    settings.WRONG_CODES_PER_ADDRESS = 2

    def flood():
        assert [outcome("WRONG") for _ in range(3)] == ["no_such_room"] * 2 + ["rate_limited"]

    yield flood
    rate_limits.reset()


def test_it_keeps_the_rooms_that_it_uses_and_public_ones_and_finds_no_other(open_bench, flood):
    ours, theirs, listed = open_bench(public=False), open_bench(public=False), open_bench()
    assert outcome(ours.code) == outcome(theirs.code, address=ELSEWHERE) == "found"
    flood()
    assert outcome(ours.code) == outcome(listed.code) == "found"
    assert outcome(theirs.code) == outcome(theirs.code, theirs.login("Eve")) == "rate_limited"


def test_a_host_who_arrives_later_lets_the_whole_school_in(open_bench, flood):
    room = open_bench(public=False)
    flood()
    assert outcome(room.code) == "rate_limited"
    assert outcome(room.code, room.login("Host")) == outcome(room.code) == "found"


def test_guessing_at_its_own_rooms_is_bounded_too(open_bench, flood):
    ours, listed = open_bench(public=False), open_bench()
    assert outcome(ours.code) == "found"
    flood()
    guesses = 3
    while outcome(ours.code) == "found" and guesses < 100:
        guesses += outcome("WRONG") == "rate_limited"
    assert guesses == 20
    assert outcome(listed.code) == outcome(ours.code, ours.login("Host")) == "found"


def test_a_refused_page_tries_again_when_the_count_starts_afresh(client, open_bench, flood):
    room = open_bench(public=False)
    flood()
    for path in (f"/r/{room.code}", f"/r/{room.code}/screen", f"/join?code={room.code}"):
        response = client.get(path, REMOTE_ADDR=SCHOOL)
        assert response.status_code == 429
        assert 1 <= int(response["Refresh"]) == int(response["Retry-After"]) <= 60

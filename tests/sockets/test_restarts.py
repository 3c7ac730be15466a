"""The site's process ends; the game does not."""

import time

import pytest

from tests.support import wait_until
from tests.support.opentdb import OpenTDB
from tests.support.programs import guest, room_of

pytestmark = pytest.mark.on_both_servers


def test_after_sigkill_the_round_goes_on_with_every_acknowledged_answer(new_site):
    site = new_site()
    people = [guest(site, name) for name in ("Ann", "Bob", "Cy")]
    code = people[0].open_room(questions=2)
    ann, bob, cy = (person.join(code) for person in people)
    ann.do("start")
    ann.answer()
    bob.answer(right=False)
    before = bob.game
    ack = next(frame for frame in reversed(bob.frames) if frame["type"] == "ack")
    site.kill()
    site.start()

    ann, bob, cy = (person.watch(code) for person in people)
    assert bob.game == before
    again = bob.send("answer", ack["id"], turn=before["turn"], choice=bob.you["answer"])
    assert again["you"] == ack["you"]
    cy.answer()
    board = ann.reach("question", 2)["game"]["board"]
    assert {row["name"]: row["score"] for row in board} == {"Ann": 100, "Bob": -100, "Cy": 100}


def test_killed_for_longer_than_a_question_it_reopens_with_the_time_that_was_left(new_site):
    site = new_site()
    ann = guest(site, "Ann")
    code = ann.open_room(preset="race", seconds=8, questions=1)
    screen = ann.join(code)
    screen.do("start")
    before = screen.game
    site.kill()
    killed = time.time() * 1000
    wait_until(lambda: time.time() * 1000 > before["deadline"] + 500)
    restarted = time.time() * 1000
    site.start()

    screen = ann.watch(code)
    assert (screen.game["phase"], screen.game["turn"]) == ("question", before["turn"])
    assert screen.game["deadline"] - before["deadline"] >= restarted - killed
    assert screen.answer()["you"]["score"] >= 10


def test_sigterm_closes_sockets_as_restarting_and_nobody_loses_their_place(new_site):
    site = new_site()
    ann = guest(site, "Ann")
    code = ann.open_room(autostart=True)
    screen = ann.join(code)
    assert (site.stop(), screen.close_code()) == (0, 4012)
    assert ann.watch(code, site.start()).game == screen.game
    assert "Traceback" not in site.log


def test_rounds_draw_what_was_fetched_for_the_rooms_filters(new_site):
    with OpenTDB() as service:
        site = new_site(env={"TRIVIASITE_OPENTDB_URL": service.url})
        host, _ann = room_of(site, "Ann", category=21, difficulty="hard")
        wait_until(lambda: any("21" in str(fetch) for fetch in service.fetches), timeout=30)

        def draws_a_fetched_question():
            host.do("start")
            question = host.game["question"]
            host.do("stop")
            return (question["source"], question["category"]) == ("opentdb", 21)

        wait_until(draws_a_fetched_question)


@pytest.mark.cluster
def test_players_on_two_processes_share_one_game(new_site):
    site = new_site()
    other = site.sibling()
    host, ann = room_of(site, "Ann")
    bob = guest(site, "Bob").join(host.state["room"]["code"], other)
    host.do("start")
    ann.answer()
    bob.answer(right=False)
    assert ann.reach("reveal")["game"] == bob.reach("reveal")["game"]
    host.do("kick", player=bob.you["player"])
    assert bob.close_code() == 4403


@pytest.mark.cluster
@pytest.mark.parametrize("server", ["uvicorn"])
def test_uvicorn_serves_a_game_on_postgresql_and_redis(new_site):
    host, ann = room_of(new_site(), "Ann")
    host.do("start")
    assert ann.answer()["you"]["score"] == 100

import sqlite3
from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.support.programs import guest, room_of

from .accessibility import assert_usable
from .phone import PROJECTOR

pytestmark = pytest.mark.once


def test_a_guest_who_hosts_is_asked_before_losing_the_room(phone):
    hal = phone()
    code = hal.host(name="Hal")
    expect(hal.page.get_by_role("link", name="Log in")).to_be_in_viewport(ratio=1)
    hal.press("Not Hal?")
    hal.sees("you lose the room and your scores for good")
    hal.page.get_by_role("link", name="Stay logged in").click()
    expect(hal["#controls"]).to_be_visible()

    hal.page.goto("/stats/")
    hal.press("Not Hal?")
    hal.sees(code)
    hal.press("Log out anyway")
    hal.sees("Rankings")
    hal.type_code(code)
    expect(hal["#join"]).to_be_visible()
    expect(hal["#controls"]).to_be_hidden()


def test_a_class_of_thirty_fits_on_a_projector_and_the_host_mends_its_failed_game(site, phone):
    hal = phone(**PROJECTOR)
    code = hal.host("Countdown trivia", "Hal")
    _pupils = [guest(site, f"Pupil {number}").join(code) for number in range(30)]
    expect(hal["#board li"].nth(29)).to_be_in_viewport(ratio=0.9)
    hal.press("Start")
    hal.reach_question(1)
    expect(hal["#address"]).to_be_visible()
    expect(hal["#controls"]).to_be_in_viewport(ratio=0.9)
    place = hal["#pause"].bounding_box()
    hal["#pause"].click()
    expect(hal["#pause"]).to_have_text("Resume")
    assert hal["#pause"].bounding_box()["y"] == place["y"]
    hal["#pause"].click()
    expect(hal["#paused"]).to_be_hidden()
    hal["#board"].press("End")
    expect(hal["#board li"].last).to_be_in_viewport()

    with closing(sqlite3.connect(site.data_dir / "triviasite.sqlite3")) as database, database:
        failure = "UPDATE rooms_room SET broken = 1, version = version + 1 WHERE code = ?"
        database.execute(failure, [code])
    hal.sees("This room's game has failed.")
    expect(hal["#question"]).to_be_hidden()
    assert_usable(hal)
    restart = hal["#broken"].get_by_role("button", name="Restart")
    restart.evaluate("(button) => { button.click(); button.click(); }")
    expect(hal["#start"]).to_be_visible()
    expect(hal["#toast"]).to_be_visible()
    with closing(sqlite3.connect(site.data_dir / "triviasite.sqlite3")) as database:
        matches = "SELECT 1 FROM rooms_match JOIN rooms_room r ON r.id = room_id WHERE code = ?"
        assert len(database.execute(matches, [code]).fetchall()) == 2


def test_a_player_leaves_and_returns_to_a_round_in_which_nobody_scores(site, phone):
    host, _bob = room_of(site, "Bob", questions=1)
    sam = phone()
    sam.join(host.state["room"]["code"], "Sam")
    host.do("start")
    sam.reach_question(1)
    expect(sam["#my-rank"]).to_be_hidden()
    sam.press("Leave the game")
    sam.sees("You have left. Join again to keep your score.")
    expect(sam[".choice"].first).to_have_css("opacity", "0.6")
    assert_usable(sam)
    sam.give_name()
    expect(sam["#me"]).to_be_visible()
    host.advance()
    host.reach("reveal")
    host.advance()
    expect(sam["#headline"]).to_have_text("The round is over")


def test_a_kicked_player_tries_again_until_the_kick_is_undone(site, phone):
    host, _bob = room_of(site, "Bob")
    sam = phone()
    sam.expected_errors.append("403")
    sam.join(host.state["room"]["code"], "Sam")
    player = int(sam["#board .mine"].get_attribute("data-key"))
    host.do("kick", player=player)
    expect(sam["#farewell h1"]).to_be_focused()
    assert_usable(sam)
    sam.page.get_by_role("link", name="Try again").click()
    sam.sees("No way in")
    host.do("unkick", player=player)
    sam.page.get_by_role("link", name="Try again").click()
    expect(sam["#board"]).to_contain_text("Bob")

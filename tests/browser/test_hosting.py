import sqlite3
from contextlib import closing
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from playwright.sync_api import expect

from tests.support.programs import guest, room_of

from .accessibility import assert_usable
from .phone import PHONE, PROJECTOR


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


# It breaks the room through the SQLite file.
@pytest.mark.once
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
    expect(restart).to_be_enabled()
    restart.evaluate("(button) => { button.click(); button.click(); }")
    expect(hal["#start"]).to_be_visible()
    expect(hal["#toast"]).to_be_hidden()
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


def test_someone_whose_first_name_was_taken_can_leave_and_join_again(site, phone):
    host, _bob = room_of(site, "Bob")
    sam = phone(viewport={"width": 360, "height": 400})
    sam.expected_errors.append("409")
    sam.type_code(host.state["room"]["code"])
    sam.give_name("bob")
    sam.sees("Choose another name")
    sam.page.wait_for_load_state()
    sam.give_name("Sam")
    sam.press("Leave the game")
    expect(sam["#name"]).to_be_in_viewport()
    expect(sam["#join-problem"]).to_have_count(0)
    sam.give_name("Sam")
    expect(sam["#my-name"]).to_have_text("Sam")


def test_a_kicked_players_phone_comes_back_by_itself_when_the_kick_is_undone(site, phone):
    host, _bob = room_of(site, "Bob")
    sam = phone()
    sam.expected_errors.append("403")
    sam.join(host.state["room"]["code"], "Sam")
    player = int(sam["#board .mine"].get_attribute("data-key"))
    host.do("kick", player=player)
    expect(sam["#farewell h1"]).to_be_focused()
    assert_usable(sam)
    host.do("unkick", player=player)
    expect(sam["#my-name"]).to_be_visible()
    host.do("kick", player=player)
    sam.page.get_by_role("link", name="Try again").click()
    sam.sees("No way in")
    host.do("unkick", player=player)
    sam.page.get_by_role("link", name="Try again").click()
    expect(sam["#my-name"]).to_have_text("Sam")


def test_a_refused_claim_to_a_seat_says_so(site, phone):
    host, bob = room_of(site, "Bob")
    bob.close()
    host.until(lambda state: any(row["away"] for row in state["game"]["board"]))
    sam = phone()
    sam.expected_errors.append("409")
    sam.type_code(f"{site.url}/r/{host.state['room']['code']}")
    sam.give_name("Bob")
    sam.press("That's me: ask the host for my seat")
    sam.sees("Waiting for the host")
    [claim] = host.until(lambda state: state["desk"]["claims"])["desk"]["claims"]
    host.do("hand_over", player=claim["player"], granted=False)
    sam.sees("You were not given the seat of")


def test_a_number_that_is_being_typed_when_a_race_starts_counts(site, phone):
    host, bob = room_of(site, "Bob", preset="race")
    sam = phone()
    sam.join(host.state["room"]["code"], "Sam")
    sam["#questions"].fill("")
    sam["#questions"].press("3")
    bob.until(lambda state: state["room"]["settings"]["questions"] == 3)
    host.do("start")
    expect(sam["#headline"]).to_have_text("Question 1 of 3")
    expect(sam["#toast"]).to_be_hidden()


def test_going_on_to_poker_and_back_throws_nothing(phone):
    hal = phone()
    hal.host(name="Hal")
    for offer, game in [("Hold'em practice", "poker"), ("Questions from the bank", "trivia")]:
        hal["#show-next-game"].click()
        hal["#next-game"].get_by_role("button", name=offer).click()
        expect(hal[f"#room[data-game={game}] #controls"]).to_be_visible()
    assert hal.errors == []


def test_a_page_error_would_fail_these_tests(phone):
    sam = phone()
    sam.expected_errors.append("on purpose")
    sam.page.goto("/")
    with sam.context.expect_event("weberror"):
        sam.page.evaluate("() => void Promise.reject(new Error('on purpose'))")
    assert sam.errors == ["on purpose"]


def test_a_round_that_nobody_answered_has_no_result_and_is_not_in_the_total(site, phone):
    hal = phone()
    code = hal.host("Hosted quiz", name="Hal")
    hal.page.get_by_label("Questions", exact=True).fill("1")
    bob, questions = guest(site, "Bob").join(code), []
    hal.page.on("dialog", lambda dialog: questions.append(dialog.message))
    hal.press("Start")
    hal["#more-controls summary"].click()
    for _ in range(2):
        bob.answer()
        hal.press("Show the winners")
        expect(hal["#result-link"]).to_be_visible()
        bob.reach("finished")
        hal.press("Restart")
    hal.press("Reveal the answer")
    hal.press("Show the winners")
    hal.sees("Nobody answered, so this round does not count.")
    expect(hal["#overall"]).to_contain_text("after 2 rounds")
    expect(hal["#result-link"]).to_be_hidden()
    assert questions == ["Start another round? This one's result is kept."] * 2


def test_dates_are_in_the_viewers_zone(site, phone):
    host, _bob = room_of(site, "Bob", questions=1)
    sam = phone(**PHONE, timezone_id="Asia/Kolkata")
    sam.join(host.state["room"]["code"], "Sam")
    host.do("start")
    sam.answer()
    host.advance()
    host.reach("finished")
    sam.page.goto("/stats/me/")
    shown = sam["#history time"]
    moment = datetime.fromisoformat(shown.get_attribute("datetime"))
    local = moment.astimezone(ZoneInfo("Asia/Kolkata"))
    expect(shown).to_have_text(
        f"{local:%b} {local.day}, {local:%Y}, {int(f'{local:%I}')}:{local:%M %p}"
    )

import time

import pytest
from playwright.sync_api import expect

from tests.support import wait_until
from tests.support.programs import guest, room_of
from tests.support.relay import Relay

from .accessibility import assert_usable
from .phone import MOVING, PHONE, PROJECTOR
from .unsighted import Ear

HOUR_FAST = """
const RealDate = Date;
Date = class extends RealDate {
  constructor(...given) { super(...(given.length ? given : [Date.now()])); }
  static now() { return RealDate.now() + 3600000; }
};
"""


def seconds_off(screen, deadline):
    """How far the ring is from the truth, read in one go so that a busy machine adds nothing."""
    shown, now = screen.page.evaluate("""() => new Promise((resolve) => {
        const ring = document.querySelector("#countdown span");
        const read = () => resolve([ring.textContent, performance.timeOrigin + performance.now()]);
        new MutationObserver(read).observe(ring, { childList: true });
    })""")
    return abs(int(shown) - (deadline - now) / 1000)


def test_a_device_with_a_wrong_clock_joins_late_and_counts_down_with_the_others(site, phone):
    host, _bob = room_of(site, "Bob", preset="countdown", seconds=40)
    early, late = phone(), phone(**PHONE, **MOVING)
    late.context.add_init_script(HOUR_FAST)
    early.join(host.state["room"]["code"], "Early")
    host.do("start")
    deadline = host.game["deadline"]
    wait_until(lambda: deadline - time.time() * 1000 < 30_000)
    late.join(host.state["room"]["code"], "Late")
    assert late.page.evaluate("() => Date.now()") > deadline
    assert seconds_off(early, deadline) < 1
    assert seconds_off(late, deadline) < 1
    # With reduced motion the ring moves only as the number does.
    ring = "(ring) => [ring.style.getPropertyValue('--left') * 40, ring.textContent]"
    drawn, shown = early["#countdown"].evaluate(ring)
    assert drawn == pytest.approx(int(shown))


def test_hints_take_wrong_choices_away(site, phone):
    host, _bob = room_of(site, "Bob", preset="countdown", seconds=12)
    sam = phone()
    sam.join(host.state["room"]["code"], "Sam")
    ear = Ear(sam)
    host.do("start")
    host.until(lambda state: state["game"]["question"]["removed"])
    host.do("pause")
    expect(sam[".choice:visible"]).to_have_count(3)
    host.do("resume")
    host.until(lambda state: len(state["game"]["question"]["removed"]) == 2)
    host.do("pause")
    expect(sam[".choice:visible"]).to_have_count(2)
    sam.sees("Paused")
    ear.hears("It is not ")
    assert_usable(sam)


def test_a_phone_that_is_cut_off_resumes_unaided_and_its_answer_arrives(site, open_browser):
    host, bob = room_of(site, "Bob", preset="hosted", seconds=600)
    with Relay(site.port) as wifi:
        sam = open_browser(f"http://127.0.0.1:{wifi.port}")
        sam.expected_errors.append("WebSocket connection")
        sam.join(host.state["room"]["code"], "Sam")
        host.do("start")
        sam.reach_question(1)
        wifi.cut()
        sam.sees("Reconnecting")
        sam.answer()
        sam.sees("Sending…")
        assert_usable(sam)
        bob.answer()
        host.until(lambda state: any(row["away"] for row in state["game"]["board"]))
        wifi.mend()
        sam.sees("Right!")
        expect(sam["#connection"]).to_be_hidden()


def test_play_now_takes_only_a_name(phone):
    sam, kim = phone(), phone()
    for screen, tile in ((sam, "Classic trivia"), (kim, "Trivia race")):
        screen.page.goto("/")
        screen.page.get_by_role("button", name=tile).click()
        screen.give_name("Sam")
    sam.reach_question(1)
    kim.sees("Starting soon")
    kim.press("Start now")
    kim.reach_question(1)


def test_a_host_runs_a_quiz_from_the_big_screen(site, phone):
    host, sam = phone(**PROJECTOR), phone()
    code = host.host("Hosted quiz", "Teacher")
    lost_phone, troll = guest(site, "Sam").join(code), guest(site, "Troll").join(code)
    host.page.get_by_label("Questions").fill("1")
    host.page.get_by_label("Seconds each").fill("")
    host.press("Players")
    host.press("Kick Troll")
    assert troll.close_code() == 4403
    expect(host["#players-heading"]).to_be_focused()
    assert_usable(host)
    host.press("Done")
    host.press("Start")
    lost_phone.answer()
    lost_phone.close()

    expect(host["#board .away"]).to_contain_text("Sam")
    sam.expected_errors.append("409")
    sam.type_code(code)
    sam.give_name("Sam")
    sam.sees("That's me")
    sam.page.wait_for_load_state()
    assert_usable(sam)
    sam.press("That's me: ask the host for my seat")
    sam.sees("Waiting for the host")
    host.sees("Someone says they are")
    assert_usable(host)
    host.press("Hand it over")
    expect(sam["#my-score"]).to_have_text("1,000")
    host.press("Show the winners")
    expect(sam["#podium bdi"]).to_have_text("Sam")

import re

import pytest
from playwright.sync_api import expect

from tests.support.programs import guest

from .accessibility import assert_accessible, assert_usable
from .phone import PROJECTOR

pytestmark = pytest.mark.once


def sit_as(browser, code, name):
    browser.page.goto(f"/r/{code}")
    browser.give_name(name)
    expect(browser["#own-seat"]).to_be_visible()


def test_friends_rebuy_move_early_show_their_cards_and_get_a_lost_seat_back(phone):
    ann, bob, new = phone(), phone(), phone()
    ann.page.goto("/host")
    ann.page.get_by_role("button", name=re.compile("^Poker")).click()
    code = ann[".room-bar .code"].inner_text()
    sit_as(bob, code, "Bob")
    ann.press("Deal")

    early = bob["#early [value=fold]"]
    early.click()
    ann.press("Raise to 100")
    expect(bob["#call"]).to_have_text("Call 50")
    bob.press("More time")
    expect(bob["#countdown"]).to_have_text(re.compile(r"[45]\d"))
    bob.move("Call 50")
    expect(ann["#best"]).to_be_visible()
    ann["#early [value=call]"].click()
    assert_usable(ann)
    bob["#call"].click()
    expect(bob["#community .playing-card"]).to_have_count(4)

    bob["#rebuy"].click()
    bob.press("Ask the host")
    ann.press("Allow")
    bob.sees("You get 1,000 when this hand ends.")
    bob.press("Bet 50")
    bob.page.close()
    expect(ann[".tag"].filter(has_text="Away")).to_be_visible()
    new.expected_errors.append("409")
    new.page.goto(f"/r/{code}")
    new.give_name("Bob")
    new.page.get_by_role("button", name="That's me").click()
    ann.press("Hand it over")
    ann.sees("gets their seat back when this hand ends")
    ann["#fold"].click()
    expect(new["#my-name"]).to_have_text("Bob")
    expect(new["#ledger tbody tr"].first).to_have_text("Bob2,0000+100")

    new["#fold"].click()
    ann.press("Show my cards")
    expect(new["#log"]).to_contain_text("shows")
    ann.page.goto("/poker/hands/")
    ann.page.get_by_role("link", name="hand 1").click()
    for button in ("From the start", "Step on", "Step on"):
        ann.page.get_by_role("button", name=button).press("Enter")
    expect(ann["#latest"]).to_contain_text("raises to 100")
    expect(ann["#pot"]).to_have_text("Pot 150")


def test_a_tournament_shows_its_clock_runs_an_all_in_out_and_ends_on_a_podium(site, phone):
    ann, wall, bob = phone(), phone(**PROJECTOR), guest(site, "Bob")
    code = ann.host("Poker tournament", name="Ann")
    rival = bob.watch(code)
    rival.do("sit", seat=1)
    wall.page.goto(f"/r/{code}/screen")
    ann.press("Start the tournament")
    for screen in (ann, wall):
        expect(screen["#level"]).to_have_text(re.compile(r"Level 1 · [56]:\d\d left"))
    assert_accessible(wall.page)
    wall.page.evaluate("""() => {
        window.counts = new Set();
        const board = document.querySelector("#community");
        const count = () => counts.add(board.children.length);
        new MutationObserver(count).observe(board, {childList: true});
    }""")
    # Until a pot is not split.
    while rival.game["phase"] != "finished":
        turn = rival.game["turn"]
        if rival.game["to_move"] == rival.you["player"]:
            rival.do("raise", turn=turn, to=2_500)
        elif rival.game["to_move"]:
            facing_all_in = any(seat["status"] == "all_in" for seat in rival.game["seats"])
            for button in ["#call"] if facing_all_in else [".sizes :last-child", "#raise"]:
                ann[button].click()
        rival.until(lambda state, turn=turn: state["game"]["turn"] > turn)
    for screen in (ann, wall):
        expect(screen["#headline"]).to_contain_text("wins the tournament")
        expect(screen["#podium li"]).to_have_count(2)
    assert wall.page.evaluate("[3, 4, 5].every((count) => counts.has(count))")
    assert_usable(ann)
    assert_accessible(wall.page)

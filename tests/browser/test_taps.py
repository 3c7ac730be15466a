"""Two taps on one spot, as a thumb gives them: the second lands on whatever is there by then."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.programs import account, guest, room_of, unique


def double_tap(browser, target, landed=lambda: None, gap=0.45):
    """Playwright's own clicks wait for a button to be ready, and these do not.

    The second comes once `landed` returns, stamped `gap` seconds after the first, so that a slow
    machine changes nothing.
    """
    expect(target).to_be_visible()
    expect(browser["[data-resting]"]).to_have_count(0)
    target.evaluate("(each) => each.scrollIntoView({ block: 'center' })")
    box, devtools = target.bounding_box(), browser.context.new_cdp_session(browser.page)
    spot = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
    now = browser.page.evaluate("Date.now() / 1000")

    def tap(at):
        for step in ("mousePressed", "mouseReleased"):
            event = {"type": step, "button": "left", "clickCount": 1, "timestamp": at}
            devtools.send("Input.dispatchMouseEvent", event | spot)

    tap(now)
    landed()
    tap(now + gap)


def button(browser, name):
    return browser.page.get_by_role("button", name=name, exact=True)


def settled(browser):
    """The room's state, once all that this page has sent so far has been carried out."""
    code = browser["#room"].get_attribute("data-code")
    word = unique("sync")
    browser.page.evaluate(
        """(word) => {
          document.querySelector("#chat-text").value = word;
          document.querySelector("#chat-form").requestSubmit();
        }""",
        word,
    )
    browser.page.wait_for_function(
        """() => !document.querySelector("#chat-text").value
          || document.querySelector("#chat-feedback").textContent"""
    )
    browser.page.evaluate("document.querySelector('#chat-feedback').textContent = ''")
    return browser.page.request.get(f"/api/v1/rooms/{code}").json()


@pytest.fixture
def hal(site, phone):
    """The host of a quiz of two questions, with Ann, Bob and Cy seated."""
    hal = phone()
    hal.code = hal.host("Hosted quiz", name="Hal")
    hal.players = [guest(site, name).join(hal.code) for name in ("Ann", "Bob", "Cy")]
    hal.page.get_by_label("Questions", exact=True).fill("2")
    expect(hal["#settings-summary"]).to_contain_text("2 questions")
    return hal


def test_each_step_of_a_quiz_is_taken_once(hal):
    def step(name, then):
        double_tap(hal, button(hal, name), lambda: expect(button(hal, then).first).to_be_visible())
        game = settled(hal)["game"]
        return game["phase"], game["question"]["number"]

    assert step("Start", "Reveal the answer") == ("question", 1)
    hal.players[0].answer()
    assert step("Reveal the answer", "Next question") == ("reveal", 1)
    assert step("Next question", "Reveal the answer") == ("question", 2)
    assert step("Reveal the answer", "Show the winners") == ("reveal", 2)
    assert step("Show the winners", "Play again") == ("finished", 2)
    double_tap(hal, hal["#onward"], lambda: expect(hal["#next-game"]).to_be_visible())
    assert settled(hal)["game"]["phase"] == "finished"
    expect(hal["#next-game"]).to_be_visible()


def test_a_button_that_others_have_just_changed_rests_and_an_answer_does_not(hal, phone):
    sam = phone()
    sam.join(hal.code, "Sam")
    # Each presses in the very moment that its button changes.
    press_at_once = """([selector, text]) => new MutationObserver((_, observer) => {
      const target = document.querySelector(selector);
      if (!target?.textContent.includes(text) || !target.offsetParent) return;
      observer.disconnect();
      target.click();
    }).observe(document.body, { subtree: true, childList: true })"""
    hal.page.evaluate(press_at_once, ["#advance", "Next question"])
    sam.page.evaluate(press_at_once, [".choice", ""])
    hal.press("Start")
    sam.sees("Locked in")
    for player in hal.players:
        player.answer()
    expect(button(hal, "Next question")).to_be_enabled()
    assert settled(hal)["game"]["phase"] == "reveal"


def test_the_second_tap_on_a_dialogs_done_does_not_tick_a_box_beneath_it(hal):
    hal.press("Teams")
    done, box = button(hal, "Done"), hal["#streak"]
    # Wherever the page has been scrolled to, something is beneath it.
    box.evaluate(
        "(box, { x, y, width, height }) => Object.assign(box.style, { position: 'fixed', zIndex: 9,"
        " left: `${x}px`, top: `${y}px`, width: `${width}px`, height: `${height}px` })",
        done.bounding_box(),
    )
    double_tap(hal, done, lambda: expect(hal["#team-setup"]).to_be_hidden())
    assert settled(hal)["room"]["settings"]["streak"] is False
    expect(box).not_to_be_focused()


def test_lock_and_pause_do_not_undo_themselves(hal):
    hal["#more-controls summary"].click()
    double_tap(hal, hal["#lock"], lambda: expect(hal["#locked"]).to_be_visible())
    double_tap(hal, hal["#pause"], lambda: expect(hal["#paused"]).to_be_visible())
    room = settled(hal)["room"]
    assert (room["locked"], room["paused"]) == (True, True)


def test_kick_and_undo_kick_leave_the_next_row_alone(hal):
    hal.press("Players")
    listed = hal["#player-list bdi"]
    double_tap(hal, button(hal, "Kick Ann"), lambda: expect(listed).to_have_text(["Bob", "Cy"]))
    assert settled(hal)["room"]["players"] == 2
    double_tap(hal, button(hal, "Undo kick"), lambda: expect(listed).to_have_count(3))
    assert settled(hal)["room"]["players"] == 3


def test_deal_does_not_call_and_a_call_does_not_bet(site, phone):
    name, ada = unique("Ada"), phone()
    code = account(site, name).open_room("poker", min_players=2)
    bob = account(site).watch(code)
    bob.do("sit", seat=1)
    ada.log_in(name, then=f"/r/{code}")
    ada.press("Sit here, seat 1")
    ada.press("Sit down")
    # Sitting down moves the buttons, and one that has just moved ignores even a first tap.
    expect(button(ada, "Cash out")).to_be_visible()

    def acts():
        log = settled(ada)["game"]["hand"]["log"]
        return sum(step["kind"] in ("call", "check", "bet", "raise", "fold") for step in log)

    double_tap(ada, ada["#start"], lambda: expect(ada[".seat.to-move .plate"]).to_be_visible())
    assert acts() == 0
    # Ada is to end a street and open the next, which heads-up is the big blind's lot.
    if bob.reach("preflop")["game"]["to_move"] != bob.you["player"]:
        ada.move("Fold")
        bob.reach("settled")
        ada["#start"].click()
        bob.reach("preflop")
    bob.do("call", turn=bob.game["turn"])
    double_tap(ada, ada["#call"], lambda: expect(ada["#community > *"]).to_have_count(3))
    assert acts() == 2

    # Sizing a bet relabels its button, which the player has asked for and may press at once.
    expect(ada["#raise"]).to_be_enabled()
    pot = """(pot) => new Promise((done) => {
      pot.click();
      setTimeout(() => done(document.querySelector("#raise").ariaDisabled));
    })"""
    assert button(ada, "Pot").evaluate(pot) == "false"

    # Two taps that are too far apart to be a double tap, on a link that has answered neither.
    expect(ada["#call"]).to_be_enabled()
    ada["#call"].evaluate("(call) => [call.click(), call.click()]")
    assert acts() == 3
    expect(ada["#toast"]).to_be_hidden()


def test_a_tap_on_a_message_only_dismisses_it(hal):
    hal.press("Start")
    hal.sees("Question 1 of")
    hal["#more-controls summary"].click()
    hal["#finish"].evaluate("(finish) => finish.onclick()")
    toast = hal["#toast"]
    expect(toast).to_contain_text("Reveal at least one answer")
    assert toast.bounding_box()["y"] < 100, "It must not cover what a thumb reaches for."
    double_tap(hal, toast, lambda: expect(toast).to_be_hidden(timeout=2_000))
    assert settled(hal)["game"]["phase"] == "question"
    assert hal.code in hal.page.url


def test_a_second_tap_does_nothing_on_the_page_that_the_first_has_loaded(site, phone):
    name, ada = unique("Ada"), phone()
    account(site, name)
    ada.log_in(name, then="/quizzes/import")
    ada["#pasted"].fill("Who?\nA. Me\nB. You\nANSWER: A")
    ada.press("Preview the text")
    ada.press("Save and edit")
    questions = ada["#questions > li"]
    copy = button(ada, "Copy")
    double_tap(ada, copy, lambda: expect(questions).to_have_count(2), gap=0.1)
    ada.page.reload()
    expect(questions).to_have_count(2)


def test_joining_twice_on_a_slow_link_gives_one_seat(site, phone):
    host, dora = room_of(site)[0], phone()
    code = host.state["room"]["code"]
    dora.page.goto(f"/r/{code}")
    dora.page.get_by_label("Your name").fill("Dora")
    posts = []
    dora.page.on("request", lambda sent: sent.method == "POST" and posts.append(sent.url))
    slow = {"offline": False, "latency": 400, "downloadThroughput": -1, "uploadThroughput": -1}
    devtools = dora.context.new_cdp_session(dora.page)
    devtools.send("Network.enable")
    devtools.send("Network.emulateNetworkConditions", slow)
    # Past the page's own guard, so that it is the server's that is tried.
    dora["#join form"].evaluate("(form) => [form.submit(), setTimeout(() => form.submit(), 250)]")
    expect(dora["#my-name"]).to_have_text("Dora")
    assert len(posts) == 2
    expect(dora["#head-count"]).to_have_text(re.compile("^1 player"))

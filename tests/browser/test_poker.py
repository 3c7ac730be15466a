import re

from playwright.sync_api import expect

from tests.support.programs import account, unique

from .accessibility import assert_accessible, assert_usable
from .phone import PROJECTOR
from .unsighted import Ear, shows_focus, strike, tab_to


def logged_in(site, browser, stem):
    name = unique(stem)
    account(site, name)
    browser.log_in(name)
    return browser


def take_seat(browser, number):
    """By keyboard."""
    expect(browser["#headline"]).to_have_text("Pick a seat to play")
    tab_to(browser, f"[aria-label='Sit here, seat {number}']")
    strike(browser, "Enter")
    browser.sees("Your balance is 10,000")
    strike(browser, "Enter")
    expect(browser["#own-seat"]).to_be_visible()
    shows_focus(browser, "#moves")


def move_by_key(browser, *keys):
    expect(browser["#bets"]).to_be_visible()
    strike(browser, *keys)


def test_four_browsers_play_a_hand_to_the_showdown(site, phone):
    ann, cy, di = logged_in(site, phone(), "Ann"), logged_in(site, phone(), "Cy"), phone()
    bob = logged_in(site, phone(**PROJECTOR), "Bob")
    name = unique("<i>Friday</i>")
    ann.choose_to_host("Texas Hold'em")
    ann.page.get_by_role("textbox", name="Table name").fill(name)
    ann.page.get_by_role("spinbutton", name="Big blind").fill("2000")
    ann.page.get_by_label("List it on the front page").check()
    ann.press("Create room")
    ann.sees("The buy-in must cover the big blind")
    ann.page.get_by_role("spinbutton", name="Big blind").fill("20")
    ann.press("Create room")
    expect(ann["#start"]).to_be_disabled()
    expect(ann["#headline"]).to_have_text("Waiting for 3 more players")
    expect(ann["#lobby img"]).to_be_in_viewport()
    assert_accessible(ann.page)

    di.page.goto("/")
    for browser in (bob, cy, di):
        listing = browser["#public-rooms a"].filter(has_text=name)
        expect(listing).to_contain_text("blinds 10/20")
        listing.click()
    take_seat(bob, 2), take_seat(cy, 3)
    expect(ann["#deal-to-fewer"]).to_have_text("Deal to 3 players")
    di.press("Sit here, seat 5")
    assert_accessible(di.page)
    di["#get-an-account"].get_by_role("link", name="Register").click()
    di.page.wait_for_url("**/signup/**")
    di.register(unique("Di"))
    di.sees("Take seat 5")
    assert_accessible(di.page)
    di.press("Sit down")

    everyone, ear = (ann, bob, cy, di), Ear(cy)
    expect(cy["#start"]).to_be_enabled()
    strike(cy, "Tab", "Enter")
    for browser in everyone:
        expect(browser[".seat.mine[data-spot=bottom] .playing-card"]).to_have_count(2)
        expect(browser[".playing-card[data-suit='?']"]).to_have_count(6)
    expect(ann[".seat.to-move [role=timer]"]).to_be_visible()
    expect(ann["#bets"]).to_be_hidden()
    expect(ann["#latest"]).to_contain_text("posts the big blind, 20")
    ann.press("Pause")
    di.sees("Paused.")
    expect(di["#bets"]).to_be_hidden()
    assert_usable(di)
    di.press("Resume")
    di.press("Pot")
    expect(di["#raise"]).to_have_text("Raise to 70")
    assert_usable(di)
    strike(di, "r", "1", "0", "0")
    bob.press("Sit out")
    bob.press("I'm back")
    strike(di, "Enter")
    ann.move("Call 100"), bob.move("Call 90")
    ear.hears("calls 90. Your turn: 80 to call. The pot is 320, and you have 980.")
    tab_to(cy, "#call")
    strike(cy, "Enter")
    expect(bob["#call"]).to_have_text("Check")
    expect(bob["#fold"]).to_be_hidden()
    shows_focus(cy, "#moves")
    for _ in range(3):
        bob.move("Check"), move_by_key(cy, "f", "c"), di.move("Check"), ann.move("Check")

    for browser in everyone:
        expect(browser["#headline"]).to_have_text(re.compile("(wins|share) 400"))
        expect(browser["#verdict"]).not_to_be_empty()
        assert browser[".playing-card.winning"].count() >= 5
    assert_usable(ann)
    ear.hears(" wins ")
    assert re.search(r"You hold \w+ of \w+ and \w+ of \w+\. ", ear.heard)
    said = [
        "You hold",
        "raises to 100",
        "Flop: ",
        "River: ",
        "Your turn: you can check",
        " checks.",
    ]
    assert [ear.heard.count(each) for each in said] == [1, 1, 1, 1, 3, 12]

    ann.page.get_by_role("spinbutton", name="Ante").fill("5")
    strike(ann, "Tab")
    ear.hears("The host changed the terms: big blind 20, ante 5")
    assert_accessible(cy.page)
    strike(cy, "Tab")
    expect(cy[":focus"]).to_have_text("Accept and play")
    expect(ann["#advice"]).to_have_text("Waiting for 3 more players to sit in or add chips")
    tab_to(cy, "#decline")
    strike(cy, "Enter")
    ear.hears("You have cashed out. Your balance is")
    shows_focus(cy, "#moves")
    di.page.goto("/poker/hands/")
    di.page.get_by_role("link", name=name).click()
    expect(di["#log"]).to_contain_text("raises to 100")


def test_someone_who_leaves_mid_hand_is_told_their_balance_once_it_is_settled(site, phone):
    host = account(site)
    code = host.open_room("poker", min_players=2, seconds=120)
    other = host.watch(code)
    other.do("sit", seat=0, buy_in=1_000)
    ann = logged_in(site, phone(), "Ann")
    ann.page.goto(f"/r/{code}")
    take_seat(ann, 2)
    other.do("start")
    if other.game["to_move"] != other.you["player"]:
        ann.move("Call 25")
        other.until(lambda state: state["game"]["to_move"] == other.you["player"])
    ann.press("Leave the game")
    expect(ann["#advice"]).to_have_text("You leave the table when this hand ends.")
    other.do("raise", turn=other.game["turn"], to=100)
    expect(ann["#advice"]).to_have_text("You have cashed out. Your balance is 9,950.")


def test_a_guest_tries_the_game_alone_and_a_friend_takes_a_computers_seat(phone):
    sam, kit = phone(), phone()
    sam.choose_to_host("Texas Hold'em")
    sam.sees("You need an account to host this")
    expect(sam.page.get_by_role("button", name="Create room")).to_be_hidden()
    code = sam.host("Hold'em practice", name="Sam")
    expect(sam[".seat .plate"].filter(visible=True)).to_have_count(6)
    kit.type_code(code)
    kit.page.get_by_role("button", name="Sit here, seat 4").click()
    assert_accessible(kit.page)
    strike(kit, "K", "i", "t", "Enter")
    expect(sam[".seat"].nth(3)).to_contain_text("Kit")
    sam.press("Invite")
    expect(sam["#lobby img"]).to_be_in_viewport()
    expect(sam[".seat.mine .playing-card"]).to_have_count(2)
    kit.page.set_viewport_size(PROJECTOR["viewport"])
    kit.page.goto(f"/r/{code}/screen")
    expect(kit[".seat .plate"].filter(visible=True)).to_have_count(6)
    assert_accessible(kit.page)

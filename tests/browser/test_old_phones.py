"""The oldest supported browsers cannot run here, so Chromium is made to lack what they lack."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.programs import account, guest, unique

from .accessibility import assert_accessible
from .phone import PHONE, PROJECTOR
from .test_editor import field
from .test_sos import cell, in_order_of_play

pytestmark = pytest.mark.once

NEWER_STYLES = re.compile(
    r"cq[wi]\b(?<!--cqw)|container|light-dark|color-mix|popover-open|subgrid|:dir|/ \"\""
)
WITHOUT_NEWER_SCRIPTS = """
delete AbortSignal.timeout;
const supports = CSS.supports;
CSS.supports = (condition) => !condition.includes("cqw") && supports(condition);
window.FormData = class extends FormData { constructor(form) { super(form); } };
"""
SHARE_OF_WIDTH = """(element, box) =>
    parseFloat(getComputedStyle(element).fontSize) / element.closest(box).clientWidth"""


def aged(browser):
    def misspell(route):
        """A browser drops what it does not know, and so does Chromium."""
        route.fulfill(
            response=(sheet := route.fetch()), body=NEWER_STYLES.sub(r"x\g<0>", sheet.text())
        )

    browser.context.route("**/*.css", misspell)
    browser.context.add_init_script(WITHOUT_NEWER_SCRIPTS)
    return browser


def test_sos_has_its_lines_letters_and_marks(phone):
    ann, bob = aged(phone()), aged(phone(**PHONE, color_scheme="dark"))
    code = ann.host("SOS for two", "Ann")
    bob.join(code, "Bob")
    first, second = in_order_of_play(ann, bob)
    for column, player in enumerate([first, second, first]):
        expect(player["#headline"]).to_have_text("Your turn")
        player["#letters label"].filter(has_text="SOS"[column]).tap()
        cell(player, 0, column).tap()
    for player in (ann, bob):
        expect(player["#strikes line"]).to_have_css("stroke", re.compile("rgb"))
        share = player["#grid .last"].evaluate(SHARE_OF_WIDTH, ".sheet")
        assert share == pytest.approx(0.58 / player["#grid > div"].count(), rel=0.01)
    mark = "(label) => getComputedStyle(label, '::after').content"
    assert first["#letters label:has(:checked)"].evaluate(mark) == '"✓"'


@pytest.mark.parametrize(("size", "share"), [(PHONE, 0.038), (PROJECTOR, 0.0175)])
def test_the_poker_table_scales_with_its_width(site, phone, size, share):
    visitor = aged(phone(**size))
    visitor.page.goto(f"/r/{account(site).open_room('poker')}")
    expect(visitor[".seat"].first).to_be_attached()
    expect(visitor[".table-frame"]).to_have_attribute("style", re.compile("--cqw"))
    assert visitor["#table"].evaluate(SHARE_OF_WIDTH, ".table-frame") == pytest.approx(share, 0.01)


def test_the_menu_opens_and_the_editor_knows_which_button_was_pressed(site, phone):
    author = aged(phone())
    account(site, name := unique("Author"))
    author.log_in(name)
    author["#site-menu"].evaluate("(menu) => menu.removeAttribute('popover')")
    expect(author["#site-menu"]).to_be_hidden()
    author[".opener"].tap()
    author.page.get_by_role("link", name="My quizzes").first.tap()
    field(author, "Title").fill("Animals")
    author.press("Create quiz")
    author.expected_errors.append("400 (Bad Request)")
    field(author, "Question").fill("Bats are blind.")
    field(author, "Kind").select_option("boolean")
    field(author, "Choice 2 is right").check()
    author.press("Next question")
    expect(author["#questions li"]).to_have_count(1)
    expect(field(author, "Question")).to_be_empty()


def test_an_open_ranking_keeps_itself_current(phone):
    visitor = aged(phone())
    visitor.page.goto("/stats/")
    poll = visitor["#ranking"].get_attribute("data-poll")
    visitor.page.wait_for_event("request", lambda request: request.url.endswith(poll))


def test_a_socket_that_throws_is_explained_and_tried_again(site, phone):
    visitor = phone()
    visitor.context.add_init_script("""
        window.RealSocket = WebSocket;
        window.WebSocket = class { constructor() { throw new DOMException("", "SecurityError"); } };
    """)
    visitor.page.goto(f"/r/{guest(site, 'Host').open_room()}")
    visitor.sees("A proxy or firewall may be blocking WebSockets")
    visitor.page.evaluate("() => { window.WebSocket = RealSocket; }")
    expect(visitor["#connection"]).to_be_hidden()


@pytest.mark.parametrize(
    "lack", ["delete window.MathMLElement", "CSS.supports = () => false", "delete window.CSS"]
)
def test_a_browser_below_the_floor_is_told_so(phone, lack):
    visitor = phone()
    visitor.page.goto("/accounts/login/")
    expect(visitor["#old-browser"]).to_be_hidden()
    visitor.context.add_init_script(lack)
    visitor.page.reload()
    expect(visitor.page.get_by_text("This browser is too old")).to_be_in_viewport()


def test_the_big_screen_tells_it_too(site, phone):
    screen = phone(**PROJECTOR)
    screen.context.add_init_script("delete window.MathMLElement")
    screen.page.goto(f"/r/{guest(site, 'Host').open_room()}/screen")
    expect(screen["#old-browser"]).to_be_in_viewport()
    assert_accessible(screen.page)

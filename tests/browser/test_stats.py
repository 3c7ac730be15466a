import json
import re

from playwright.sync_api import expect

from tests.support.programs import PASSWORD, guest, unique

from .phone import PROJECTOR

LONG_NAME = "W" * 18


def assert_fits(phone):
    """The header is one line, and nothing scrolls sideways."""
    brand, header = phone[".brand"].bounding_box(), phone[".whoami"].bounding_box()
    assert header["height"] < 1.5 * brand["height"]
    assert phone.page.evaluate("() => document.documentElement.scrollWidth") == 360


def test_a_game_reaches_an_open_table_its_result_page_and_a_profile(site, phone):
    sam, wall, name = phone(), phone(**PROJECTOR), unique("<i>Sam</i>")
    wall.page.goto("/stats/")
    wall.page.get_by_label("Find a player").fill(name[-6:])
    wall.press("Show")
    wall.sees("Nobody matches")
    rival = guest(site, "Rival")
    code = rival.open_room(public=True)
    host = rival.join(code)
    sam.join(code, name)
    host.do("start")
    for number in range(1, 6):
        sam.reach_question(number)
        sam.answer(right=number > 1)
        host.reach("question", number)
        host.answer(right=False)
        host.reach("reveal", number)
        host.advance()
    host.do("pause")

    row = wall["#ranking tbody td"]
    expect(row).to_have_text(
        [re.compile(r"^\d{3}$"), f"{name} guest", "300.0", "1", "1", "100%", "300", "300"]
    )
    with sam.context.expect_page() as opened:
        sam.page.get_by_role("link", name="See the full result").click()
    sam.page = opened.value
    expect(sam["#standings bdi"]).to_have_text([name, "Rival"])
    expect(sam[".sheet .mark"]).to_have_text(["Wrong −100", *["Right +100"] * 4])
    assert_fits(sam)
    sam.page.get_by_role("link", name="My statistics").click()
    expect(sam.page.get_by_role("img", name="one game, with a score of 300")).to_be_visible()
    assert_fits(sam)
    sam.follow("Stats")
    sam.page.get_by_role("link", name="Wins").click()
    expect(sam["[aria-sort=descending]"]).to_have_text("Wins")
    assert_fits(sam)
    site.manage("check_statistics")


def test_a_user_downloads_their_data_and_deletes_their_account(site, phone):
    ada, username = phone(), unique(LONG_NAME)
    ada.page.goto("/")
    assert_fits(ada)
    ada.register(username)
    assert_fits(ada)
    watcher = guest(site, "Bob").watch(ada.host())
    ada.follow("My data")
    with ada.page.expect_download() as download:
        ada.page.get_by_role("link", name="Download my data").click()
    assert json.loads(download.value.path().read_text())["account"]["name"] == username

    ada.page.get_by_role("link", name="Delete my account").click()
    ada.page.get_by_label("Password").fill(PASSWORD)
    ada.press("Delete my account")
    ada.sees("Your account has been deleted.")
    assert watcher.close_code() == 4404
    ada.host(name=username)
    assert_fits(ada)

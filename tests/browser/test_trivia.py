from playwright.sync_api import expect

from tests.support.chromium import LAN_NAME
from tests.support.programs import PASSWORD, guest, room_of, unique

from .phone import MOVING, PHONE, PROJECTOR


def test_a_registered_player_and_a_guest_join_by_code_and_play_to_the_winners(phone):
    ada, sam, username = phone(), phone(**PHONE, **MOVING), unique("Ada")
    ada.page.goto("/")
    ada.register(username)
    code = ada.host()
    ada.sees("Only this machine can reach this room")
    sam.join(f"{code[:3]} - {code[3:]}".lower(), "<i>Sam</i> 🦊")
    expect(sam["#board .mine"]).to_be_in_viewport(ratio=1)
    expect(sam[".invitation"]).to_be_hidden()
    sam["#invite summary"].tap()
    ada.page.get_by_label("Category").select_option(label="Geography")
    expect(sam["#settings-summary"]).to_contain_text("Geography")
    expect(sam[".invitation"]).to_be_visible()
    ada.press("Start")
    for number in range(1, 6):
        ada.reach_question(number)
        sam.reach_question(number)
        ada.answer(right=number == 1)
        ada.sees("Right! +100" if number == 1 else "Wrong. −100")
        sam.answer()
        expect(ada[".choice.correct"]).to_have_count(1)
    for screen in (ada, sam):
        expect(screen["#headline"]).to_contain_text("<i>Sam</i> 🦊\u2069 wins!")
        expect(screen["#board .score"]).to_have_text(["500", "−300"])
        expect(screen["#podium [data-medal='1'] bdi"]).to_have_text("<i>Sam</i> 🦊")


def test_a_phone_reloads_mid_question_and_can_still_answer(site, phone):
    host, _bob = room_of(site, "Bob")
    sam = phone()
    sam.join(host.state["room"]["code"], "Sam")
    host.do("start")
    sam.reach_question(1)
    sam.page.reload()
    sam.answer()
    sam.sees("Right! +100")
    sam.type_code(host.state["room"]["code"])
    expect(sam[".choice[aria-pressed=true]"]).to_have_count(1)
    expect(sam[".choice[aria-disabled=true]"]).to_have_count(4)
    expect(sam["#my-score"]).to_have_text("100")


def test_staff_kick_a_player_from_admin(site, phone):
    host, _bob = room_of(site, "Bob")
    code, username = host.state["room"]["code"], unique("staff")
    site.create_staff(username, PASSWORD)
    sam, staff = phone(), phone(**PROJECTOR)
    sam.join(code, "Sam")
    staff.log_in(username, then="/admin/rooms/room/")
    staff.page.get_by_role("row", name=code).get_by_role("link", name="Bob, Sam").click()
    staff.page.get_by_role("row", name="Sam").get_by_role("checkbox").check()
    staff["[name=action]"].select_option("kick")
    staff["[name=reason]"].fill("Mind your language")
    staff["button[name=index]"].click()

    sam.sees("The site's staff removed you from this room. Reason: Mind your language")
    host.until(lambda state: [row["name"] for row in state["game"]["board"]] == ["Bob"])
    sam.expected_errors.append("403")
    sam.type_code(code)
    sam.sees("Reason: Mind your language")


def test_joining_works_under_a_lan_name_over_plain_http(site, open_browser):
    url = f"http://{LAN_NAME}:{site.port}"
    hal, sam = open_browser(url), open_browser(url)
    code = hal.host(name="Hal")
    assert hal.page.evaluate("() => isSecureContext") is False
    expect(hal["#link"]).to_have_text(f"{url}/r/{code}")
    expect(hal["#only-this-machine"]).to_have_count(0)
    sam.join(code, "Sam")
    hal.press("Start")
    sam.answer()
    expect(hal["#board .score"]).to_have_text(["100", "0"])


def test_a_guest_registers_mid_game_and_then_hands_the_tablet_on(site, phone):
    host, _bob = room_of(site, "Bob")
    tablet = phone(viewport={"width": 1024, "height": 768}, has_touch=True)
    tablet.join(host.state["room"]["code"], "Sam")
    tablet.press("Not Sam?")
    tablet.press("Log out anyway")
    tablet.give_name("Kim")
    expect(tablet["#my-name"]).to_have_text("Kim")
    host.do("start")
    tablet.answer()
    tablet.sees("Right!")
    tablet.register(unique("Kim"))
    expect(tablet["#my-score"]).to_have_text("100")
    expect(tablet["#board .mine small"]).to_have_text("")


def test_public_rooms_come_and_go_on_an_open_front_page(site, phone):
    visitor, hal = phone(), guest(site, "Hal")
    visitor.page.goto("/")
    private, public = hal.open_room(), hal.open_room(public=True)
    listing = visitor["#public-rooms li"].filter(has_text=public)
    expect(listing).to_contain_text("0 players")
    screen = hal.join(public)
    expect(listing).to_contain_text("1 player")
    expect(visitor["#public-rooms"]).not_to_contain_text(private)
    screen.send("close")
    expect(listing).to_have_count(0)

from playwright.sync_api import expect

from .accessibility import assert_accessible, assert_usable
from .phone import PROJECTOR
from .unsighted import Ear, shows_focus, strike, tab_to


def cell(person, row, column):
    return person[f"#grid [data-row='{row}'][data-column='{column}']"]


def tap(person, row, column, letter):
    expect(person["#headline"]).to_have_text("Your turn")
    person.page.get_by_role("radio", name=letter, exact=True).tap()
    cell(person, row, column).tap()
    expect(cell(person, row, column)).to_have_text(letter)


def type_letter(person, *keys):
    expect(person["#headline"]).to_have_text("Your turn")
    strike(person, *keys)
    expect(person["#headline"]).not_to_have_text("Your turn")


def in_order_of_play(one, other):
    expect(one["#letters"]).to_be_visible()
    return (one, other) if one["#headline"].inner_text() == "Your turn" else (other, one)


def seek(person, name=None):
    person.page.goto("/")
    person.page.get_by_role("button", name="quick match").click()
    if name:
        person.page.get_by_label("Your name").fill(name)
        person.press("Find an opponent")


def test_two_browsers_play_by_touch_and_keyboard_then_replay_and_rematch(phone):
    ann, bob = phone(), phone()
    code = ann.host("SOS for two", "Ann")
    ann.page.get_by_label("Grid size").select_option("3")
    assert_accessible(ann.page)
    ann["#first_wins"].scroll_into_view_if_needed()
    expect(ann["#headline"]).not_to_be_in_viewport()
    bob.join(code, "<b>Bob</b>")
    expect(bob["#grid button"]).to_have_count(9)
    expect(ann["#headline"]).to_be_in_viewport()
    toucher, typist = in_order_of_play(ann, bob)
    ear, rival = Ear(typist), toucher["#my-name"].inner_text()

    tap(toucher, 0, 0, "S")
    ear.hears(f"{rival} put S in row 1, column 1. Your turn.")
    tab_to(typist, "#grid button")
    type_letter(typist, "ArrowUp", "ArrowRight", "o")
    tap(toucher, 0, 2, "S")
    expect(typist["#grid .last"]).to_have_accessible_name(
        f"Row 1, column 3: S, in an SOS by \u2068{rival}\u2069"
    )
    ear.hears(f"{rival} scored 1 with S in row 1, column 3. Ann has ")
    assert_usable(typist)
    type_letter(typist, "ArrowDown", "ArrowLeft", "s")
    tap(toucher, 1, 1, "O")
    type_letter(typist, "ArrowRight", "ArrowRight", "Enter")
    expect(toucher["#strikes line"]).to_have_count(2)
    one, other = toucher["#strikes line"].evaluate_all(
        "all => all.map(line => getComputedStyle(line)).map(s => [s.stroke, s.strokeDasharray])"
    )
    assert one[0] != other[0]
    assert one[1] != other[1]
    tap(toucher, 2, 0, "S")
    type_letter(typist, "ArrowDown", "ArrowLeft", "s")
    tap(toucher, 2, 2, "O")
    toucher.sees("You win!")
    ear.hears(f"The grid is full. {rival} wins!")
    assert [ear.heard.count(each) for each in (" in row ", "Your turn", "Ann has")] == [9, 4, 3]
    assert_accessible(typist.page)
    expect(ann["#duel bdi"]).to_have_text(["Ann", "<b>Bob</b>"])

    viewer = phone(**PROJECTOR)
    viewer.page.goto(f"/r/{code}/screen")
    expect(viewer["#duel .winner bdi"]).to_have_text(rival)
    assert_accessible(viewer.page)
    viewer.context.add_cookies(typist.context.cookies())
    viewer.page.goto(typist.page.get_by_role("link", name="Review moves").get_attribute("href"))
    viewer.sees("Move 0 of 9")
    expect(viewer["#duel .winner"]).to_have_count(0)
    viewer.press("Next")
    expect(viewer["#grid"]).to_have_text("S")
    viewer.page.keyboard.press("End")
    viewer.sees("wins!")
    expect(viewer["#strikes line"]).to_have_count(3)
    for _ in range(3):
        viewer.page.keyboard.press("ArrowLeft")
    expect(viewer["#grid"]).to_have_text("SOSSOS")
    expect(viewer["#duel b"]).to_have_text(["1", "1"])

    tab_to(typist, "#start", "Shift+Tab")
    strike(typist, "Enter")
    expect(typist["#headline"]).to_have_text("Your turn")
    shows_focus(typist, "#grid button")
    toucher.press("Resign")
    typist.sees("You win!")


def test_level_and_size_can_be_chosen_after_choosing_the_computer(phone):
    ann = phone()
    ann.host("SOS against the computer", "Ann")
    expect(ann["#headline"]).to_have_text("Your turn")
    ann.page.get_by_label("Opponent").select_option("hard")
    ann.page.get_by_label("Grid size").select_option("12")
    expect(ann["#grid button"]).to_have_count(144)
    assert ann.page.evaluate("() => document.documentElement.scrollWidth") == 360
    assert cell(ann, 0, 0).bounding_box()["width"] >= 24
    assert_accessible(ann.page)

    ann["#grid [aria-disabled=false]"].first.tap()
    expect(ann["#settings"]).to_be_hidden()
    expect(ann["#headline"]).to_have_text("Your turn")
    expect(ann["#subline"]).to_contain_text("Computer")
    ann.press("Pause")
    ann.sees("Paused.")
    expect(ann["#grid [aria-disabled=false]"]).to_have_count(0)
    assert_usable(ann)


def test_a_quick_match_can_be_cancelled_and_then_found(phone):
    ann, bob = phone(), phone()
    seek(ann, "Ann")
    ann.press("Cancel")
    ann.sees("Play now")
    seek(ann)
    ann.sees("Looking for an opponent")
    assert_accessible(ann.page)
    seek(bob, "Bob")
    for person in (ann, bob):
        expect(person["#duel bdi"]).to_have_text(["Ann", "Bob"])
        expect(person["#seeking"]).to_be_hidden()

    bob.press("Leave the game")
    ann.sees("You win!")
    assert_usable(ann)
    ann.press("Find another opponent")
    ann.sees("Looking for an opponent")
    ann.press("Play the computer instead")
    expect(ann["#duel"]).to_contain_text("Computer")
    seek(bob)
    bob.press("Cancel")
    bob.sees("Play now")

from playwright.sync_api import expect

from .accessibility import assert_accessible

BACKGROUNDS = "(tiles) => tiles.map((tile) => getComputedStyle(tile).backgroundColor)"


def test_a_room_picks_teams_and_keeps_them_through_a_game_of_sos(phone):
    hal, ann, bob = phone(), phone(), phone()
    code = hal.host("Hosted quiz", "Hal")
    ann.join(code, "Ann")
    hal.press("Teams")
    hal.press("One phone a table")
    expect(ann["#head-count"]).to_have_text("1 table")
    bob.type_code(code)
    bob.sees("Your table's name")
    hal.press("Players pick")
    bob.sees("Your name")
    bob.give_name("Bob")
    hal.page.get_by_label("Number of teams").select_option("50")
    expect(ann["#team-choices button"]).to_have_count(50)
    assert len(set(ann["#team-choices button"].evaluate_all(BACKGROUNDS))) == 50
    assert_accessible(ann.page)
    hal.page.get_by_label("Number of teams").select_option("2")
    expect(hal["#team-list li"]).to_have_count(2)

    hal.page.get_by_label("Name of team 2").fill("<b>Us</b>")
    ann.page.get_by_role("button", name="Flamingos").click()
    hal.sees("1 player has not picked yet")
    hal.page.get_by_label("Name of team 2").press("Enter")
    hal.press("1 player")
    hal["#player-list select"].select_option(label="<b>Us</b>")
    expect(ann["#team-choices [aria-pressed=true]"]).to_contain_text("<b>Us</b>")
    hal.page.keyboard.press("Escape")
    hal.press("Done")

    hal.press("Next game")
    hal.page.get_by_role("button", name="SOS for two").click()
    for each in (hal, ann, bob):
        expect(each["#table"]).to_be_visible()
    hal.press("Next game")
    hal.sees("This ends the game that is being played now.")
    hal.press("Questions from the bank")
    hal.press("Start")
    expect(ann["#my-team"]).to_have_text("Your team <b>Us</b>")
    expect(bob["#my-team"]).to_have_text("Your team Flamingos")

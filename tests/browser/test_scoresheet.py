import re

from playwright.sync_api import expect

from tests.support.programs import guest

from .accessibility import assert_usable


def test_a_host_on_a_phone_reads_aloud_gives_time_voids_adjusts_and_finishes(site, phone):
    hal, sam = phone(), phone()
    hal.page.clock.install()
    code = hal.host("Hosted quiz", "Hal")
    sam.join(code, "Sam")
    bob = guest(site, "Bob").join(code)
    for label in ("read it aloud", "in a row"):
        hal.page.get_by_label(label).check()
    hal.page.get_by_label("Scoring").select_option("flat")

    hal["#more-controls summary"].tap()
    hal.press("Points and time")
    hal.page.get_by_label("Find a player").fill("sa")
    hal.press("Sam 0")
    hal.page.get_by_label("Time for each question").select_option("3")
    sam.sees("You have 3× the time")
    assert_usable(hal)
    hal.press("Done")

    for step in ("Start", "Next question"):
        hal.press(step)
        sam.sees("Get ready")
        expect(sam["#answer"]).to_be_hidden()
        hal.press("Start the clock")
        expect(sam["#countdown span"]).to_have_text(re.compile(r"^[3-6]\d$"))
        bob.answer(right=False)
        if step == "Next question":
            hal.sees("1 of 2 answered")
            hal.page.clock.fast_forward(22_000)
            hal.sees("Someone with extra time can still answer")
        sam.answer()
        bob.reach("reveal")
        expect(hal["#overtime"]).to_be_hidden()
    sam.sees("2 right in a row")
    expect(sam["#my-score"]).to_have_text("2,100")

    hal.press("Void a question")
    hal.press("Void question 2")
    sam.sees("This question was voided")
    assert_usable(hal)
    hal.press("Done")
    hal.press("Finish now")
    expect(sam["#headline"]).to_contain_text("Sam")

    hal.press("Points and time")
    hal.page.get_by_label("Find a player").fill("")
    hal.press("Bob 0")
    hal.page.get_by_label("Points", exact=True).fill("1500")
    hal.press("Give")
    hal.sees("Score: 1,500, with your adjustment of 1,500")
    expect(sam["#headline"]).to_contain_text("Bob")
    hal.press("Done")
    hal.press("Play again")
    sam.sees("Your total: 1,000, #2")
    assert guest(site, "Eve").get(f"/api/v1/rooms/{code}/scoresheet").status_code == 403

    hal.press("Close room")
    expect(hal["#farewell a:visible"]).to_have_text(["Go to the front page", "Report"])
    expect(sam["#farewell a:visible"]).to_have_text(["Go to the front page"])

"""A teacher's week, and a pupil's evening."""

import re
from datetime import UTC, datetime

import pytest
from playwright.sync_api import expect

from tests.support.programs import account, unique
from tests.trivia.quizzes import CHOICE, NUMBER, OPEN, SLIDE, TYPED, plant

from .accessibility import assert_usable

pytestmark = pytest.mark.once


def write(pupil, text):
    pupil.page.get_by_label("Your answer").filter(visible=True).fill(text)
    pupil.press("Send answer")


def test_a_class_is_listed_set_homework_marked_and_then_plays_live(site, phone):
    account(site, username := unique("teacher"))
    plant(site, username, [CHOICE, SLIDE, TYPED, NUMBER, OPEN])
    teacher, ann = (
        phone(timezone_id="America/Lima", viewport={"width": 1280, "height": 720}),
        phone(),
    )
    teacher.log_in(username, then="/groups/")
    teacher.page.get_by_label("The class or league").fill("7B")
    teacher.page.get_by_label("Names").fill("First name\tSurname\nAnn\tLee\nBob\tRoy")
    teacher.press("Create group")
    expect(teacher.page.get_by_label("Names")).to_have_value("Ann Lee\nBob Roy")
    teacher.press("Create group")
    teacher.page.get_by_role("link", name="Print the passes").click()
    key, markbook = teacher[".pass"].first.inner_text(), teacher.page.url.removesuffix("cards")

    teacher.page.goto("/quizzes/")
    teacher.page.get_by_role("link", name="Set homework").click()
    teacher.page.get_by_label("Deadline").fill(
        f"{(year := datetime.now(UTC).year + 1)}-06-01T18:00"
    )
    teacher.press("Set it")
    expect(teacher["header time"]).to_have_attribute("datetime", f"{year}-06-01T23:00:00+00:00")

    ann.type_code(teacher[".handout .code"].inner_text())
    ann.page.get_by_label("Your pass").fill(key)
    ann.press("Use it")
    ann.press("That’s me")
    ann.press("Start")
    ann[".choice"].filter(has=ann.page.get_by_text("4", exact=True).and_(ann[".prose"])).tap()
    ann.sees("Wrong.")
    ann.sees("Only 1.")
    assert_usable(ann)
    ann.page.reload()
    ann.sees("Get a drink.")
    ann.press("Next")

    ann.expected_errors.append("ERR_INTERNET_DISCONNECTED")
    ann.reach_question(3)
    ann.context.set_offline(True)
    write(ann, "Sao Paolo")
    ann.sees("No connection.")
    ann.context.set_offline(False)
    ann.press("Next")
    write(ann, "42.2")
    ann.sees("Right!")
    ann.press("Next")
    write(ann, "Scattering")
    ann.press("Next")
    ann.sees("You got 1 of 3 right.")

    teacher.press("Mark answers")
    for answer in ("Sao Paolo", "Scattering"):
        teacher.press(f"Right: {answer}")
        expect(teacher[f"[aria-label='Right: {answer}'][aria-pressed=true]"]).to_be_visible()
    assert_usable(teacher)
    teacher.press("Done")
    teacher.sees("Started: 1. Finished: 1.")

    ann.page.get_by_role("link", name="Practise my mistakes").click()
    ann[".choice"].filter(has=ann.page.get_by_text("5", exact=True).and_(ann[".prose"])).tap()
    ann.sees("Right!")
    ann.press("Next")
    ann.sees("You got 3 of 4 right.")

    teacher.page.goto(markbook)
    expect(teacher[".markbook tbody tr"]).to_have_text(
        [re.compile("Ann Lee.*75.*75", re.S), re.compile("To do")]
    )
    teacher.press("Host a game")
    expect(teacher["#start"]).to_be_visible()
    ann.page.get_by_role("link", name="7B").click()
    ann.page.get_by_role("link", name="Go to the game").click()
    expect(teacher["#board bdi"]).to_have_text(["Ann Lee"])

"""Formulas, code, picture choices, clips, pairs, clouds, open answers and slides, as played."""

import pytest
from playwright.sync_api import expect

from games.questions import Item
from tests.support.programs import account, unique
from tests.trivia.quizzes import CLOUD, MATCH, OPEN, SLIDE, TUNE, plant

from .accessibility import assert_usable
from .phone import PROJECTOR

pytestmark = pytest.mark.once

FORMULA = Item(
    text=r"Solve $x^2 = \frac{9}{4}$ for <b>$5 or $10</b>",
    choices=(r"$\frac{3}{2}$", r"$\sqrt{3}$", "a b", "a\nb"),
    correct=(0,),
    explanation=r"Take the root: \(\sqrt{9/4}\).",
)
CODE = Item(
    text="What does this print?\n```python\nfor n in range(2):\n    print(n)\n```",
    choices=("`0 1`", "```\n0\n1\n```"),
    correct=(1,),
    picture="teal",
    alt="A snake",
)
FLAGS = Item(text="Which is red?", choices=("One", "Two"), correct=(0,), pictures=("red", "blue"))
QUIZ = [FORMULA, CODE, FLAGS, TUNE, MATCH, SLIDE, CLOUD, OPEN]
NOTE_PLAYING = """(video) => {
  window.heard = [];
  for (const type of ["playing", "pause"])
    video.addEventListener(type, () => heard.push(video.currentTime));
}"""


def test_each_is_played_on_a_phone_and_the_big_screen_and_reported(site, phone):
    teacher = account(site, username := unique("teacher"))
    [quiz, _picture] = plant(site, username, QUIZ)
    code = teacher.open_room(preset="hosted", quiz=quiz, timers=False, shuffle=False)
    host, screen, ann, bob = phone(), phone(**PROJECTOR), phone(), phone()
    host.log_in(username, then=f"/r/{code}")
    screen.page.goto(f"/r/{code}/screen")
    screen.page.mouse.click(5, 500)  # A browser plays sound only after a tap.
    ann.join(code, "Ann")
    bob.join(code, "Bob")

    def look():
        assert_usable(ann, screen)

    def both_tap(tile):
        for each in (ann, bob):
            each[".choice"].nth(tile).tap()
        expect(ann["#verdict"]).to_contain_text("Right!")
        look()

    def both_write(selector, *texts):
        for each, text in zip((ann, bob), texts, strict=True):
            each[selector].fill(text)
            each.press("Send answer")

    screen["video"].evaluate(NOTE_PLAYING)
    host.press("Start")
    for each in (ann, screen):
        expect(each["#question-text mfrac"]).to_have_text("94")
        expect(each["#question-text"]).to_contain_text("<b>$5 or $10</b>")
    one_line, two_lines = (ann[".choice .prose"].nth(n).bounding_box()["height"] for n in (2, 3))
    assert two_lines > 1.5 * one_line
    both_tap(0)

    host.press("Next question")
    assert ann["#question-text code"].inner_text() == "for n in range(2):\n    print(n)"
    ann.press("Enlarge the picture: A snake")
    expect(ann["#enlarged img"]).to_have_css("background-color", "rgb(255, 255, 255)")
    # In its corner, or the tap on the answer beneath could be the second of a double tap.
    ann["#enlarged button"].click(position={"x": 5, "y": 5})
    both_tap(1)

    host.press("Next question")
    assert ann.page.get_by_alt_text("Two").evaluate("(i) => i.decode().then(() => true)")
    both_tap(0)

    host.press("Next question")
    ann.sees("It plays on the big screen.")
    both_tap(0)
    start, end = screen.page.evaluate("heard")
    assert 0.5 <= start < 1.4 < end < 2.5
    assert ann["video"].get_attribute("src") is None

    host.press("Next question")
    look()
    for each, first in [(ann, "Lima"), (bob, "Oslo")]:
        for capital in (first, "N'Djamena", "Suva", "Vientiane"):
            each[".partners"].get_by_text(capital).tap()
        each.press("Send answer")
    expect(bob["#verdict"]).to_contain_text("750")
    look()

    host.press("Next question")
    screen.sees("Get a drink.")
    look()

    host.press("Next")
    both_write("#typed", "Splendid", "Dreary")
    screen.sees("Dreary")
    look()
    host.press("Mark answers")
    host.press("Strike Dreary")
    expect(screen.page.get_by_text("Dreary")).to_have_count(0)
    host.page.keyboard.press("Escape")

    host.press("Next question")
    both_write("#own-pad textarea", "Air scatters blue light.", "The sea.")
    ann.sees("Your answer is with the host.")
    host.press("Mark answers")
    host.press("Right: Air scatters blue light.")
    expect(ann["#verdict"]).to_contain_text("Right!")
    host.press("Show Air scatters blue light.")
    screen.sees("Air scatters blue light.")
    look()
    host.page.keyboard.press("Escape")
    host.press("Show the winners")
    expect(host["#board .score"]).to_have_text(["6,000", "4,750"])
    host.page.goto(host["#report-link"].get_attribute("href"))
    expect(host["mfrac"].first).to_be_visible()
    assert_usable(host)

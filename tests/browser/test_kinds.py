import re

from msgspec.structs import replace
from playwright.sync_api import expect

from games.questions.numbers import read_number, value_of
from tests.support.programs import account, unique
from tests.trivia.quizzes import BOOLEAN, CHOICE, MULTIPLE, NUMBER, ORDER, POLL, TYPED, plant

from .accessibility import assert_usable
from .phone import PROJECTOR
from .unsighted import Ear, shows_focus, strike, tab_to

PLANETS = ("Mercury", "Venus", "Earth", "Mars", "Jupiter", "Saturn")
PICTURED = {"picture": "teal", "alt": "A hint", "explanation": "Because <i>it is</i> so."}
QUIZ = [
    replace(CHOICE, choices=tuple("456789"), **PICTURED),
    BOOLEAN,
    MULTIPLE,
    replace(TYPED, **PICTURED),
    NUMBER,
    replace(
        ORDER,
        text="Nearest the Sun first",
        choices=PLANETS,
        correct=tuple(range(6)),
        explanation="Uranus is next.",
    ),
    replace(
        POLL,
        text="After a long evening of questions, which would you like us to serve? " * 3,
        choices=("Tea", "Coffee", *(f"{n} cups of something else altogether " * 2 for n in "2345")),
        picture="plum",
    ),
]


def fits(screen):
    """Nothing of the question is off the screen's side; nor, on a projector, off its foot."""
    size, box = screen.page.viewport_size, screen["#question"].bounding_box()
    assert screen.page.evaluate("() => document.documentElement.scrollWidth") <= size["width"]
    if size == PROJECTOR["viewport"]:
        assert screen.page.evaluate("() => scrollY") + box["y"] + box["height"] <= size["height"]


def tap(phone, *texts):
    for text in texts:
        phone[".choice"].filter(has=phone.page.get_by_text(text, exact=True)).tap()


def put_in_order(phone, move):
    for place, planet in enumerate(PLANETS):
        if steps := phone["#order .text"].all_text_contents().index(planet) - place:
            move(phone, f'[aria-label="Move {planet} up"]', steps)
    expect(phone["#order .text"]).to_have_text(PLANETS)


def by_touch(phone, button, steps):
    for _ in range(steps):
        phone[button].tap()


def by_keys(phone, button, steps):
    tab_to(phone, button)
    strike(phone, *["Enter"] * steps)
    shows_focus(phone, button)


def enter(person, selector):
    expect(person[selector]).to_be_visible()
    tab_to(person, selector)
    strike(person, "Enter")


def test_a_host_plays_every_kind_with_a_thumb_and_a_keyboard(site, phone):
    username = unique("teacher")
    account(site, username)
    plant(site, username, QUIZ)
    host, ann, bob = phone(**PROJECTOR), phone(), phone(viewport={"width": 360, "height": 720})
    host.log_in(username)
    code = host.host("Hosted quiz")
    ann.join(code, "Ann")
    bob.join(code, "Bob")
    keys, ear = bob.page.keyboard, Ear(bob)

    host["#seconds"].fill("")
    host["#seconds"].blur()
    expect(host["#shuffle"]).to_be_hidden()
    host.page.get_by_label("Quiz", exact=True).select_option(label="Friday <b>quiz</b>")
    expect(ann["#quiz-title"]).to_have_text("Friday <b>quiz</b>")
    expect(host["#shuffle"]).to_be_visible()
    expect(host["#category"]).to_be_hidden()
    expect(bob["#quiz"]).to_have_count(0)

    assert_usable(host)

    def go_on(number, button="#advance"):
        enter(host, button)
        for screen in (host, ann, bob):
            screen.reach_question(number)
            fits(screen)
        shows_focus(host, "#advance")
        ear.hears(f"Question {number} of 7. {QUIZ[number - 1].text.strip()}")

    def verdicts(anns, bobs):
        expect(ann["#verdict"]).to_have_text(anns)
        expect(bob["#verdict"]).to_have_text(bobs)
        expect(host["#advance"]).not_to_have_text("Reveal the answer")
        for screen in (host, ann, bob):
            fits(screen)
        shows_focus(bob, "main :focus")

    go_on(1, "#start")
    ann.page.wait_for_function("() => document.querySelector('[alt=\"A hint\"]').naturalWidth")
    expect(ann["#explanation"]).to_be_hidden()
    tap(ann, "7")
    tab_to(bob, ".choice")
    assert_usable(bob)
    keys.press("6")
    verdicts("Right! +1,000", "Wrong.")
    host.sees("Because <i>it is</i> so.")
    ear.hears("Pick one. 1: 4; 2: 5; 3: 6; 4: 7; 5: 8; 6: 9.")
    ear.hears("Wrong. The answer is 5, 7. Because <i>it is</i> so.")
    assert_usable(bob)

    go_on(2)
    tap(ann, "True")
    strike(bob, "Tab", "Space")
    verdicts("Wrong.", "Right! +1,000")

    go_on(3)
    ann.sees("Select all that apply · Double points")
    tap(ann, "Mars", "Pluto", "Pluto", "Venus")
    keys.press("1")
    keys.press("Enter")
    ann.sees("1 of 2 answered")
    assert_usable(ann)
    ann.press("Send answer")
    verdicts("Right! +2,000", "Wrong.")

    go_on(4)
    ann["#typed"].fill("sao pa")
    keys.type("<b>SP\n")
    ann.sees("1 of 2 answered")
    ann.page.keyboard.type("ulo\n")
    verdicts("Right! +1,000", "Wrong.")
    expect(host["body"]).not_to_contain_text("<b>SP")
    expect(bob["#review"]).to_be_hidden()
    enter(host, "#review")
    expect(host["#marking-questions li"]).to_have_count(2)
    assert_usable(host)
    enter(host, '[aria-label="Right: <b>SP"]')
    verdicts("Right! +1,000", "Right! +1,000")
    host.press("Wrong: <b>SP")
    expect(bob["#verdict"]).to_have_text("Wrong.")
    host.press("Right: <b>SP")
    host.press("Save to quiz: <b>SP")
    host.sees("The quiz now accepts")
    strike(host, "Escape")

    go_on(5)
    ann["#typed"].fill("far")
    ann.sees("Type a number")
    ann["#typed"].fill("42,1")
    ann.sees("Reads as 42.1")
    assert_usable(ann)
    ann.press("Send answer")
    keys.type("42.3\n")
    verdicts("Nearest! +1,000", "Nearest! +1,000")
    host.sees("2 players came nearest")

    go_on(6)
    put_in_order(ann, by_touch)
    put_in_order(bob, by_keys)
    bob.page.wait_for_function("() => !document.getAnimations().length")
    assert_usable(bob)
    enter(bob, "#send")
    ear.hears("Now in place")
    ann.sees("1 of 2 answered")
    ann.press("Move Venus up")
    ann.press("Send answer")
    verdicts("Wrong.", "Right! +1,000")
    expect(ann["#order .text"]).to_have_text(PLANETS)
    expect(ann["#given-order"]).to_have_text(re.compile("You answered: .Venus., .Mercury., .Earth"))
    expect(bob["#given-order"]).to_be_hidden()
    assert_usable(ann)

    go_on(7)
    expect(ann["#given-order"]).to_be_hidden()
    tap(ann, "Coffee")
    keys.press("2")
    verdicts("Thanks for voting.", "Thanks for voting.")
    expect(host[".choice .tally"]).to_have_text([f"{count} players" for count in "020000"])
    assert_usable(ann)
    enter(host, "#advance")
    expect(host["#board .score"]).to_have_text(["5,000", "4,000"])
    shows_focus(host, "#headline")
    ear.hears("Ann wins! Place 2: Bob. You are in place 2, with a score of 4,000.")
    assert ear.heard.count("Question 3 of 7") == 1
    assert "of 2 answered" not in ear.heard


def test_the_phone_and_the_server_read_numbers_alike(phone):
    either = {"3,14": 3.14, "0,125": 0.125, "1.234,5": 1234.5, "1,234.5": 1234.5, "−1 000": -1000}
    either |= {"3/4": 0.75, "-1 1/2": -1.5, "1½": 1.5, "1/3": 1 / 3, "1.000.000": 1e6, "１２": 12}
    either |= dict.fromkeys(("", "NaN", "Infinity", "1e999", "0x10", "1,2,3", "1/0", "10²", "1 2"))
    readings = [(typed, mark, value) for typed, value in either.items() for mark in ".,"]
    readings += [("1,500", ".", 1500), ("1,500", ",", 1.5), ("384.400", ",", 384400)]
    wanted = [value for *_, value in readings]
    stored = [read_number(typed, mark) for typed, mark, _value in readings]
    assert [each and float(value_of(each)) for each in stored] == wanted
    page = phone(locale="es-ES").page
    page.goto("/")
    read = """async (cases) => {
        const script = document.querySelector("script[src$='/old-browser.js']").src;
        const { readNumber } = await import(new URL("questions/numbers.js", script));
        return [...cases.map(([typed, mark]) => readNumber(typed, mark)), readNumber("384.400")];
    }"""
    assert page.evaluate(read, [list(each) for each in readings]) == [*wanted, 384400]

"""The big screen as a show, the phone as a controller, and the way in for a new host."""

import pytest
from msgspec.structs import replace
from playwright.sync_api import expect

from games.rooms.models import Room
from tests.quizzes.own.support import picture
from tests.support.programs import account, guest, unique
from tests.trivia.quizzes import CHOICE, plant

from .accessibility import assert_accessible, assert_usable
from .phone import MOVING, PHONE, PROJECTOR

pytestmark = pytest.mark.once

SMALL_PHONE = PHONE | {"viewport": {"width": 360, "height": 640}}
WORDY = replace(
    CHOICE,
    text="Which of these statements about the causes of the First World War is best supported?",
    choices=tuple(
        f"{first}, which drew the great powers one after another into a war that none had planned"
        for first in ("Rival alliances", "The naval arms race", "Nationalism", "Imperial rivalry")
    ),
    correct=(0,),
    explanation="",
)
ANIMALS = replace(
    CHOICE,
    text="Which have three hearts?",
    choices=("Flamingos", "Octopuses", "Hippopotamuses", "Chimpanzees"),
    correct=(1,),
    explanation="",
)
TYPE_SIZE = """(text) => new Promise(requestAnimationFrame)
  .then(() => parseFloat(getComputedStyle(text).fontSize))"""
NO_WORD_BREAKS = """() => ![...document.querySelectorAll("#choices .text .prose")].flatMap(
  ({ firstChild: text }) => [...text.data.matchAll(/\\p{L}+/gu)].filter(({ 0: word, index }) => {
    const range = new Range();
    range.setStart(text, index);
    range.setEnd(text, index + word.length);
    return range.getClientRects().length > 1;
  })).length"""


def hosted(site, *items, **settings):
    """The host's username, and the code of their room."""
    teacher = account(site, username := unique("teacher"))
    [quiz] = plant(site, username, items)
    code = teacher.open_room(preset="hosted", quiz=quiz, shuffle=False, seconds=600, **settings)
    return username, code, teacher.watch(code)


def test_every_theme_reads_on_the_big_screen_and_on_phones_in_any_colour(site, phone):
    username, code, host = hosted(site, ANIMALS)
    desk, screen, ann = phone(), phone(**PROJECTOR), phone(**SMALL_PHONE)
    desk.log_in(username, then=f"/r/{code}")
    screen.page.goto(f"/r/{code}/screen")
    ann.join(code, "Ann")

    desk.press("Look")
    logo = {"name": "logo.png", "mimeType": "image/png", "buffer": picture()}
    desk.page.get_by_label("Logo", exact=True).set_input_files(logo)
    expect(screen["#logo"]).to_have_js_property("naturalWidth", 60)
    assert_usable(desk)

    host.do("start")
    ann[".choice"].nth(1).tap()
    host.reach("reveal")
    # Each of these would vanish into its theme's page.
    colours = ["#ffffff", "#1d3b31", "#000000", "#ffff00", "#220044"]
    for theme, faint in zip(Room.Theme.values, colours, strict=True):
        desk.page.get_by_label("Theme").select_option(theme)
        for colour in ("", faint):
            host.do("dress", colour=colour)
            for each in (screen, ann):
                expect(each[f"html[data-theme={theme}]"]).to_be_attached()
                expect(each["html[style*=accent]"]).to_have_count(1 if colour else 0)
                assert_accessible(each.page)


def test_a_wordy_question_fits_a_small_phone_and_no_word_breaks_on_the_big_screen(site, phone):
    _username, code, host = hosted(site, WORDY, ANIMALS)
    ann, screen = phone(**SMALL_PHONE, **MOVING), phone(**PROJECTOR, **MOVING)
    bob = guest(site, "Bob").join(code)
    ann.join(code, "Ann")
    screen.page.goto(f"/r/{code}/screen")
    screen.sees("Ann")
    host.do("start")
    expect(ann[".masthead"]).to_be_hidden()
    for part in (ann["#question-text"], ann["#countdown"], ann[".choice"].nth(3)):
        expect(part).to_be_in_viewport(ratio=1)
    assert ann.page.evaluate("scrollY") == 0
    # Tiles that are still flying in must not count as too large for the screen.
    assert screen["#choices .prose"].first.evaluate(TYPE_SIZE) > 30

    bob.do("answer", turn=bob.reach("question")["game"]["turn"], choice=0)
    ann[".choice"].nth(1).tap()
    expect(ann["#place"]).to_contain_text("Place 2, ")
    expect(ann["#result[data-right=false]"]).to_be_in_viewport(ratio=1)
    host.reach("reveal")
    host.advance()
    host.advance()
    expect(screen["#choices .right"]).to_contain_text("Octopuses")
    for width, height in ((1920, 1080), (1024, 768)):
        screen.page.set_viewport_size({"width": width, "height": height})
        screen.page.wait_for_function(NO_WORD_BREAKS)

    host.advance()
    expect(screen["#podium bdi"]).to_have_text(["Bob"])


def test_the_big_screen_asks_for_sound_once_counts_in_and_tells_of_extra_time(site, phone):
    username, code, host = hosted(site, ANIMALS)
    screen, ann = phone(viewport={"width": 1024, "height": 768}, **MOVING), phone()
    screen.log_in(username, then=f"/r/{code}/screen")
    screen.press("Yes, please")
    expect(screen["#volume"]).to_be_attached()
    screen.page.reload()
    expect(screen["#sound"]).to_contain_text("Mute")
    expect(screen["#sound-offer"]).to_be_hidden()

    ann.join(code, "Ann")
    before = screen["#lobby .avatar"].inner_html()
    ann.press("Hat")
    expect(screen["#lobby .avatar"]).not_to_have_js_property("innerHTML", before)
    ann.press("🎉")
    expect(screen["#sky"]).to_have_text("🎉")
    expect(screen["#fullscreen"]).to_have_css("opacity", "0")

    host.do("configure", settings={"seconds": 5})
    host.do("extend_time", player=host.game["board"][0]["player"], factor=None)
    screen["#next"].click()
    expect(screen["#count-in"]).not_to_be_empty()
    expect(screen["#overtime"]).to_be_visible()


def test_own_cards_stack_and_clock_stay_clear_of_the_bets_at_a_table_of_nine(site, phone):
    person, ann = guest(site, "Host"), phone(**SMALL_PHONE)
    code = person.open_room("poker", practice=True, seats=9, seconds=600)
    others = [person.watch(code), *(guest(site, f"Player {n}").watch(code) for n in range(7))]
    for seat, other in enumerate(others):
        other.do("sit", seat=seat)
    ann.page.goto(f"/r/{code}")
    ann.press("Sit here, seat 9")
    ann.page.get_by_label("Your name").fill("Ann")
    ann.page.get_by_label("Your name").press("Enter")
    expect(ann[".seat.mine .plate"]).to_be_visible()
    mover, by_id = others[0], {other.you["player"]: other for other in others}
    mover.do("start")
    while (game := mover.game)["to_move"] in by_id:
        mover = by_id[game["to_move"]]
        mover.do("call", turn=game["turn"])

    expect(ann["#raise"]).to_be_in_viewport(ratio=1)
    for name in (".cards", ".chip-count", "[role=timer]"):
        expect(part := ann[f".seat.mine {name}"]).to_be_in_viewport(ratio=1)
        box = part.bounding_box()
        assert box["y"] + box["height"] <= ann["#bets"].bounding_box()["y"]


def test_a_newcomer_hosts_in_two_taps_or_tries_the_sample(site, phone):
    visitor = phone(**SMALL_PHONE)
    visitor.page.goto("/")
    for way_in in (".code-entry button", ".hero .host"):
        expect(visitor[way_in]).to_be_in_viewport(ratio=1)
    for game, part in (("Quiz", "#start"), ("Poker", "#own-seat"), ("SOS", "#me")):
        visitor.page.goto("/")
        visitor.page.get_by_role("link", name="Host", exact=True).tap()
        visitor[".games .tile"].filter(has=visitor.page.get_by_text(game, exact=True)).tap()
        expect(visitor[part]).to_be_visible()

    visitor.page.goto("/")
    expect(visitor["#own-rooms li"]).to_have_count(3)
    visitor.page.goto("/host")
    visitor.press("Try a two-minute sample quiz")
    visitor.press("Start")
    visitor.sees("Which planet has the most moons?")

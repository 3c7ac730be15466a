from msgspec.structs import replace
from playwright.sync_api import expect

from tests.support.programs import account, guest, room_of, unique
from tests.trivia.quizzes import CHOICE, plant

from .accessibility import assert_usable
from .phone import PROJECTOR
from .unsighted import strike

LONGEST = replace(
    CHOICE,
    text="Which? " * 285,
    choices=tuple(f"{n} is the one " * 38 for n in range(6)),
    explanation="Because. " * 222,
)


def test_a_playing_hosts_laptop_is_driven_by_keys_and_keeps_their_cards_hidden(site, phone):
    username = unique("teacher")
    teacher = account(site, username)
    [quiz] = plant(site, username, [LONGEST, CHOICE])
    code = teacher.open_room(preset="hosted", quiz=quiz)
    host = teacher.join(code)
    guest(site, "Ann").join(code)
    screen = phone(viewport={"width": 1024, "height": 768})
    screen.log_in(username, then=f"/r/{code}/screen")
    keys = screen.page.keyboard

    def hold(key, label):
        """Down again without an up is a key's repeat."""
        expect(screen["#next[aria-disabled=false]:visible"]).to_contain_text(label)
        keys.down(key)

    hold("Space", "Start")
    hold("Space", "Reveal the answer")
    strike(screen, "p")
    screen.sees("Paused.")
    assert host.until(lambda state: state["room"]["paused"])["game"]["phase"] == "question"
    assert_usable(screen)
    strike(screen, "p")
    hold("PageDown", "Reveal the answer")
    for part in ("#question-text", "#choices", "#explanation"):
        expect(screen[part]).to_be_in_viewport(ratio=1)

    strike(screen, "m")
    host.do("next_game", game="poker", settings={"min_players": 2})
    for seat, player in enumerate((host, account(site).watch(code))):
        player.do("sit", seat=seat, buy_in=1_000)
    hold("ArrowRight", "Deal")
    host.until(lambda state: state["you"]["cards"])
    expect(screen.page.get_by_role("img", name="A card, face down")).to_have_count(4)
    expect(screen[".playing-card"]).to_have_count(4)
    expect(screen["#sound"]).to_contain_text("Mute")


def test_zooming_to_200_percent_doubles_the_big_screens_type(site, phone):
    host, _ann = room_of(site, "Ann", preset="hosted", seconds=600)
    host.do("start")
    zoomed = phone(viewport={"width": 960, "height": 540}, device_scale_factor=2)
    zoomed.page.goto(f"/r/{host.state['room']['code']}/screen")
    # 32 px is 64 of the display's own, where the unzoomed page has 32.
    expect(zoomed["html"]).to_have_css("font-size", "32px")
    for part in ("#choices li:last-child", "#sound"):
        zoomed[part].scroll_into_view_if_needed()
        expect(zoomed[part]).to_be_in_viewport(ratio=0.9)
    assert_usable(zoomed)
    host.advance()
    expect(zoomed["#headline"]).to_be_in_viewport()
    zoomed.page.set_viewport_size(PROJECTOR["viewport"])
    expect(zoomed["html"]).to_have_css("font-size", "32px")

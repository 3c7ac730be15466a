import pytest
from playwright.sync_api import expect

from tests.support.programs import room_of

from .accessibility import assert_usable

pytestmark = pytest.mark.once


def test_a_tie_of_many_names_those_who_fit_and_counts_the_rest(site, phone):
    names = [f"Pupil {number}" for number in range(7)]
    host, best, *pupils = room_of(site, "Best", *names, preset="hosted", questions=1, seconds=None)
    host.do("start")
    for player in (best, *pupils):
        player.answer()
    host.reach("reveal")
    host.advance()
    screen = phone(viewport={"width": 1024, "height": 768})
    screen.page.goto(f"/r/{host.state['room']['code']}/screen")
    expect(screen["#headline"]).to_have_text("8 players tie for the win!")
    expect(screen["#podium bdi"]).to_have_text(["Best", *names])
    assert_usable(screen)

    host.do("adjust", player=best.you["player"], points=1)
    expect(screen["#podium [data-medal='2'] bdi"]).to_have_text(names[:6])
    screen.sees("and 1 more")

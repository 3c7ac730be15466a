from playwright.sync_api import expect

from tests.support.programs import guest, room_of

from .accessibility import assert_usable


def test_the_podium_has_the_three_best_scores_however_many_tie(site, phone):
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

    guest(site, "Latecomer").join(host.state["room"]["code"])
    host.do("adjust", player=best.you["player"], points=1)
    expect(screen["#podium [data-medal='2'] bdi"]).to_have_text(names[:6])
    screen.sees("and 1 more")

    for pupil, points in zip(pupils, (1, 1, -1, -1, -1, -1, -2), strict=True):
        host.do("adjust", player=pupil.you["player"], points=points)
    expect(screen["#podium b"]).to_have_text(["1", "4", "8"])
    expect(screen["#podium bdi"]).to_have_text(["Best", *names])
    expect(screen["#runners-up"]).to_be_hidden()

    for pupil in pupils[1:]:
        host.do("kick", player=pupil.you["player"])
    expect(screen["#podium bdi"]).to_have_text(["Best", names[0]])

    host.post("close")
    expect(screen["#farewell"]).to_be_visible()
    assert_usable(screen)

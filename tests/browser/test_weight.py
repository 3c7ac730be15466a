import pytest
from playwright.sync_api import expect

from games.contract import GAMES
from tests.support.programs import account

from .phone import PHONE

pytestmark = pytest.mark.once

LOADED = """() => performance.getEntries().filter((entry) => "transferSize" in entry)
    .map((each) => [each.name, each.transferSize, each.encodedBodySize, each.decodedBodySize])"""


@pytest.mark.parametrize("game", GAMES)
def test_a_players_first_page_is_under_100_kb_compressed_and_then_cached(site, phone, game):
    """In Spanish, which loads all that English does and a full catalog too."""
    code, visitor = account(site).open_room(game), phone(**PHONE, locale="es")
    visitor.page.goto(f"/r/{code}")
    first = visitor.page.evaluate(LOADED)
    assert any("/es/words-" in name for name, *_ in first)
    assert sum(sent for _, sent, _, _ in first) < 100_000
    assert [name for name, _, packed, size in first if size > 1000 and packed >= size] == []

    visitor.page.goto(f"/r/{code}")
    again = [name for name, sent, _, _ in visitor.page.evaluate(LOADED) if sent]
    assert [name for name in again if "/r/" not in name] == []


def test_joining_takes_at_most_ten_requests_and_one_socket(site, phone):
    code, visitor = account(site).open_room(preset="hosted"), phone(**PHONE)
    requests, sockets = [], []
    visitor.page.on("request", lambda request: requests.append(request.url))
    visitor.page.on("websocket", lambda socket: sockets.append(socket.url))
    visitor.page.goto(f"/r/{code}")
    visitor.give_name("Ann")
    expect(visitor["#me"]).to_be_visible()
    visitor.sees("Not Ann?")
    expect(visitor[":focus-visible"]).to_have_count(0)
    assert len(requests) <= 10, requests
    assert len(sockets) == 1

    visitor.page.reload()
    expect(visitor["#me"]).to_contain_text("Ann")

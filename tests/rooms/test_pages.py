import io

import pytest
import segno

from games.live import addresses
from games.rooms.commands import Leave, Pair
from games.rooms.engine.replica import Replica
from games.rooms.models import Room

pytestmark = pytest.mark.django_db(transaction=True)


def qr_code_of(link):
    image = io.BytesIO()
    segno.make_qr(link).save(image, kind="svg", border=2, light="#fff", omitsize=True)
    return image.getvalue()


@pytest.mark.parametrize(
    ("browsed", "lan", "public", "shown", "warned"),
    [
        ("localhost:8000", None, "", "http://localhost:8000", True),
        ("[::1]:8000", None, "", "http://[::1]:8000", True),
        ("localhost:8000", "http://192.168.1.5:8000", "", "http://192.168.1.5:8000", False),
        ("laptop.local:8000", "http://192.168.1.5:8000", "", "http://laptop.local:8000", False),
        ("localhost:8000", None, "https://quiz.example", "https://quiz.example", False),
    ],
)
def test_the_link_and_qr_code_carry_an_address_that_phones_can_reach(
    room, client, settings, monkeypatch, browsed, lan, public, shown, warned
):
    settings.PUBLIC_URL = public
    monkeypatch.setattr(addresses, "_lan_url", lan)
    page = client.get(f"/r/{room.code}", headers={"host": browsed}).text
    assert f'href="{shown}/r/{room.code}"' in page
    assert ("Only this machine can reach" in page) == warned
    image = client.get(f"/r/{room.code}/qr.svg", headers={"host": browsed})
    assert image.content == qr_code_of(f"{shown}/r/{room.code}")


def test_the_front_page_lists_the_rooms_that_one_hosts_or_plays_in(room, open_bench, client):
    other = open_bench()
    client.post(f"/r/{room.code}", {"name": "Sam"})
    own = client.post("/host", {"variant": "trivia-hosted"}).url.removeprefix("/r/")
    page = client.get("/").text
    assert [code in page for code in (room.code, own, other.code)] == [True, True, False]


def test_a_guest_cannot_host_what_needs_an_account(client):
    table = {f"poker-table-{name}": 2 for name in ("buy_in", "big_blind", "seats")}
    page = client.post("/host", {"variant": "poker-table", "name": "Sam", **table}).text
    assert "You need an account to play here" in page
    assert not Room.objects.exists()


def test_a_refused_name_stays_in_the_box_with_the_reason(room, client):
    page = client.post(f"/r/{room.code}", {"name": "ann "}).text
    assert 'value="ann "' in page
    assert "already called Ann" in page
    assert client.post(f"/r/{room.code}", {"name": "Anne"}).status_code == 302
    assert list(room.do("Ann", Leave()).scores) == ["Bob", "Anne"]


def test_the_api_refuses_like_team_names_as_it_does_any_taken_name(admin_client):
    body = {"game": "trivia", "teams": {"mode": "pick", "names": ["Owls", "owls"]}}
    refused = admin_client.post("/api/v1/rooms", body, content_type="application/json")
    assert (refused.status_code, refused.json()["code"]) == (409, "name_taken")


def test_the_api_says_how_to_log_in_whichever_code_asks_for_it(open_bench, client):
    room = open_bench(accounts_only=True)
    for route, code in (("me", "unauthorized"), (f"rooms/{room.code}", "login_required")):
        refused = client.get(f"/api/v1/{route}")
        assert (refused.status_code, refused.json()["code"]) == (401, code)
        assert refused["WWW-Authenticate"] == "Bearer"


def test_play_now_always_leads_to_the_same_room_until_staff_close_it(client, admin_client):
    def play():
        return client.post("/play", {"variant": "trivia-classic"}).url

    first = play()
    assert play() == first
    form = {"action": "close", "_selected_action": Room.objects.get().pk, "index": 0}
    admin_client.post("/admin/rooms/room/", form)
    assert play() != first


def test_with_guests_off_the_pages_ask_for_an_account(room, client, settings):
    settings.GUESTS = False
    assert "You need an account" in client.get(f"/r/{room.code}").text
    assert "You need an account" in client.get("/host").text
    assert client.post(f"/r/{room.code}", {"name": "Sam"}).status_code == 403


def test_someone_whose_quick_match_stopped_is_told_why_and_can_seek_again(room, client):
    waiting = client.post("/play", {"variant": "sos-person", "name": "Sam"}).url
    room.code, room.replica = waiting.removeprefix("/r/"), Replica()
    room.wait(6).do("Kit", Pair())
    page = client.get(waiting).text
    assert "The search for an opponent has stopped" in page
    assert 'name="variant" value="sos-person"' in page
    assert client.post("/play", {"variant": "sos-person"}).url != waiting


def test_registering_to_host_poker_leads_back_to_that_choice(client):
    assert "signup/?next=/host%3Fvariant%3Dpoker-table%23more" in client.get("/host").text
    assert 'value="poker-table" checked' in client.get("/host?variant=poker-table").text

import pytest
from msgspec.structs import replace

from accounts.models import User
from games.contract import GAMES
from games.rooms.commands import Close, Configure, Kick
from games.rooms.models import Member
from games.rooms.opening import open_room
from games.trivia.rules.commands import Answer
from tests.trivia.quizzes import EVERY_KIND, ONLY_FROM_THE_REVEAL, create_quiz

from .bench import log_in

pytestmark = pytest.mark.django_db(transaction=True)

ANSWERS = {
    "multiple": {"choices": (0, 2)},
    "order": {"choices": (0, 1, 2)},
    "typed": {"text": "Sampa"},
    "number": {"number": 42.2},
}


def log_in_to(client, room, who):
    client.force_login(User.objects.get(pk=room.login(who).user_id))


@pytest.mark.parametrize("game", GAMES)
def test_every_game_has_a_big_screen_that_needs_no_login(client, game):
    room = open_room(log_in("Hilda", guest=False), GAMES[game], {})
    people, members = User.objects.count(), Member.objects.count()
    page = client.get(f"/r/{room.code.lower()}/screen")
    assert f"js/projector/{game}" in page.text
    assert f"/r/{room.code}/qr.svg" in page.text
    assert "chat" not in page.text
    assert (User.objects.count(), Member.objects.count()) == (people, members)


def test_the_room_leads_a_venues_computer_to_it_and_tells_the_host_its_address(client):
    host = log_in("Hilda")
    room = open_room(host, GAMES["trivia"], {})
    path = f"/r/{room.code}/screen"
    assert (
        f'href="{path}">Use this computer as the big screen' in client.get(f"/r/{room.code}").text
    )
    client.force_login(User.objects.get(pk=host.user_id))
    assert f">testserver{path}</a>" in client.get(f"/r/{room.code}").text


def test_a_game_without_a_big_screen_of_its_own_shows_the_invitation(client, monkeypatch):
    monkeypatch.setitem(GAMES, "darts", GAMES["sos"])
    room = open_room(log_in("Hilda"), GAMES["sos"], {})
    type(room).objects.update(game="darts")
    room.matches.update(game="darts")
    page = client.get(f"/r/{room.code}/screen").text
    assert "js/projector/plain" in page
    assert f"/r/{room.code}/qr.svg" in page


@pytest.mark.parametrize(("host", "warned"), [("localhost:8000", True), ("laptop.local", False)])
def test_it_says_when_phones_cannot_reach_its_address(room, client, host, warned):
    page = client.get(f"/r/{room.code}/screen", headers={"host": host}).text
    assert f"<strong>{host}</strong>" in page
    assert ("Only this machine can reach" in page) == warned


def test_an_accounts_only_room_asks_for_a_login_that_leads_back(open_bench, client):
    room = open_bench(accounts_only=True)
    path = f"/r/{room.code}/screen"
    refused = client.get(path)
    assert refused.status_code == 401
    assert f"/accounts/login/?next={path}" in refused.text
    log_in_to(client, room, "Host")
    assert client.get(path).status_code == 200


def test_it_is_no_way_back_in_for_someone_who_was_kicked(room, client):
    room.do("Host", Kick(room.player("Ann")))
    log_in_to(client, room, "Ann")
    assert client.get(f"/r/{room.code}/screen").status_code == 403


def test_a_closed_room_says_so(room, client):
    room.do("Host", Close())
    page = client.get(f"/r/{room.code}/screen").text
    assert "This room has closed" in page
    assert "css/projector" in page


def test_codes_cannot_be_guessed_through_it(open_bench, client, settings):
    room = open_bench(public=False)
    settings.WRONG_CODES_PER_ADDRESS = 2
    for _ in range(2):
        assert "No room has that code" in client.get("/r/WRONG1/screen").text
    assert client.get(f"/r/{room.code}/screen").status_code == 429


@pytest.mark.parametrize("item", EVERY_KIND, ids=lambda item: item.kind)
def test_its_frames_hold_no_key_or_spread_before_the_reveal(open_bench, item):
    room = open_bench("Ann", "Bob", preset="hosted", read_aloud=True)
    host = User.objects.get(pk=room.login("Host").user_id)
    quiz = create_quiz(host, "Quiz", [replace(item, explanation="Because.")])
    room.do("Host", Configure({"quiz": quiz.pk}))

    reading = room.start().game
    asked = room.advance().game
    room.do("Ann", Answer(asked["turn"], **ANSWERS.get(item.kind, {"choice": 1})))
    answered = room.frame()

    assert (reading["phase"], reading["question"]["choices"]) == ("reading", [])
    assert (answered["you"], answered["game"]["answered"]) == (None, 1)
    assert answered["game"]["question"] == asked["question"]
    assert room.scores == {"Ann": 0, "Bob": 0}
    for game in (reading, asked):
        assert not ONLY_FROM_THE_REVEAL & game["question"].keys()
        assert not any(secret in str(game) for secret in ("Because", "Sampa", "42.2"))
    assert room.advance().game["question"].keys() >= ONLY_FROM_THE_REVEAL

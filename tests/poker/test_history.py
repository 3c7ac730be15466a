"""Past hands show each reader what they saw at the table, and nothing more."""

import re
import tomllib

import pytest
from pokerkit import HandHistory

from accounts.models import User
from games.poker.models import PlayedHand
from games.poker.replay import final_stacks
from tests.accounts.support import data_of

NAMES = ("Host", "Ann", "Bob")


def cards_in(text):
    text = re.sub(r' d="[^"]*"', "", text)  # An icon's path has commands such as "2h".
    runs = re.findall(r"(?<![\w-])(?:[2-9TJQKA][cdhs])+(?![\w-])", text)
    return {card for run in runs for card in re.findall("..", run)}


@pytest.fixture
def played(room):
    """Host folds on the river, and Ann and Bob show down. Returns the hand and all their cards."""
    room.start().play(*["call"] * 9, 100, "call", "fold")
    return PlayedHand.objects.get(), {name: room.frame(name)["you"]["cards"] for name in NAMES}


def test_pages_and_downloads_hold_own_and_shown_cards_only(room, played, client):
    hand, holes = played
    public = {*room.game["community"], *(c for row in room.game["seats"] for c in row["shown"])}
    assert set(holes["Ann"]) <= public
    assert not set(holes["Host"]) & public
    for name in NAMES:
        client.force_login(room.user(name))
        for path in (f"/poker/hands/{hand.pk}", f"/poker/hands/{hand.pk}.phh", "/poker/hands.phhs"):
            assert cards_in(client.get(path).text) == public | set(holes[name])
        [exported] = data_of(room.user(name))["poker_hands"]
        assert cards_in(exported) == public | set(holes[name])
        listed = client.get("/poker/hands/").text
        assert cards_in(listed) == set(holes[name])
        assert "<b>&quot;night" not in listed
        assert "&lt;b&gt;&quot;night" in listed


def test_staff_and_strangers_see_no_hole_cards(played, client):
    hand, holes = played
    assert client.get(f"/poker/hands/{hand.pk}").status_code == 404
    client.force_login(User.objects.create_superuser("root"))
    assert client.get(f"/poker/hands/{hand.pk}.phh").status_code == 404
    in_admin = cards_in(client.get(f"/admin/poker/playedhand/{hand.pk}/change/").text)
    assert set(hand.position.board) <= in_admin
    assert not set(holes["Host"]) & in_admin


def test_a_download_replays_to_the_same_stacks_here_and_in_pokerkit(room, played, client):
    client.force_login(room.user("Host"))
    text = client.get(f"/poker/hands/{played[0].pk}.phh").text
    fields = tomllib.loads(text)
    assert fields["players"] == ["Ann", "Bob", "Host"]
    assert final_stacks(fields) == fields["finishing_stacks"]
    *_, last = HandHistory.loads(text)
    assert last.stacks == fields["finishing_stacks"]

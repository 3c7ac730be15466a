"""A name that the site makes up is in the language of the person for whom it is made."""

import pytest
from django.conf import settings
from django.utils import translation

from accounts.names import clean_name, fold
from games.chat import nicknames
from games.chat.commands import ConfigureChat
from games.contract import GAMES
from games.rooms.actions import teams
from games.rooms.commands import MAX_TEAMS, Join, Request, SetUpTeams
from games.rooms.opening import open_room
from tests.chat.support import ChatBench
from tests.rooms.conftest import fake_clock  # noqa: F401

pytestmark = pytest.mark.once


@pytest.fixture
def room(db, fake_clock):  # noqa: F811
    return ChatBench(fake_clock)


def asked(room, who, command, language):
    return Request(command, room.login(who), language=language)


def test_teams_are_named_in_the_hosts_language_and_keep_their_names(room):
    room.commit(asked(room, "Host", SetUpTeams("dealt", count=2), "es"))
    room.commit(asked(room, "Host", SetUpTeams("dealt", count=3), "en"))
    teams = room.row.teams.order_by("position")
    assert [team.name for team in teams] == ["Flamencos", "Delfines", "Bees"]


def test_each_in_one_batch_gets_a_nickname_in_their_own_language(room):
    room.chat("Host", ConfigureChat(nicknames=True))
    room.commit(asked(room, "Ana", Join(), "es"), asked(room, "Bob", Join(), "en"))
    ana, bob = (room.replica.roster.by_id[room.player(who)].name for who in ("Ana", "Bob"))
    assert ana in set(nicknames.nicknames_in("es")) - set(nicknames.nicknames_in("en"))
    assert bob in nicknames.nicknames_in("en")


def test_a_given_nickname_is_kept_after_a_change_of_language(room):
    room.chat("Host", ConfigureChat(nicknames=True))
    room.commit(asked(room, "Ana", Join("Nutria Valiente"), "en"))
    assert room.replica.roster.by_id[room.player("Ana")].name == "Nutria Valiente"


@pytest.mark.parametrize(
    ("game", "chosen", "expected"),
    [
        ("sos", {"computer": "easy"}, ["Máquina"]),
        ("poker", {"practice": True, "computers": 2}, ["Bot", "Bot 2"]),
    ],
)
def test_computers_are_named_for_whoever_opens_their_room(room, game, chosen, expected):
    with translation.override("es"):
        opened = open_room(room.login("Host"), GAMES[game], chosen)
    assert [each.name for each in opened.members.filter(computer=True).order_by("pk")] == expected


@pytest.mark.parametrize("language", dict(settings.LANGUAGES))
def test_every_made_up_name_is_one_that_a_person_could_choose(language):
    with translation.override(language):
        names = teams.completed_names([], [""] * MAX_TEAMS)
    made = [*names, *(f"{name} 999" for name in nicknames.nicknames_in(language))]
    assert list(map(clean_name, made)) == made
    assert len(set(map(fold, made))) == len(made)

import pytest

from accounts.personal_data import delete_account
from games.rooms.commands import Close, Join, Kick, Leave, Restart
from games.rooms.engine.replica import Replica
from games.rooms.opening import open_room
from games.rounds.models import Participant, Round
from games.sos.game import SOS
from games.sos.rules.commands import Place, Resign

from .support import standings, totals, user_of

pytestmark = pytest.mark.usefixtures("recounted")


@pytest.fixture
def open_sos(open_bench):
    def open_sos(*names, **settings):
        room = open_bench()
        room.code, room.replica = (
            open_room(room.login("Host"), SOS, settings, public=True).code,
            Replica(),
        )
        for name in names:
            room.join(name)
        return room

    return open_sos


def place_s(room):
    grid, mover = room.game["grid"], room.replica.roster.by_id[room.game["to_move"]]
    row, column = divmod("".join(grid).index("."), len(grid))
    return room.do(mover.name, Place(room.game["turn"], row, column, "S"))


def fill_with_s(room):
    while room.phase == "playing":
        place_s(room)


def test_a_win_is_ranked_and_its_page_leads_to_the_replay(client, open_sos):
    room = place_s(open_sos("Ann", "Bob")).do("Ann", Resign())
    assert totals() == {"Ann": (1, 0, 0, 0), "Bob": (1, 1, 0, 0)}
    page = Round.objects.get().get_absolute_url()
    assert room.code not in client.get(page).text
    client.force_login(user_of(room, "Ann"))
    assert room.row.sos_games.get().get_absolute_url() in client.get(page).text
    assert "<td>001</td>" in client.get("/stats/rankings/sos/person/").text


@pytest.mark.parametrize(("size", "ranked"), [(5, True), (3, False)])
def test_a_draw_is_no_win_and_only_the_usual_grid_is_ranked(open_sos, size, ranked):
    fill_with_s(open_sos("Ann", "Bob", size=size))
    assert list(Participant.objects.values_list("rank", "won")) == [(1, False)] * 2
    assert bool(totals()) is ranked


def test_the_computer_stands_in_the_standings_but_gets_no_result(client, open_sos):
    room = open_sos("Ann", computer="easy").do("Ann", Resign())
    assert list(Participant.objects.order_by("rank").values_list("user", "won")) == [
        (None, True),
        (room.login("Ann").user_id, False),
    ]
    assert totals() == {}
    assert client.get("/stats/rankings/sos/computer/").status_code == 404


def test_a_game_ended_by_a_kick_or_before_any_letter_is_unranked(open_sos):
    room = place_s(open_sos("Host", "Rude"))
    room.do("Host", Kick(room.player("Rude")))
    open_sos("Ann", "Bob").do("Ann", Resign())
    assert list(Round.objects.values_list("ranked", flat=True)) == [False, False]


@pytest.mark.parametrize("command", [Restart(), Close()])
def test_a_host_who_ends_their_own_game_resigns_it(open_sos, command):
    place_s(open_sos("Ann", "Bob")).do("Host", command)
    open_sos("Host", "Bob").do("Host", command)
    assert not Round.objects.exists()
    room = place_s(open_sos("Host", "Bob")).do("Host", command)
    assert totals() == {"Host": (1, 0, 0, 0), "Bob": (1, 1, 0, 0)}
    assert room.row.sos_games.get().ending == "resigned"


def test_a_finished_game_keeps_its_names_until_an_account_is_deleted(client, open_sos):
    def names():
        record = client.get(room.row.sos_games.get().get_absolute_url()).context["record"]
        lines = standings(client, Round.objects.get())
        return [each["name"] for each in record["players"]], [each["name"] for each in lines]

    room = open_sos("Ann", "Bob").do("Bob", Resign())
    room.do("Ann", Leave()).do("Bob", Leave()).do("Ann", Join("Bob")).do("Bob", Join("Ann"))
    client.force_login(user_of(room, "Bob"))
    assert names() == (["Ann", "Bob"],) * 2
    delete_account(user_of(room, "Ann"))
    assert names() == (["Deleted player", "Bob"],) * 2

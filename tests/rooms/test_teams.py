import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.contract import Refusal
from games.live.sockets import parsing
from games.rooms.commands import (
    Configure,
    Join,
    Kick,
    Leave,
    Lock,
    MovePlayer,
    PickTeam,
    RenameTeam,
    Restart,
    SetUpTeams,
    Unkick,
)
from games.rooms.engine.replica import Replica
from games.rooms.models import Member, Room, Team
from games.trivia.rules.commands import Stop

SEVEN = [f"p{number}" for number in range(7)]


def listed(room, field):
    return [team[field] for team in room.frame()["room"]["teams"]]


def team_of(room, who):
    return room.frame(who)["team"]


def queries_of(action):
    with CaptureQueriesContext(connection) as queries:
        action()
    return len(queries)


def test_a_deal_is_even_and_each_later_joiner_fills_the_smallest_team(open_bench):
    room = open_bench(*SEVEN).do("Host", SetUpTeams("dealt", 3))
    assert sorted(listed(room, "players")) == [2, 2, 3]
    assert listed(room.join("Ann").start().join("Bob"), "players") == [3, 3, 3]
    assert (room.frame()["room"]["teaming"], team_of(room, "Host")) == ("dealt", None)
    room.assert_a_fresh_process_agrees()


def test_dealing_again_shuffles_the_players_and_keeps_the_teams(open_bench):
    room = open_bench(*SEVEN).do("Host", SetUpTeams("dealt", names=("Us", "Them", "Others")))
    ids, deals = listed(room, "team"), set()
    for _ in range(6):
        room.do("Host", SetUpTeams("dealt"))
        deals.add(tuple(team_of(room, name) for name in SEVEN))
    assert len(deals) > 1
    assert (listed(room, "team"), listed(room, "name")) == (ids, ["Us", "Them", "Others"])


def test_players_pick_in_the_lobby_and_the_rest_are_dealt_at_the_start(room):
    first, second = listed(room.do("Host", SetUpTeams("pick")), "team")
    assert listed(room.join("Cy"), "players") == [0, 0]
    room.do("Ann", PickTeam(first)).do("Ann", PickTeam(second)).do("Bob", PickTeam(second))
    assert (team_of(room, "Ann"), team_of(room, "Cy")) == (second, None)
    room.start().join("Di")
    assert team_of(room, "Cy") == team_of(room, "Di") == first
    assert room.send("Ann", PickTeam(first)) == "wrong_phase"
    assert {row["name"]: row["team"] for row in room.game["board"]} == {
        name: team_of(room, name) for name in ("Ann", "Bob", "Cy", "Di")
    }
    room.do("Host", Stop()).do("Ann", PickTeam(first))
    assert listed(room, "players") == [3, 1]
    room.assert_a_fresh_process_agrees()


def test_a_round_that_starts_on_a_timer_deals_the_rest_too(open_bench):
    room = open_bench("Ann", "Bob", preset="race").do("Host", SetUpTeams("pick"))
    room.do("Host", Configure({"autostart": True}))
    assert listed(room, "players") == [0, 0]
    assert (room.wait(15).phase, listed(room, "players")) == ("question", [1, 1])


def test_the_host_moves_a_player_and_renames_a_team_even_in_play(room):
    room.do("Host", SetUpTeams("dealt")).start()
    other_process, team = Replica(), team_of(room, "Bob")
    room.frame(replica=other_process)
    room.do("Host", MovePlayer(room.player("Ann"), team))
    room.do("Host", RenameTeam(team, " Quiz  Kids"))
    frame = room.frame("Ann", other_process)
    [own] = [each for each in frame["room"]["teams"] if each["team"] == team]
    assert (own["name"], own["players"]) == ("Quiz Kids", 2)
    assert frame["team"] == team
    assert room.send("Host", SetUpTeams("off")) == "wrong_phase"


def test_a_team_is_kept_through_leaving_a_kick_and_a_restart(room):
    team = team_of(room.do("Host", SetUpTeams("dealt", 3)), "Ann")
    assert sum(listed(room.do("Ann", Leave()), "players")) == 1
    assert team_of(room, "Ann") is None
    assert team_of(room.do("Ann", Join()).do("Host", Restart()), "Ann") == team
    room.do("Host", Kick(room.player("Ann"))).do("Host", Lock(True))
    assert team_of(room.do("Host", Unkick(room.player("Ann"))), "Ann") == team


def test_teams_that_are_given_up_keep_their_rows_and_lose_their_players(room):
    ids = listed(room.do("Host", SetUpTeams("pick", 3)), "team")
    room.do("Ann", PickTeam(ids[2])).do("Ann", Leave()).do("Bob", PickTeam(ids[0]))
    room.do("Host", SetUpTeams("pick", 2)).do("Ann", Join())
    assert (team_of(room, "Ann"), team_of(room, "Bob")) == (None, ids[0])
    assert room.send("Ann", PickTeam(ids[2])) == "invalid"
    frame = room.do("Host", SetUpTeams("tables")).frame("Bob")
    assert (frame["room"]["teaming"], frame["room"]["teams"], frame["team"]) == ("tables", [], None)
    assert room.do("Host", SetUpTeams("off")).frame()["room"]["teaming"] is None
    assert list(Team.objects.filter(retired=True).values_list("pk", flat=True)) == ids
    room.assert_a_fresh_process_agrees()


def test_no_two_of_fifty_teams_are_called_alike(room):
    room.do("Host", SetUpTeams("pick", 3)).do("Host", SetUpTeams("pick", 50, ("bees", "Team 21")))
    names = listed(room, "name")
    assert names[:3] == ["bees", "Team 21", "Turtles"]
    assert len({name.casefold() for name in names}) == 50


def test_a_refused_change_to_the_teams_changes_nothing(room, open_bench):
    first, _ = listed(room.do("Host", SetUpTeams("dealt", names=("Us", "Them"))), "team")
    foreign, _ = listed(open_bench().do("Host", SetUpTeams("pick")), "team")
    ann, before = room.player("Ann"), room.frame("Ann")
    for who, command, code in [
        ("Host", SetUpTeams("pick", names=("A", "a ")), "name_taken"),
        ("Host", SetUpTeams("pick", names=("A", "\x00")), "invalid"),
        ("Host", SetUpTeams("pick", 2, ("A", "B", "C")), "invalid"),
        ("Host", RenameTeam(first, "THEM"), "name_taken"),
        ("Host", RenameTeam(first, "x" * 25), "invalid"),
        ("Host", RenameTeam(foreign, "Mine"), "invalid"),
        ("Host", MovePlayer(ann, foreign), "invalid"),
        ("Host", MovePlayer(room.player("Host"), first), "invalid"),
        ("Ann", PickTeam(first), "forbidden"),
        ("Ann", SetUpTeams("off"), "forbidden"),
        ("Ann", MovePlayer(ann, first), "forbidden"),
        ("Ann", RenameTeam(first, "Mine"), "forbidden"),
    ]:
        assert room.send(who, command) == code
    assert room.frame("Ann") == before


@pytest.mark.parametrize("count", [1, 51])
def test_there_are_from_two_to_fifty_teams(count):
    with pytest.raises(Refusal) as caught:
        parsing.command_in(f'{{"id": "1", "type": "teams", "mode": "pick", "count": {count}}}')
    assert "count" in caught.value.details["cause"]


def test_joining_a_team_takes_no_extra_query(room):
    def joining(name):
        room.connect(name)
        return queries_of(lambda: room.do(name, Join()))

    alone = joining("Cy")
    room.do("Host", SetUpTeams("dealt"))
    assert joining("Di") == alone


def test_dealing_a_crowd_takes_as_many_queries_as_dealing_two(open_bench):
    few, crowd = open_bench("Ann", "Bob"), open_bench()
    seat = {"room": crowd.row, "guest": True, "status": "playing", "version": 0, "here_since_ms": 0}
    Member.objects.bulk_create(Member(name=n, folded_name=n, **seat) for n in map(str, range(2000)))
    crowd.replica = Replica()
    crowd.do("Host", Restart())
    deal = SetUpTeams("dealt", 50)
    assert queries_of(lambda: crowd.do("Host", deal)) == queries_of(lambda: few.do("Host", deal))
    crowd.replica = Replica()
    assert listed(crowd, "players") == [40] * 50


@pytest.mark.django_db(transaction=True)
def test_the_api_opens_a_room_in_teams_and_lists_a_teams_players(admin_client, client):
    def opened(game, **teams):
        body = {"game": game, "teams": teams}
        return admin_client.post("/api/v1/rooms", body, content_type="application/json")

    assert opened("sos", mode="pick").json()["message"] == "This game is not played in teams."
    assert opened("trivia", mode="pick", count=51).json()["code"] == "invalid"
    assert not Room.objects.exists()
    code = opened("trivia", mode="dealt", count=3, names=["Us"]).json()["code"]
    client.post(f"/r/{code}", {"name": "Sam"})
    teams = client.get(f"/api/v1/rooms/{code}").json()["room"]["teams"]
    assert [team["name"] for team in teams] == ["Us", "Dolphins", "Bees"]
    pages = (client.get(f"/api/v1/rooms/{code}/board", {"team": t["team"]}) for t in teams)
    assert [page.json()["count"] for page in pages] == [1, 0, 0]

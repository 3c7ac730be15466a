"""The podium, `winners`, the result page, the report and the statistics tell one story."""

import pytest
from django.db import transaction
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from games.rooms import commands
from games.rounds.models import Participant
from games.trivia.rules.commands import Adjust, Void
from stats import profiles
from stats.report.report import Report

from .support import play_round, user_of

pytestmark = pytest.mark.usefixtures("recounted")

NAMES = ("Ann", "Bob", "Cy", "Di")
MISHAPS = ("join", "join", "leave", "drop", "kick", "unkick", "void", "adjust", "move")

mishaps = st.lists(st.tuples(st.sampled_from(MISHAPS), st.sampled_from(NAMES)), max_size=3)
answers = st.lists(st.sampled_from([True, False, None]), min_size=len(NAMES), max_size=len(NAMES))
questions = st.lists(st.tuples(answers, mishaps), min_size=2, max_size=2)
rounds = st.lists(st.tuples(questions, mishaps), min_size=1, max_size=2)


def assert_all_agree(room, client):
    game, report = room.game, Report(room.row)
    assert report.round_count == game["round"] - (not game["counted"])
    round = room.row.rounds.filter(turn=game["turn"]).first()
    assert game["counted"] == (round is not None)
    if round is None:
        assert (game["winners"], game["finalist_count"]) == ([], 0)
        return
    client.force_login(user_of(room, "Host"))
    page = client.get(f"/api/v1/stats/results/{round.pk}").json()
    results = {each.member_id: each for each in round.participants.placed().order_by("rank", "pk")}
    assert [(line["rank"], line["score"], line["won"]) for line in page["standings"]] == [
        (each.rank, each.score, each.won) for each in results.values()
    ]
    assert_players_agree(game, results, {line.player: line for line in report.players[:]})
    assert_teams_agree(room, page, report)
    for each in results.values():
        wins = sum(tally.wins for tally in profiles.tallies(each.user.results.all()).values())
        assert wins == Participant.objects.filter(member=each.member_id, won=True).count()


def assert_players_agree(game, results, lines):
    assert game["winners"] == sorted(id for id, each in results.items() if each.won)
    ranks = [each.rank for each in results.values()]
    assert all(rank == ranks.index(rank) + 1 for rank in ranks), "A place was skipped."
    for row in game["board"]:
        assert row["placed"] == (row["player"] in results)
        if result := results.get(row["player"]):
            assert (row["score"], row["rank"]) == (result.score, result.rank)
            assert lines[row["player"]].rounds[-1].score == row["score"]
    if game["round"] == 1:
        places = {id: line.rank for id, line in lines.items() if line.rank}
        assert places == {id: each.rank for id, each in results.items()}
    for row in game["overall"]:
        line = lines[row["player"]]
        assert (line.score, line.rank) == (row["total"], row["rank"])


def assert_teams_agree(room, page, report):
    placed = [row for row in room.game["teams"] if row["placed"]]
    figures = ("team", "score", "rank", "won")
    assert sorted([line[key] for key in figures] for line in page["teams"]) == sorted(
        [row[key] for key in figures] for row in placed
    )
    victors = {row["team"] for row in placed if row["won"]}
    assert not placed or all(line["team"] in victors for line in page["standings"] if line["won"])
    assert not placed or bool(victors) == bool(room.game["winners"])
    assert room.game["round"] > 1 or all(row["rank"] == row["total_rank"] for row in placed)
    totals = {line.name: (line.score, line.rank) for line in report.teams}
    for row in placed:
        name = room.replica.roster.teams[row["team"]].name
        assert totals[name] == (row["total"], row["total_rank"])


def suffer(room, mishap, who):
    """Any of these may be refused."""
    member, state = room.replica.roster.by_user.get(room.login(who).user_id), room.replica.state
    player, number = member.pk if member else 0, NAMES.index(who) % 2
    teams = [*room.replica.roster.teams] or [0, 0]
    by_the_host = {
        "kick": commands.Kick(player),
        "unkick": commands.Unkick(player),
        "void": Void(number + 1, void=number + 1 not in state.round.void),
        "adjust": Adjust(player, 100),
        "move": commands.MovePlayer(player, teams[number]),
    }
    if mishap in by_the_host:
        room.send("Host", by_the_host[mishap])
    elif mishap == "drop":
        room.drop(who)
    else:
        room.connect(who).send(who, commands.Join() if mishap == "join" else commands.Leave())


@settings(
    max_examples=40,
    derandomize=True,
    deadline=None,
    database=None,
    # Each example rolls its own rows back.
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)
@given(preset=st.sampled_from(["classic", "hosted"]), in_teams=st.booleans(), night=rounds)
def test_all_agree_after_any_joins_leaves_kicks_voids_and_teams(
    open_bench, client, preset, in_teams, night
):
    with transaction.atomic():
        # Ed is always there, and never answers.
        room = open_bench("Ed", *NAMES[:3], preset=preset, questions=2)
        room.do("Host", commands.SetUpTeams("pick" if in_teams else "off"))
        for number, name in enumerate(("Ed", *NAMES[:3]) if in_teams else ()):
            room.do(name, commands.PickTeam([*room.replica.roster.teams][number % 2]))
        for asked, at_the_podium in night:
            room.start()
            for given_answers, at_the_reveal in asked:
                for name, right in zip(NAMES, given_answers, strict=True):
                    if right is not None:
                        room.send(name, room.an_answer(right))
                room.advance()
                for each in at_the_reveal:
                    suffer(room, *each)
                room.advance()
            assert_all_agree(room, client)
            for each in at_the_podium:
                suffer(room, *each)
                assert_all_agree(room, client)
        transaction.set_rollback(True)


def test_a_team_rounds_result_page_has_its_teams_and_crowns_only_the_winning_one(
    open_bench, client
):
    room = open_bench(*NAMES, preset="hosted", scoring="flat", questions=2)
    room.do("Host", commands.SetUpTeams("pick", names=("Owls", "Bees")))
    owls, bees = room.replica.roster.teams
    for name, team in zip(NAMES, (owls, owls, bees, bees), strict=True):
        room.do(name, commands.PickTeam(team))
    round = play_round(room, Ann=2, Bob=0, Cy=2, Di=1).row.rounds.get()
    assert {each.name for each in round.participants.placed().filter(won=True)} == {"Cy", "Di"}
    client.force_login(user_of(room, "Ann"))
    page = client.get(round.get_absolute_url()).text
    assert '<bdi>Bees</bdi> <b class="win">' in page
    assert page.count('class="win"') == 1
    assert page.count("<bdi>Owls</bdi>") == 3


def test_the_report_counts_a_skipped_question_and_gives_the_silent_no_place(open_bench, client):
    room = open_bench("Ann", "Bob", preset="hosted", questions=5).start().advance().advance()
    lines = Report(play_round(room, Ann=5).row).players[:]
    figures = [(line.name, line.rank, line.correct, line.answered, line.asked) for line in lines]
    assert figures == [("Ann", 1, 4, 4, 5), ("Bob", None, 0, 0, 5)]
    client.force_login(user_of(room, "Host"))
    assert "4 <small>of 5</small>" in client.get(f"/r/{room.code}/report").text

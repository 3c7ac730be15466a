"""Who counts in a team's average, and what a crowd costs."""

from functools import partial

import pytest

from games.contract import Joined, Left
from games.questions import Item
from games.trivia.projections import TeamRow, leading
from games.trivia.ranking import ranking

from .table import RIGHT, WRONG, Table

RED, BLUE = 7, 8


@pytest.fixture
def table():
    return Table("hosted", players=(1, 2, 3, 4)).team_up(RED, 1, 2, 3).team_up(BLUE, 4)


def test_a_team_scores_its_members_rounded_average_the_silent_included(table):
    rows = table.play(RIGHT, RIGHT, None, RIGHT).view.teams
    assert [(row.team, row.score, row.rank) for row in rows] == [(BLUE, 1000, 1), (RED, 667, 2)]
    assert Table().play(RIGHT).view.teams == []


def test_leaving_does_not_lift_the_average_and_the_kicked_do_not_count(table):
    table.play(RIGHT, WRONG, WRONG)
    assert table.tell(Left(2)).team_scores[RED] == 333
    assert table.kick(3).team_scores[RED] == 500
    assert table.finish().team_scores[RED] == 500


def test_a_latecomer_counts_only_for_the_questions_that_they_could_play(table):
    table.play(None, None, None, RIGHT).tell(Joined(5)).team_up(BLUE, 5)
    assert table.team_scores[BLUE] == 1000
    assert table.play(None, None, None, RIGHT, RIGHT).team_scores[BLUE] == 2000
    assert table.play(None, None, None, RIGHT, WRONG).finish().team_scores[BLUE] == 2400


@pytest.mark.parametrize("voided", [1, 3])
def test_a_latecomers_share_leaves_out_void_questions(voided):
    table = Table("hosted", players=(1, 2, 3, 4), scoring="flat", questions=4)
    table.team_up(RED, 1, 2).team_up(BLUE, 3, 4).play(*[RIGHT] * 4).play(*[RIGHT] * 4)
    table.tell(Joined(5)).team_up(RED, 5).play(*[RIGHT] * 5).play(*[RIGHT] * 5)
    assert table.advance().void(voided).team_scores == {RED: 3000, BLUE: 3000}
    assert table.view.winners == [1, 2, 3, 4, 5]


@pytest.mark.parametrize(("weight", "score"), [(0, 1000), (2, 3000)])
def test_and_goes_by_what_the_missed_questions_were_worth(weight, score):
    item = partial(Item, text="?", choices=("a", "b", "c"), correct=(RIGHT,))
    table = Table("hosted", players=(1,), items=[item(weight=weight), item()]).team_up(RED, 1)
    table.play(RIGHT).tell(Joined(2)).team_up(RED, 2)
    assert table.play(RIGHT, RIGHT).team_scores == {RED: score}


def test_a_silent_member_who_leaves_and_returns_is_no_latecomer(table):
    for _ in range(3):
        table.play(RIGHT, RIGHT, None)
    assert table.team_scores[RED] == 2000
    assert table.tell(Left(3), Joined(3)).team_up(RED, 3).team_scores[RED] == 2000


def test_players_win_with_their_team_and_not_by_their_own_score():
    table = Table("hosted", players=(1, 2, 3, 4)).team_up(RED, 1, 2).team_up(BLUE, 3, 4)
    view = table.play(RIGHT, WRONG, RIGHT, RIGHT).play(RIGHT, WRONG, RIGHT, WRONG).finish().view
    assert [(row.team, row.score, row.won) for row in view.teams] == [
        (BLUE, 1500, True),
        (RED, 1000, False),
    ]
    assert (view.winners, table.you(1).rank) == ([3, 4], 1)


def test_a_team_that_never_answered_has_no_place():
    table = Table().team_up(RED, 1).team_up(BLUE, 2).play(None, WRONG).finish()
    rows = [(row.team, row.score, row.placed, row.won) for row in table.view.teams]
    assert rows == [(BLUE, -100, True, False), (RED, 0, False, False)]


def test_a_team_that_has_gone_home_is_behind_those_that_stayed(table):
    view = table.play(RIGHT, None, None, RIGHT).tell(Left(4)).finish().view
    assert [(row.team, row.score, row.rank) for row in view.teams] == [
        (RED, 333, 1),
        (BLUE, 1000, 2),
    ]
    assert view.winners == [1]


def test_a_round_in_teams_is_not_ranked():
    table = Table().team_up(RED, 1, 2).start().finish_round(p1=RIGHT, p2=RIGHT)
    assert (table.view.winners, table.events[-1].ranked) == ([1, 2], False)


def test_a_lone_latecomers_points_are_not_multiplied(table):
    table.play().play().tell(Joined(5)).team_up(9, 5)
    assert table.play(None, None, None, None, RIGHT).team_scores[9] == 1000


def test_the_podium_stands_whoever_comes_goes_or_moves(table):
    before = table.play(RIGHT, WRONG, WRONG, RIGHT).finish().view.teams
    assert table.tell(Left(2), Joined(5)).team_up(BLUE, 3, 5).view.teams == before
    assert (table.you(3).team, table.you(5).team) == (RED, None)


@pytest.mark.parametrize("preset", ["hosted", "race"])
def test_neither_an_answer_nor_a_join_ranks_the_room_again(preset):
    table = Table(preset, players=(1, 2, 3)).team_up(RED, 1, 2, 3).start()
    ranks, teams = ranking(table.state), table.view.teams
    assert table.answer(1).answer(2, WRONG).view.teams is teams
    assert table.tell(Joined(4)).team_up(RED, 4).you(4).rank == (1 if preset == "hosted" else 2)
    assert ranking(table.state) is ranks


@pytest.mark.parametrize(("on_podium", "shown"), [(False, range(5)), (True, range(7))])
def test_teams_that_tie_for_the_night_all_lead_at_the_podium(on_podium, shown):
    row = partial(TeamRow, placed=True, won=False)
    rows = [row(team=n, score=90 - n, rank=n + 1, total=500, total_rank=1) for n in range(7)]
    rows.append(row(team=7, score=0, rank=8, total=0, total_rank=8))
    assert leading(rows, on_podium=on_podium) == set(shown)

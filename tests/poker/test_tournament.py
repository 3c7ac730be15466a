from itertools import pairwise

import pytest

from games.contract import CameBack, Closing, Joined, Left, Reconfigured, Role, Start, WentAway
from games.poker.game import POKER
from games.poker.rules.commands import Rebuy, Sit, SitIn, SitOut, Stand
from games.poker.rules.tournament import level_of

from .table import Table

ACES, KINGS, QUEENS, RAGS = "Ah Ad", "Kh Kd", "Qh Qd", "4h 5d"


def places(table):
    return {each.player: each.place for each in table.view.places}


def big_blind(table):
    hand = table.state.hand
    return next(hand.players[s.place] for s in hand.position.log if s.kind == "big_blind")


def test_all_sit_with_the_same_stack_and_nobody_comes_goes_or_buys_once_it_starts():
    table = Table(500, 9_000, mode="tournament", pace="quick", buy_in=2)
    assert (table.stacks, table.view.level.ends) == ([1_500, 1_500], None)
    table.tell(Reconfigured(POKER.read_settings({"stack": 300}, table.state.settings)))
    assert table.wait(3_600).stacks == [300, 300]
    assert POKER.permissions(table.state).player_controls == ()
    table.deal().play("fold").tell(Joined(3))
    assert table.refused(3, Sit(4)) == table.refused(1, Stand()) == "tournament_has_begun"
    assert table.refused(None, Reconfigured(table.state.settings)) == "tournament_has_begun"
    assert table.refused(1, Rebuy(100)) == "no_rebuys"
    assert table.balances == {}


def test_the_schedule():
    levels = [level_of(POKER.read_settings({}, None), number) for number in range(1, 9)]
    assert [each.big_blind for each in levels] == [50, 100, 150, 200, 300, 400, 600, 800]
    assert [each.ante for each in levels] == [0, 0, 0, 0, 30, 40, 60, 80]


def test_hands_follow_by_themselves_and_a_new_level_begins_with_the_next_hand():
    table = Table.tournament(1000, 1000, level_seconds=10).deal().wait(25)
    assert (table.view.level.number, table.options.min_raise) == (1, 100)
    table.play("fold").wait(7)
    assert (table.state.hand.number, table.state.hand.deal.big_blind) == (2, 100)
    assert (table.view.level.number, table.view.level.ends) == (2, 41_250)


def test_a_stack_shorter_than_its_blind_is_all_in_and_lowers_no_price():
    table = Table.tournament(1000, 1000, 30).deal(f"{KINGS} {ACES} {QUEENS}")
    assert [(seat.bet, seat.status) for seat in table.view.seats][2] == (30, "all_in")
    assert (table.options.call, table.options.min_raise) == (50, 100)
    assert table.play("call", "call").view.pots == (90, 40)
    assert table.check_down().stacks == [950, 990, 90]


@pytest.mark.parametrize(("short", "moves", "stacks"), [(10, [], 20), (40, ["call"], 80)])
def test_a_small_blind_who_is_left_alone_need_match_only_a_short_big_blind(short, moves, stacks):
    table = Table.tournament(1000, 1000, short).deal(f"{KINGS} {ACES} {QUEENS}").play("fold")
    assert not moves or table.options.call == 15
    assert table.play(*moves).stacks == [1000, 1000 - short, stacks]


def test_a_stack_shorter_than_the_ante_wins_only_what_it_matched():
    table = Table.tournament(1000, 1000, 3, ante=5).deal(f"{KINGS} {ACES} {QUEENS}")
    assert table.check_down().stacks == [945, 1049, 9]


@pytest.mark.parametrize("absence", [SitOut(), Left(3), Left(3, kicked=True)])
def test_an_absent_player_posts_blinds_and_folds_and_can_come_back(absence):
    table = Table.tournament(1000, 1000, 1000).deal().play("fold", "fold").do(3, absence)
    assert table.wait(7).play(150).state.to_move == 1
    assert table.play("fold").stacks == [950, 1050, 1000]
    table.tell(Joined(3)).do(3, SitIn()).wait(700)
    assert 3 in table.state.hand.players


def test_a_table_whose_players_have_all_lost_their_link_waits_for_them():
    table = Table.tournament(1000, 1000).deal().tell(WentAway(1)).tell(WentAway(2))
    assert table.wait(3_600).state.hand.number == 1
    assert table.tell(CameBack(1)).wait(7).state.hand.number == 2


@pytest.mark.parametrize(("stack", "expected"), [(300, [1, 3, 2]), (200, [1, 2, 2])])
def test_of_two_knocked_out_in_one_hand_the_larger_stack_places_higher(stack, expected):
    table = Table.tournament(1000, 200, stack).deal(f"{KINGS} {RAGS} {ACES}")
    table.play(1000, "call", "call")
    assert [places(table)[player] for player in (1, 2, 3)] == expected
    assert (table.view.phase, table.view.winners, table.view.deadline) == ("finished", [1], None)
    [result] = table.rounds
    assert {each.player: each.rank for each in result.standings} == places(table)
    assert table.refused(None, Start(), role=Role.HOST) == "tournament_is_over"


@pytest.mark.parametrize("loser", [1, 2, 3])
def test_nobody_pays_the_big_blind_twice_running_on_going_heads_up(loser):
    holes = {loser: RAGS} | dict(zip({1, 2, 3} - {loser}, (ACES, KINGS), strict=True))
    table = Table.tournament(*(50 if each == loser else 1000 for each in (1, 2, 3)))
    table.deal(f"{holes[2]} {holes[3]} {holes[1]}").check_down()
    assert places(table) == {loser: 3}
    payers = [big_blind(table)]
    for _ in range(3):
        payers.append(big_blind(table.wait(11)))
        assert table.state.seats[table.state.to_move].number == table.view.button
        table.play("fold")
    assert all(first != second for first, second in pairwise(payers))


@pytest.mark.parametrize("moves", [["fold"], ["fold", "fold"]])
def test_a_tournament_that_is_closed_early_places_those_left_by_their_chips(moves):
    table = Table.tournament(900, 500, 700).deal().play(*moves).tell(Closing(by=2))
    assert (places(table), sum(table.stacks)) == ({1: 1, 3: 2, 2: 3}, 2_100)


def test_computers_fill_seats_make_way_before_the_start_and_are_never_topped_up():
    table = Table(mode="tournament", seats=3, computers=2, stack=40)
    table.tell(Joined(8, computer=True)).tell(Joined(9, computer=True))
    table.tell(Joined(1)).do(1, Sit(2))
    assert [seat.player for seat in table.view.seats] == [8, 9, 1]
    table.deal().wait(3_600)
    assert (table.view.phase, sorted(table.stacks)) == ("finished", [0, 0, 120])

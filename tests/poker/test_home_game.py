import pytest

from games.contract import Joined, Left
from games.poker.rules.commands import ApproveRebuy, MoreTime, Rebuy, Show, Sit, Stand

from .table import Table


@pytest.fixture
def table():
    return Table(1000, 1000, mode="home")


def ledger(table):
    return {line.player: (line.brought, line.took, line.net) for line in table.view.ledger}


def test_a_rebuy_needs_the_hosts_word_for_that_very_amount_and_waits_for_the_hand(table):
    assert table.do(2, Rebuy(500)).do(None, ApproveRebuy(2, 500, granted=False)).stacks[1] == 1000
    table.deal().do(2, Rebuy(500)).do(2, Rebuy(9_000))
    assert table.refused(None, ApproveRebuy(2, 500)) == "no_such_rebuy"
    table.do(None, ApproveRebuy(2, 9_000))
    assert table.refused(None, ApproveRebuy(2, 9_000)) == "no_such_rebuy"
    assert table.stacks == [975, 950]
    assert ledger(table.play("fold")) == {1: (1000, 0, -25), 2: (10_000, 0, 25)}
    assert (table.stacks, table.balances) == ([975, 10_025], {})


def test_standing_up_and_sitting_down_again_brings_no_new_chips(table):
    table.deal("Ah Ad 4h 5d").play(1000, "call").do(1, Stand()).tell(Left(2))
    assert ledger(table) == {1: (1000, 0, -1000), 2: (1000, 2000, 1000)}
    table.do(1, Sit(0, 1000)).tell(Joined(2)).do(2, Sit(1))
    assert table.stacks == [0, 2000]
    assert table.tell(Joined(3)).refused(3, Sit(2, 5_001)) == "stake_too_large"


def test_the_time_bank_lengthens_a_turn_once_and_runs_dry(table):
    table.deal()
    assert table.refused(2, MoreTime(table.state.turn)) == "not_your_turn"
    for moves in (["call", "check", "check"], ["check", "check"]):
        table.do(1, MoreTime(table.state.turn))
        assert table.refused(1, MoreTime(table.state.turn)) == "no_more_time"
        table.wait(59).play(*moves)
    assert table.refused(1, MoreTime(table.state.turn)) == "no_more_time"


def test_only_a_winner_can_show_and_only_once_the_hand_is_over(table):
    table.deal("Ah Ad 4h 5d")
    assert table.refused(2, Show(table.state.turn)) == "nothing_to_show"
    assert table.play("fold").refused(1, Show(table.state.turn)) == "nothing_to_show"
    assert table.shown == []
    assert table.do(2, Show(table.state.turn)).view.seats[1].shown == ("Ah", "Ad")


def test_ones_best_hand_is_named_from_the_flop(table):
    assert table.deal("7h 9d 4h 5d").views.private(2).best is None
    table.play("call", "check")
    assert [table.views.private(each).best for each in (1, 2)] == ["high_card", "two_pair"]

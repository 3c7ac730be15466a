"""Between hands: seats, the button, time-outs, and computers."""

from random import Random

import pytest

from games.contract import Joined, Left, Reconfigured, Refusal, Start
from games.poker import computer
from games.poker.game import POKER
from games.poker.rules.commands import Fold, Raise, Rebuy, Sit, SitIn, SitOut, Stand

from .table import PURSE, Table


def statuses(table):
    return [seat.status for seat in table.view.seats]


def practice(computers, **settings):
    table = Table(practice=True, computers=computers, seats=computers + 1, **settings)
    for player in range(101, 101 + computers):
        table.tell(Joined(player, computer=True))
    return table.tell(Joined(1)).do(1, Sit(0), account=None)


def test_a_seat_must_be_free_and_the_stake_enough_and_affordable():
    table = Table(1000, seats=6).tell(Joined(2))
    assert table.refused(2, Sit(1), account=None) == "account_required"
    assert table.refused(2, Sit(0)) == "seat_taken"
    assert table.refused(2, Sit(6)) == table.refused(2, Sit(-1)) == "no_such_seat"
    assert table.refused(2, Sit(1, 999)) == "stake_too_small"
    assert table.refused(2, Sit(1, PURSE + 1)) == "insufficient_balance"
    assert table.refused(1, Sit(1)) == table.refused(2, Sit(1), account=1) == "already_seated"


def test_any_seated_player_starts_once_enough_are_ready_and_a_watcher_cannot():
    table = Table(500, 500, 500, 500, min_players=4).tell(Joined(9)).do(4, SitOut())
    assert table.refused(1, Start()) == "too_few_players"
    assert table.do(4, SitIn()).refused(9, Start()) == "not_seated"
    assert table.do(3, Start()).refused(3, Start()) == "hand_in_progress"


def test_the_button_moves_past_empty_and_sitting_out_seats():
    table, buttons = Table(*[500] * 5).do(2, Stand()).do(4, SitOut()), []
    for _ in range(4):
        buttons.append(table.deal().view.button)
        table.play("fold", "fold")
    assert buttons == [0, 2, 4, 0]


def test_standing_mid_hand_takes_effect_when_the_hand_ends():
    table = Table(500, 500).deal().do(1, Stand())
    assert (table.view.to_move, table.balances[1]) == (1, PURSE - 500)
    table.play(200, "fold")
    assert (table.stacks, table.balances[1]) == ([450], PURSE + 50)
    assert table.do(1, Sit(5, 500)).view.seats[1].seat == 5


def test_someone_who_left_checks_while_that_is_free_and_then_folds():
    table = Table(500, 500).deal().play("call").tell(Left(2))
    assert (table.view.phase, table.view.to_move) == ("flop", 1)
    assert (table.play(50).stacks, table.balances[2]) == ([550], PURSE - 50)


def test_two_time_outs_sit_a_player_out_and_ten_minutes_later_they_are_stood_up():
    table = Table(500, 500).deal().play("call").wait(31)
    assert (table.view.phase, table.view.to_move) == ("flop", 2)
    table.wait(30).play(50)
    assert (statuses(table), table.stacks) == (["waiting", "sitting_out"], [550, 450])
    assert table.views.private(2).sat_out_by == "clock"
    assert len(table.wait(598).view.seats) == 2
    assert (table.wait(2).stacks, table.balances[2]) == ([550], PURSE - 50)


def test_a_player_is_told_whether_they_or_the_new_terms_sat_them_out():
    table = Table(500, 500).do(1, SitOut())
    assert [table.views.private(player).sat_out_by for player in (1, 2)] == ["player", None]
    table.tell(Reconfigured(POKER.read_settings({"ante": 5}, table.state.settings)))
    assert table.views.private(2).sat_out_by == "terms"
    assert table.do(2, SitIn()).views.private(2).sat_out_by is None


def test_a_move_between_time_outs_keeps_the_player_in():
    table = Table(500, 500).deal().play("call").wait(31).play("check", "check").wait(31)
    assert not table.views.private(2).sitting_out


def test_a_stack_that_cannot_cover_the_blind_waits_for_a_rebuy():
    table = Table(500, 520).deal("Kh Kd Ah Ad").play(500)
    assert table.refused(2, Rebuy(500)) == "hand_in_progress"
    assert statuses(table.play("call")) == ["waiting", "short"]
    assert table.refused(1, Start()) == "too_few_players"
    assert table.refused(2, Rebuy(479)) == "stake_too_small"
    assert table.do(2, Rebuy(480)).deal().view.phase == "preflop"


def test_hands_can_follow_by_themselves_while_enough_are_ready():
    table = Table(500, 500, autostart=True).wait(7).play("fold").wait(7)
    assert table.view.hand.number == 2
    assert table.play("fold").do(1, SitOut()).wait(60).view.hand.number == 2


def test_settings_change_only_between_hands_and_never_remove_a_persons_seat():
    table = Table(500, 500, 500)
    fewer = Reconfigured(POKER.read_settings({"seats": 2}, table.state.settings))
    assert table.refused(None, fewer) == "seat_in_use"
    assert table.deal().refused(None, fewer) == "hand_in_progress"


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"seats": 10}, "bad_settings"),
        ({"big_blind": 2.5}, "bad_settings"),
        ({"name": "a\x00"}, "bad_settings"),
        ({"big_blind": 1000, "ante": 1}, "buy_in_below_blind"),
        ({"seats": 3, "min_players": 4}, "too_few_seats"),
        ({"computers": 2}, "computers_only_practise"),
        ({"practice": True}, "practice_is_fixed"),
    ],
)
def test_settings_that_cannot_work_are_refused(changes, reason):
    with pytest.raises(Refusal) as caught:
        POKER.read_settings(changes, POKER.read_settings({}, None))
    assert caught.value.reason == reason


def test_a_person_takes_a_computers_seat_even_mid_hand_and_it_returns_when_they_go():
    table = practice(2).deal().tell(Joined(2)).do(2, Sit(1), account=None).check_down()
    assert [seat.player for seat in table.view.seats] == [1, 2, 101]
    assert [seat.player for seat in table.tell(Left(2)).view.seats] == [1, 102, 101]
    assert (table.rounds, table.balances) == ([], {})


def test_computers_do_not_play_by_themselves():
    table = practice(3, autostart=True).do(1, SitOut()).wait(60)
    assert (table.view.phase, table.refused(1, Start())) == ("waiting", "no_person")


def test_a_computer_waits_a_moment_then_raises_aces_and_folds_junk_to_a_shove():
    def reply(holes, wager):
        table = practice(1).deal(holes).play(wager)
        assert computer.to_move(table.state) is None
        assert computer.to_move(table.wait(1).state) == 101
        return computer.think(table.state.settings, table.view, table.views.private(101), Random(1))

    assert isinstance(reply("Ah Ad", 100), Raise)
    assert isinstance(reply("7h 2d", 1000), Fold)


@pytest.mark.once
def test_computers_make_only_legal_moves_and_beat_someone_who_always_calls():
    table, random, net = practice(2, buy_in=2000), Random(2), 0
    for _ in range(25):
        if statuses(table)[0] == "short":
            table.do(1, Rebuy(2000))
        table.deal()
        while player := table.state.to_move:
            seen = table.state.settings, table.view, table.views.private(player)
            table.do(player, table.move("call") if player == 1 else computer.think(*seen, random))
        net += table.state.hand.nets[1]
    assert net < 0

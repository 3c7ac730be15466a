"""Seeded play, checked against an independent settlement and for the conservation of chips."""

import re
from collections import Counter
from contextlib import suppress
from random import Random

import msgspec
import pytest

from games.contract import CameBack, Joined, Left, Refusal, WentAway
from games.poker.rules.commands import ApproveRebuy, Rebuy, Sit, SitIn, SitOut, Stand

from . import referee
from .table import PURSE, Table

pytestmark = pytest.mark.once


def any_move(options, random, folding):
    if options.fold and random.random() < folding:
        return "fold"
    if options.min_raise and random.random() < 0.35:
        between = random.randint(options.min_raise, options.max_raise)
        return random.choice([options.min_raise, between, options.max_raise])
    return "call"


def assert_only_open_cards_are_public(table):
    view = table.view
    seen = set(re.findall(r'"([2-9TJQKA][cdhs])"', msgspec.json.encode(view).decode()))
    shown = {card for seat in view.seats for card in seat.shown}
    assert seen == {*view.community, *shown}
    assert not shown or view.phase == "settled"
    assert len(view.community) == {"preflop": 0, "flop": 3, "turn": 4, "river": 5}.get(
        view.phase, len(view.community)
    )


def test_hands_with_uneven_stacks_agree_with_an_independent_settlement():
    random, met = Random(8), Counter()
    for seed in range(600):
        ante = random.choice([0, 1])
        stacks = [random.randint(5, 90) for _ in range(random.randint(2, 9))]
        table = Table(*stacks, big_blind=4, ante=ante)
        table.random.seed(seed)
        hand = table.deal().state.hand
        put_in = [ante + bet for bet in hand.position.bets]
        folded = set()
        while table.state.live_hand:
            place, options = hand.position.to_move, table.options
            word = any_move(options, random, folding=0.25)
            if word == "fold":
                folded.add(place)
            else:
                put_in[place] += (
                    options.call if word == "call" else word - hand.position.bets[place]
                )
            assert_only_open_cards_are_public(table.play(word))
        won = referee.winnings(put_in, folded, hand.deal.holes, hand.deal.board)
        assert list(hand.nets.values()) == [w - p for w, p in zip(won, put_in, strict=True)], seed
        assert not any(hand.position.shown(place) for place in folded)
        pots = Counter(award.pot for award in hand.position.awards)
        met.update(side_pots=len(pots) > 1, splits=max(pots.values()) > 1)
    assert met["side_pots"] > 200
    assert met["splits"] > 30


def come_and_go(table, random):
    player = random.randint(1, 6)
    if player not in table.state.members:
        table.tell(Joined(player))
    if random.random() < 0.12:
        table.tell(Left(player, kicked=random.random() < 0.5))
        return
    sit = Sit(random.randrange(5), random.randint(100, 400))
    command = random.choice([sit, sit, sit, Rebuy(150), SitIn(), SitIn(), SitOut(), Stand()])
    with suppress(Refusal):
        table.do(player, command)


def assert_no_chip_is_astray(table):
    view = table.view
    on_the_table = sum(view.pots) + sum(seat.stack + seat.bet for seat in view.seats)
    assert on_the_table + sum(table.balances[player] for player in range(1, 7)) == 6 * PURSE
    assert table.stakes == {player: seat.stack for player, seat in table.state.seats.items()}
    assert all(seat.stack >= 0 for seat in view.seats)


def test_chips_are_conserved_over_10000_hands_with_sitting_leaving_and_time_outs():
    table, random, met = Table(seats=5, big_blind=10, ante=1, buy_in=100), Random(10), Counter()
    while len(table.rounds) < 10_000:
        playing = table.state.live_hand is not None
        if random.random() < (0.1 if playing else 0.5):
            come_and_go(table, random)
            met["changes mid-hand"] += playing
        elif random.random() < 0.06:
            table.wait(random.choice([31, 31, 31, 700]))
            met["time-outs"] += playing
        elif playing:
            table.play(any_move(table.options, random, folding=0.5))
        elif len(table.state.ready) >= 2:
            table.deal()
        assert_no_chip_is_astray(table)
    assert min(met.values()) > 1_000
    assert all(sum(s.score for s in each.standings) == 0 for each in table.rounds)


def step_at_random(table, random):
    """And then as a new process would read it."""
    if random.random() < 0.1:
        come_and_go(table, random)
        table.tell(random.choice([WentAway, CameBack, CameBack])(random.randint(1, 6)))
    elif table.state.live_hand and random.random() > 0.05:
        table.play(any_move(table.options, random, folding=0.5))
    else:
        table.wait(random.choice([11, 11, 31]))
    table.state = msgspec.json.decode(msgspec.json.encode(table.state), type=type(table.state))
    view = table.view
    return sum(view.pots) + sum(seat.stack + seat.bet for seat in view.seats)


def test_a_home_games_ledger_adds_up_over_1000_hands():
    table = Table(mode="home", seats=5, big_blind=10, ante=1, buy_in=100, autostart=True)
    random = Random(11)
    while not table.state.hand or table.state.hand.number < 1_000:
        for seat in table.view.seats:
            if seat.asked:
                table.do(None, ApproveRebuy(seat.player, seat.asked, random.random() < 0.8))
        on_the_table, ledger = step_at_random(table, random), table.view.ledger
        assert on_the_table == sum(line.brought - line.took for line in ledger)
        assert sum(line.net for line in ledger) == 0
    assert sum(line.brought for line in ledger) > 5_000


def test_150_tournaments_keep_every_chip_and_end_with_a_winner_who_has_them_all():
    random, met = Random(12), Counter()
    for seed in range(150):
        count = random.randint(2, 6)
        stacks = [random.randint(1, 600) for _ in range(count)]
        table = Table.tournament(*stacks, level_seconds=20)
        table.random.seed(seed)
        table.deal()
        while table.view.phase != "finished":
            assert step_at_random(table, random) == sum(stacks), seed
            hand = table.state.hand
            met["short big blinds"] += (
                len(hand.players) > 2 and hand.deal.stacks[1] < hand.deal.big_blind
            )
            if table.state.live_hand:
                assert_only_open_cards_are_public(table)
        assert table.state.seats[table.view.winners[0]].stack == sum(stacks)
        places = sorted(each.place for each in table.view.places)
        assert (len(places), places[:2]) == (count, [1, 2])
    assert met["short big blinds"] > 50

"""Home games and tournaments on the real write path."""

import tomllib
from random import Random

import pytest

from games.chips.models import Transfer
from games.contract import Start
from games.poker import phh
from games.poker.models import Holding, PlayedHand, Tally
from games.poker.replay import final_stacks
from games.poker.rules.commands import ApproveRebuy, Rebuy, Show, Sit
from games.rooms.commands import (
    Claim,
    Close,
    HandOver,
    Kick,
    NextGame,
    Pause,
    Restart,
    Resume,
    Unkick,
)
from tests.accounts.support import browser_of, data_of

from .room import PokerRoom, check_ledger
from .test_generated import any_move


@pytest.fixture
def open_table(db, monkeypatch):
    return lambda mode, **settings: PokerRoom(monkeypatch, mode=mode, **settings)


def test_a_guests_night_touches_no_balance_and_stays_in_the_report(open_table):
    room = open_table("home").connect("Gus").do("Gus", Sit(3)).start().play(*["fold"] * 3)
    approval = ApproveRebuy(room.player("Gus"), 400)
    assert room.do("Gus", Rebuy(400)).send("Gus", approval) == "forbidden"
    room.do("Host", approval).outage(60).assert_a_fresh_process_agrees()
    room.do("Host", Close())

    nets = {each.member.name: (each.brought, each.net) for each in Tally.objects.all()}
    assert nets == {"Host": (1000, 0), "Ann": (1000, -25), "Bob": (1000, 25), "Gus": (1400, 0)}
    host = browser_of(room.user("Host"))
    assert "Poker with friends" in host.get("/reports/").text
    assert "+25" in host.get(f"/r/{room.code}/report").text
    assert data_of(room.user("Ann"))["poker_nights"][0]["took"] == 975
    assert (Transfer.objects.count(), "accounted for" in check_ledger()) == (0, True)


def test_the_level_clock_stops_in_a_pause_and_in_an_outage(open_table):
    room = open_table("tournament", level_seconds=100, seconds=600).start().wait(30)

    def left():
        return room.game["level"]["ends"] - room.clock.now

    assert left() == 70_000
    assert room.do("Host", Pause()).wait(500).game["level"]["ends"] is None
    room.do("Host", Resume()).outage(500)
    assert left() == 70_000


def test_a_lost_phones_seat_is_handed_over_between_hands_without_its_cards(open_table):
    room = open_table("tournament", seconds=600).connect("Gus").do("Gus", Sit(3)).start()
    seat = room.player("Gus")
    room.drop("Gus").wait(7).connect("New").do("New", Claim("Gus"))
    grant = HandOver(room.player("New"), granted=True)
    assert room.send("Host", grant) == "wrong_phase"
    you = room.play(150, "fold", "fold", "fold").do("Host", grant).frame("New")["you"]
    assert (you["player"], you["cards"], you["may_show"]) == (seat, [], False)
    assert len(room.wait(7).frame("New")["you"]["cards"]) == 2
    assert Holding.objects.of(room.user("New").pk).count() == 0
    assert room.frame("Gus")["you"] is None


def test_cards_that_a_winner_shows_are_in_everyones_history(open_table):
    room = open_table("home").start().play("fold", "fold")
    room.do("Bob", Show(room.game["turn"]))
    assert list(PlayedHand.objects.get().position.shown(1)) == room.frame("Bob")["you"]["cards"]


@pytest.mark.once
@pytest.mark.parametrize("mode", ["home", "tournament"])
def test_every_exported_hand_replays_however_it_ended(open_table, mode):
    room, random = open_table(mode, stack=130, ante=3, level_seconds=10), Random(26)
    names, cut = ["Host", "Ann", "Bob"], 0
    while PlayedHand.objects.count() < 50:
        game, chance = room.game, random.random()
        mover = next(
            (each["name"] for each in game["seats"] if each["player"] == game["to_move"]), 0
        )
        if mover and chance > 0.2:
            options = room.replica.state.hand.position.options
            room.play(any_move(options, random, folding=0.2))
        elif mover and chance < 0.08:
            room.do("Host", Kick(room.player("Ann")))
            room.do("Host", Unkick(room.player("Ann")))
        elif mover or room.send("Host", Start()):
            cut += bool(mover)
            room.do(random.choice(["Host", "Staff"]), Restart())
            for seat, name in enumerate(names):
                room.do(name, Sit(seat))
    exports = [tomllib.loads(phh.one_hand(own)) for own in Holding.objects.all()]
    assert [*map(final_stacks, exports)] == [each["finishing_stacks"] for each in exports]
    assert cut > 5
    assert any("kept a claim" in "".join(each["actions"]) for each in exports)


def test_while_the_host_is_away_nobody_gives_themselves_chips_or_ends_a_tournament(open_table):
    room = open_table("home").drop("Host").wait(130).do("Ann", Rebuy(900)).do("Bob", Rebuy(900))
    assert room.send("Ann", ApproveRebuy(room.player("Ann"), 900)) == "forbidden"
    room.do("Ann", ApproveRebuy(room.player("Bob"), 900))
    room.do("Host", NextGame(game="poker", variant="tournament", settings={"seconds": 600}))
    room.do("Ann", Sit(0)).do("Bob", Sit(1)).start().play("fold")
    assert room.send("Ann", Restart()) == room.send("Ann", Start()) == "forbidden"

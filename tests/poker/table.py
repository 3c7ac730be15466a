"""The rules alone: a table with a clock that tests move, and cards that they choose."""

from collections import defaultdict
from random import Random

import pytest

from games.contract import Context, Joined, Refusal, Role, RoundFinished, Start, Wake
from games.poker.game import POKER
from games.poker.rules import events
from games.poker.rules.cards import DECK
from games.poker.rules.commands import Call, Fold, Raise, Sit
from games.poker.rules.stakes import stakes_of
from games.rooms.refusals import explain

PURSE = 1_000_000


class Stacked(Random):
    """Deals the given cards first."""

    cards = ()

    def sample(self, population, count):
        rest = [card for card in super().sample(DECK, 52) if card not in self.cards]
        return [*self.cards, *rest][:count]


class Person:
    avatar = 0
    name, guest = "Someone", False


class Table:
    """Player N sits in seat N - 1 and has account N. The first button is player 1."""

    def __init__(self, *stacks, **settings):
        defaults = {"min_players": 2, "seats": 9, "buy_in": min(stacks, default=1000)}
        self.state = POKER.initial(POKER.read_settings(defaults | settings, None))
        self.now, self.random, self.rounds = 0, Stacked(0), []
        self.balances = defaultdict(lambda: PURSE)
        self.stakes = defaultdict(int)
        for player, stack in enumerate(stacks, start=1):
            self.tell(Joined(player)).do(player, Sit(player - 1, stack))

    @classmethod
    def tournament(cls, *stacks, **settings):
        """As if earlier hands had left these stacks."""
        table = cls(*[1000] * len(stacks), mode="tournament", stack=1000, **settings)
        for seat, stack in zip(table.state.seats.values(), stacks, strict=True):
            seat.stack = stack
        return table

    def balance(self, account):
        return self.balances[account]

    def do(self, player, command, **sender):
        sender = {"account": player} | sender
        context = Context(self.now, self.random, self, player, **sender)
        for event in POKER.play(self.state, command, context):
            self._book(event)
        for event in POKER.settle(self.state, context):
            self._book(event)
        return self

    def tell(self, notice):
        return self.do(None, notice)

    def refused(self, player, command, **sender):
        with pytest.raises(Refusal) as caught:
            self.do(player, command, **sender)
        assert explain(caught.value, "poker")
        return caught.value.reason

    def deal(self, holes="", board="2c 7d 9h Js 3s"):
        """`holes` are two cards each, from the left of the button."""
        self.random.cards = [*board.split(), *holes.split()] if holes else ()
        return self.do(None, Start(), role=Role.HOST)

    def move(self, word):
        turn = self.state.turn
        return {"fold": Fold(turn), "call": Call(turn), "check": Call(turn)}.get(word) or Raise(
            turn, word
        )

    def play(self, *words):
        """Each is a move by whoever's turn it is. A number is a raise to that."""
        for word in words:
            self.do(self.state.to_move, self.move(word))
        return self

    def check_down(self):
        while self.state.live_hand:
            self.play("call")
        return self

    def wait(self, seconds):
        end = self.now + seconds * 1000
        while (due := POKER.wake_at(self.state)) is not None and due <= end:
            self.now = max(self.now, due)
            self.tell(Wake())
            assert POKER.wake_at(self.state) != due
        self.now = end
        return self

    @property
    def views(self):
        return POKER.views(self.state, defaultdict(Person))

    @property
    def view(self):
        return self.views.public()

    @property
    def options(self):
        return self.views.private(self.state.to_move).options

    @property
    def stacks(self):
        return [seat.stack for seat in self.view.seats]

    @property
    def shown(self):
        return [seat.player for seat in self.view.seats if seat.shown]

    def _book(self, event):
        """Keeps accounts from the events alone, as the ledger does."""
        match event:
            case events.SatDown(account=int(account)) | events.Rebought(account=int(account)):
                self.balances[account] -= event.chips
                self.stakes[account] += event.chips
            case events.StoodUp(account=int(account)):
                self.balances[account] += self.stakes.pop(account)
            case events.HandSettled(nets) if stakes_of(self.state.settings).variant == "table":
                for player, net in nets.items():
                    self.stakes[player] += net
            case RoundFinished():
                self.rounds.append(event)

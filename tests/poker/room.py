"""A table on the real write path, under a clock that tests move."""

import io

from django.core.management import call_command

from accounts.models import User
from games.chips import ledger
from games.poker.game import POKER
from games.poker.rules.commands import Call, Fold, Raise, Sit
from games.rooms.engine import clock
from games.rooms.engine.replica import Replica
from games.rooms.opening import open_room
from tests.rooms.bench import Bench, FakeClock, log_in


class PokerRoom(Bench):
    """Host, Ann and Bob have accounts and 1,000 each, in seats 0 to 2. Host has the button."""

    def __init__(self, monkeypatch, **settings):
        fake_clock = FakeClock()
        monkeypatch.setattr(clock, "wall_ms", lambda: fake_clock.now)
        super().__init__(fake_clock)
        self.people = {name: log_in(name, guest=False) for name in ("Host", "Ann", "Bob")}
        room = open_room(self.login("Host"), POKER, {"min_players": 2, **settings})
        self.code, self.replica = room.code, Replica()
        for seat, name in enumerate(list(self.people)):
            self.connect(name).do(name, Sit(seat, 1_000))

    def play(self, *words):
        for word in words:
            game = self.game
            [name] = [row["name"] for row in game["seats"] if row["player"] == game["to_move"]]
            kinds = {"fold": Fold(game["turn"]), "call": Call(game["turn"])}
            self.do(name, kinds.get(word) or Raise(game["turn"], word))
        return self

    def user(self, name):
        return User.objects.get(pk=self.login(name).user_id)

    @property
    def balances(self):
        return [ledger.balance(self.login(name).user_id) for name in ("Host", "Ann", "Bob")]


def check_ledger():
    printed = io.StringIO()
    call_command("check_ledger", stdout=printed)
    return printed.getvalue()

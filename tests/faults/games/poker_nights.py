"""Hold'em with no accounts: a home game's first hand after a rebuy, and a whole tournament."""

from collections import Counter

from tests.support import wait_until

from ..table import Table
from .poker import PokerTable


class HomeGame(PokerTable):
    person = Table.person

    def settings(self):
        return super().settings() | {"mode": "home"}

    def enter(self, seat):
        seat.send("sit", seat=self.seats.index(seat))

    def begin(self):
        """Up to the stacks that `PokerTable` sits down with."""
        for number, seat in list(enumerate(self.seats))[1:]:
            asking = seat.send("rebuy", amount=100 * number)
            wait_until(lambda asking=asking: asking.reply)
            self.host.send("approve_rebuy", player=seat.player, amount=100 * number)
        super().begin()

    def shown_scores(self, game):
        return {line["player"]: line["net"] for line in game["ledger"]}


class Tournament(PokerTable):
    """Stacks of two big blinds, and players who shove, so that it ends within a few hands."""

    person, is_over = Table.person, Table.is_over
    STACK = 100

    def settings(self):
        return super().settings() | {"mode": "tournament", "stack": self.STACK, "level_seconds": 10}

    def enter(self, seat):
        seat.send("sit", seat=self.seats.index(seat))

    def play(self, seat, game):
        options = seat.state["you"]["options"]
        if game["to_move"] == seat.player and options["max_raise"]:
            seat.send("raise", turn=game["turn"], to=options["max_raise"])
        elif game["to_move"] == seat.player:
            seat.send("call", turn=game["turn"])

    def missing_from(self, state, seat):
        game = state["game"]
        chips = sum(game["pots"]) + sum(each["stack"] + each["bet"] for each in game["seats"])
        if chips != self.STACK * len(game["seats"]):
            yield f"sees {chips} chips in {state}"
        if any(game["turn"] <= move.command["turn"] for move in seat.accepted):
            yield f"does not see their last move in {state}"

    def misfired(self, events):
        numbers = [each["number"] for each in events if each["type"] == "hand_dealt"]
        if numbers != list(range(1, len(numbers) + 1)):
            yield f"the hands went {numbers}"

    def shown_scores(self, game):
        return {row["player"]: row["stack"] - self.STACK for row in game["seats"]}

    def scores(self):
        nets = Counter()
        for event in self.journal():
            nets.update({int(player): net for player, net in event.get("nets", {}).items()})
        return dict(nets)

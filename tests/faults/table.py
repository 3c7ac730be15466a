"""One game in one room, played by scripts, and what must be true of it whatever went wrong."""

import json
import time
from collections import Counter
from itertools import cycle, islice, permutations
from random import Random

from tests.support import wait_until
from tests.support.programs import Person, guest

from .client import Client

SECONDS = 5
GRACE_MS = 250
# What a move that was sent in good faith may be told, when a fault has held it up.
OVERTAKEN = {"stale_turn", "too_late"}


class Seat(Client):
    """Asks its table what to do, once a turn, after a moment's thought."""

    def __init__(self, table, name, person, webs):
        super().__init__(person, table.code, webs, Random(table.random.random()))
        self.name, self.table = name, table
        self.player = None
        self.ending = None
        self._turn, self._decide_at = None, None

    @property
    def moves(self):
        return [sent for sent in self.sent.values() if sent.command["type"] in self.table.moves]

    @property
    def accepted(self):
        return [move for move in self.moves if move.acknowledged]

    def see(self, state):
        player = state["you"] and state["you"]["player"]
        if self.player not in (None, player):
            self.complaints.append(f"lost their seat in {state}")
        self.player = self.player or player
        self.complaints += self.table.missing_from(state, self)
        if state["game"]["turn"] != self._turn:
            self._turn = state["game"]["turn"]
            self._decide_at = time.monotonic() + self.random.uniform(0.05, 0.7)
        if self.ending is None and self.table.is_over(state):
            if state["can_control"]:
                # Or another round might begin before the screens are compared.
                self.send("pause")
            self.ending = state

    def think(self):
        if self.ending or time.monotonic() < self._decide_at:
            return
        if self is self.table.host:
            self.table.lead(self.state["game"])
        elif self.player:
            self._decide_at = float("inf")
            self.table.play(self, self.state["game"])


class Table:
    """A game's module fills in the first group of methods. `length` is 1 for the shortest game."""

    game: str
    names: tuple[str, ...]
    # The types of the commands that count as moves.
    moves: tuple[str, ...]
    rounds = 1

    def settings(self):
        raise NotImplementedError

    def play(self, seat, game):
        """Send a move, or let the turn's time run out."""
        raise NotImplementedError

    def missing_from(self, state, seat):
        """Complaints, if a frame does not show the seat's acknowledged moves."""
        raise NotImplementedError

    def recorded(self, seat, move):
        """An acknowledged move, in the form in which `stored` lists it."""
        raise NotImplementedError

    def stored(self, events):
        raise NotImplementedError

    def misfired(self, events):
        """Complaints about each deadline that fired twice, early or never."""
        raise NotImplementedError

    def scores(self):
        """By player, from the players' own records alone."""
        raise NotImplementedError

    def shown_scores(self, game):
        return {row["player"]: row["score"] for row in game["board"]}

    def person(self, name):
        return guest(self.cluster.webs[0], name)

    def enter(self, seat):
        seat.send("join")

    def begin(self):
        """For a game that does not start when its players have joined."""

    def lead(self, game):
        """For a game that waits for its host. It is asked many times a turn."""

    def is_over(self, state):
        return state["game"]["phase"] == "finished"

    def __init__(self, cluster, random, length):
        self.cluster, self.random, self.length = cluster, random, length
        orders = cycle(permutations(random.sample(cluster.webs, 2)))
        people = {name: self.person(name) for name in ("Host", *self.names)}
        self.code = people["Host"].open_room(self.game, **self.settings())
        self.screens = [Seat(self, name, person, next(orders)) for name, person in people.items()]
        self.host, *self.seats = self.screens

    def open(self):
        for screen in self.screens:
            screen.start()
        for seat in self.seats:
            self.enter(seat)
        wait_until(lambda: all(seat.player for seat in self.seats))
        self.begin()

    def close(self):
        closing = self.host.send("close")
        holds(lambda: closing.reply or not self.host.is_alive(), timeout=5)
        for screen in self.screens:
            screen.leave()

    def is_underway(self):
        return any(seat.accepted for seat in self.seats)

    def is_settled(self):
        sent = [each for screen in self.screens for each in screen.sent.values()]
        return all(screen.ending for screen in self.screens) and all(each.reply for each in sent)

    def stale_screens(self, patience=20):
        """Those that never come to show what each web process gives a fresh load."""
        for screen in self.screens:
            if not holds(lambda screen=screen: self._is_fresh(screen), patience):
                yield f"{screen.name}'s screen differs from a fresh load: {screen.state}"

    def losses(self):
        """All that is wrong with a game that has ended."""
        events = self.journal()
        recorded = Counter(self.recorded(s, move) for s in self.seats for move in s.accepted)
        stored = Counter(self.stored(events))
        yield from (f"{move} was acknowledged but not stored" for move in recorded - stored)
        yield from (f"{move} is stored more often than acknowledged" for move in stored - recorded)
        yield from self.misfired(events)
        for screen in self.screens:
            yield from (f"{screen.name} {complaint}" for complaint in screen.complaints)
            for sent in screen.sent.values():
                if not sent.acknowledged and sent.reply["code"] not in OVERTAKEN:
                    yield f"{screen.name}'s {sent.command} got {sent.reply}"
            shown = self.shown_scores(screen.ending["game"])
            if shown != self.scores():
                yield f"{screen.name} saw the scores {shown}; the records make {self.scores()}"

    def journal(self):
        """The stored events up to the end of the game, read without the site's own code."""
        entries = self.cluster.sql(
            "SELECT events FROM rooms_entry JOIN rooms_room USING (match_id)"
            " WHERE code = %s ORDER BY rooms_entry.version",
            self.code,
        )
        events = [event for (text,) in entries for event in json.loads(text)]
        ends = (i + 1 for i, event in enumerate(events) if event["type"] == "round_finished")
        return events[: next(islice(ends, self.rounds - 1, None), None)]

    def _is_fresh(self, screen):
        for web in self.cluster.webs:
            visitor = Person(web)
            visitor.headers = screen.person.headers
            fresh = visitor.get(f"/api/v1/rooms/{self.code}")
            if not (fresh.ok and screen.web):
                return False
            if fresh.json() | {"now": 0} != screen.state | {"now": 0}:
                return False
        return True


def holds(condition, timeout):
    try:
        return wait_until(condition, timeout)
    except TimeoutError:
        return False

"""A game night on a cluster: tables are opened, faults strike, and every game is accounted for."""

from collections import Counter
from random import Random

from tests.support import wait_until

from .checks import CLOSING_CHECKS
from .games import TABLES
from .table import holds

GAME_SECONDS = 60


class Night:
    def __init__(self, cluster, seed, length=1, kinds=TABLES):
        self.cluster, self.random, self.length = cluster, Random(seed), length
        self.kinds, self.tables = kinds, []
        self.counts = Counter()
        self.losses = []
        # Rooms that were damaged on purpose, and so may be named in a traceback.
        self.damaged = set()

    def open_tables(self):
        """One of each game. Returns once a move has been acknowledged at each."""
        tables = [
            kind(self.cluster, Random(self.random.random()), self.length) for kind in self.kinds
        ]
        self.tables += tables
        for table in tables:
            table.open()
        for table in tables:
            wait_until(table.is_underway)

    def screens_on(self, web):
        return [screen for table in self.tables for screen in table.screens if screen.web is web]

    def suffer(self, fault):
        fault(self)
        self.cluster.hang_up()
        for table in self.tables:
            self._note(table, table.stale_screens())

    def play_out(self):
        """Let every game end, and judge it."""
        for table in self.tables:
            self._judge(table)

    def games_in_play(self):
        """Of the kind that has the fewest."""
        return min(sum(type(table) is kind for table in self.tables) for kind in self.kinds)

    def clear_finished_tables(self):
        for table in [table for table in self.tables if table.is_settled()]:
            self._judge(table)
            self.tables.remove(table)
            table.close()

    def clear_tables(self):
        while self.tables:
            self.tables.pop().close()

    def close(self):
        """Run the closing checks, and return what each found."""
        findings = {check: list(check(self)) for check in CLOSING_CHECKS}
        self.losses += [finding for found in findings.values() for finding in found]
        return findings

    def _judge(self, table):
        if not holds(table.is_settled, GAME_SECONDS * self.length):
            self._note(table, [f"never reached its end: {table.host.state}"])
            return
        self._note(table, [*table.stale_screens(), *table.losses()])
        self.counts[f"games finished: {type(table).__name__}"] += 1
        for seat in table.seats:
            self.counts["moves acknowledged"] += len(seat.accepted)
            self.counts["moves refused as late"] += len(seat.moves) - len(seat.accepted)

    def _note(self, table, losses):
        self.losses += [f"{table.game} room {table.code}: {loss}" for loss in losses]

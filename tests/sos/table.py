"""SOS's rules with no database, and a clock that moves only when told."""

from collections import defaultdict
from random import Random
from types import SimpleNamespace

from games import contract
from games.contract import Role
from games.sos.game import SOS
from games.sos.rules.commands import Place
from games.sos.rules.events import GameEnded

PEOPLE = defaultdict(lambda: SimpleNamespace(name="Someone", guest=True, avatar=0))


def count_sos(grid):
    """By brute force, sharing nothing with the rules: read three cells every way, and halve."""
    cells = {(r, c): cell for r, row in enumerate(grid) for c, cell in enumerate(row)}
    ways = [(down, across) for down in (-1, 0, 1) for across in (-1, 0, 1)]
    words = [
        "".join(cells.get((r + down * step, c + across * step), "") for step in range(3))
        for r, c in cells
        for down, across in ways
    ]
    return words.count("SOS") // 2


class Table:
    def __init__(self, players=(1, 2), seed=1, **settings):
        self.state = SOS.initial(SOS.read_settings(settings, None))
        self.random, self.now, self.events, self.finished = Random(seed), 1_000_000, [], None
        self.tell(*map(contract.Joined, players))

    @classmethod
    def drawn(cls, drawing, **settings):
        """A game from a drawing, whose one small letter the opener then places."""
        rows = [line.replace(" ", "") for line in drawing.strip().splitlines()]
        table = cls(size=len(rows), **settings)
        [(row, column)] = [
            (r, c) for r, line in enumerate(rows) for c, cell in enumerate(line) if cell.islower()
        ]
        letter = rows[row][column]
        table.state.grid = [line.replace(letter, ".") for line in rows]
        return table.place(row, column, letter.upper())

    def last_pair(self):
        return self.finished

    def tell(self, *commands, player=None, in_control=False):
        context = contract.Context(
            self.now, self.random, self, player, Role.HOST if in_control else Role.PLAYER
        )
        for command in commands:
            for event in SOS.play(self.state, command, context):
                self.events.append(event)
                self.finished = self.state.pair if isinstance(event, GameEnded) else self.finished
        self.events += SOS.settle(self.state, context)
        return self

    def place(self, row, column, letter, by=None):
        move = Place(self.state.turn, row, column, letter)
        return self.tell(move, player=by or self.state.to_move)

    def write(self, letters):
        """Fill the next empty cells in reading order, each by whoever is to move."""
        for letter in letters.replace(" ", ""):
            self.place(*divmod("".join(self.state.grid).index("."), len(self.state.grid)), letter)
        return self

    def configure(self, **changes):
        return self.tell(contract.Reconfigured(SOS.read_settings(changes, self.state.settings)))

    def run_out(self, times=1):
        for _ in range(times):
            self.now = SOS.wake_at(self.state)
            self.tell(contract.Wake())
        return self

    @property
    def views(self):
        return SOS.views(self.state, PEOPLE)

    @property
    def view(self):
        return self.views.public()

    @property
    def opener(self):
        return self.state.pair[0]

    @property
    def other(self):
        return self.state.pair[1]

    @property
    def scores(self):
        """The opener's, then the other's."""
        shown = {row.player: row.score for row in self.view.board}
        return shown[self.opener], shown[self.other]

    @property
    def standings(self):
        rounds = [event for event in self.events if isinstance(event, contract.RoundFinished)]
        return [[(each.player, each.score, each.rank) for each in r.standings] for r in rounds]

"""Trivia's rules on a bench: no database, and a clock that moves only when told."""

from collections import Counter
from dataclasses import dataclass
from random import Random

from games import contract
from games.contract import Role
from games.questions import Question
from games.questions.kinds import Choice
from games.questions.rounds import Listing, plan_of
from games.trivia.game import TRIVIA
from games.trivia.rules.commands import Accept, Adjust, Answer, Deal, ExtendTime, Finish, Void
from games.trivia.rules.events import Revealed
from games.trivia.rules.state import Cover, Earlier

RIGHT, WRONG = 2, 0


def question(id, choices=("a", "b", "c", "d"), correct=(RIGHT,), **changes):
    fields = {"text": f"Question {id}?", "category": 9, "difficulty": "easy", "source": "starter"}
    return Question(id=id, payload=Choice(choices, correct), **fields | changes)


def plan(items):
    return plan_of(Listing(each.round, each.kind, each.reveal) for each in items)


@dataclass
class Playable:
    title: str
    items: tuple
    shuffle: bool


class Bank:
    def __init__(self):
        self.dealt = 0
        self.empty = False
        self.edits = {}
        self.own = None
        self.rounds, self.granted = Earlier(), {}

    def deal(self, settings, count, exclude=()):
        ids = [] if self.empty else range(self.dealt + 1, self.dealt + count + 1)
        self.dealt += count
        return Deal(tuple(question(id, difficulty=settings.difficulty or "easy") for id in ids))

    def current(self, id):
        return self.edits[id] if id in self.edits else question(id)

    def cover(self, id):
        if not self.own:
            return None
        items = self.own.items
        slides, rounds = sum(item.kind == "slide" for item in items), len(plan(items).parts)
        return Cover(self.own.title, len(items), self.own.shuffle, slides, rounds)

    def held_plan(self):
        return plan(self.held.items)

    def hold_quiz(self, id):
        self.held = self.own
        return self.cover(id)

    def held_question(self, number):
        return self.held.items[number - 1].question()

    def filtered(self, texts):
        return tuple(text for text in texts if "rude" in text.lower())

    def earlier(self):
        return self.rounds

    def extra_time(self):
        return self.granted


@dataclass
class Person:
    name: str
    guest: bool = True
    avatar: int = 0


PEOPLE = {id: Person(f"Player {id}") for id in range(200)}


class Table:
    def __init__(self, preset="classic", players=(1, 2), settings=None, items=(), **changes):
        changes |= {"quiz": 1} if items else {}
        self.settings = settings or TRIVIA.read_settings({"preset": preset, **changes}, None)
        self.state = TRIVIA.initial(self.settings)
        self.bank, self.random = Bank(), Random(1)
        self.bank.own = Playable("Friday", tuple(items), shuffle=False) if items else None
        self.now = 1_000_000
        self.events = []
        self.tell(*map(contract.Joined, players))

    def tell(self, *commands, player=None, in_control=True):
        context = contract.Context(
            self.now, self.random, self.bank, player, Role.HOST if in_control else Role.PLAYER
        )
        for command in commands:
            self._keep(TRIVIA.play(self.state, command, context))
        self._keep(TRIVIA.settle(self.state, context))
        return self

    def _keep(self, events):
        for event in events:
            self.events.append(event)
            if isinstance(event, Revealed):
                self.seated_at_reveal = set(self.state.players)
            is_amended = (
                isinstance(event, contract.RoundAmended)
                and event.turn == self.state.round.last_turn
            )
            if is_amended or isinstance(event, contract.RoundFinished):
                self.standings = event.standings
                self.bank.rounds = self._added_up()

    def _added_up(self):
        earlier = self.state.earlier
        totals = Counter(earlier.players)
        totals.update({each.player: each.score for each in self.standings if each.took_part})
        return Earlier(earlier.rounds + 1, dict(totals))

    def start(self):
        return self.tell(contract.Start())

    def advance(self):
        return self.tell(contract.Advance(self.state.turn))

    def answer(self, player, choice=RIGHT):
        return self.give(player, choice=choice)

    def give(self, player, **fields):
        return self.tell(Answer(self.state.turn, **fields), player=player)

    def accept(self, text):
        return self.tell(Accept(self.state.turn, text))

    def void(self, number, void=True):
        return self.tell(Void(number, void))

    def adjust(self, player, points):
        return self.tell(Adjust(player, points))

    def extend(self, player, factor):
        return self.tell(ExtendTime(player, factor))

    def finish(self):
        return self.tell(Finish(self.state.turn))

    def team_up(self, team, *players):
        return self.tell(*(contract.Teamed(player, team) for player in players))

    def play(self, *choices):
        """One question to its reveal. Players 1, 2, ... give these answers; None gives none."""
        if self.phase != "question":
            self.start() if self.phase == "lobby" else self.advance()
        for player, choice in enumerate(choices, 1):
            if choice is not None:
                self.answer(player, choice)
        return self.advance() if self.phase == "question" else self

    def kick(self, player):
        return self.tell(contract.Left(player, kicked=True))

    def configure(self, in_control=True, **changes):
        settings = TRIVIA.read_settings(changes, self.state.settings)
        return self.tell(contract.Reconfigured(settings), in_control=in_control)

    def wait(self, seconds=0, ms=0):
        """Let time pass, firing each timer at its moment."""
        end = self.now + seconds * 1000 + ms
        while (due := TRIVIA.wake_at(self.state)) is not None and due <= end:
            self.now = max(self.now, due)
            self.tell(contract.Wake())
        self.now = end
        return self

    def finish_round(self, **choices):
        """Play to the winners; `p1=RIGHT` has player 1 give that answer every time."""
        while self.phase != "finished":
            for name, choice in choices.items() if self.phase == "question" else ():
                self.answer(int(name[1:]), choice)
            self.advance()
        return self

    @property
    def views(self):
        return TRIVIA.views(self.state, PEOPLE)

    @property
    def view(self):
        return self.views.public()

    @property
    def phase(self):
        return self.view.phase

    @property
    def at(self):
        return self.phase, self.view.question and self.view.question.number

    @property
    def scores(self):
        return {row.player: row.score for row in self.view.board}

    @property
    def team_scores(self):
        return {row.team: row.score for row in self.view.teams}

    def you(self, player):
        return self.views.private(player)

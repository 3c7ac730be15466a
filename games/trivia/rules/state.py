from functools import cached_property
from typing import Any, Literal, TypeAlias

from msgspec import Struct

from games import contract
from games.contract import Player
from games.quizzes.items import Item

from ..settings import Difficulty, Settings

Phase: TypeAlias = Literal["lobby", "reading", "question", "reveal", "finished"]
# Something that the room should be told.
Note: TypeAlias = Literal[
    "widened_difficulty",
    "widened_category",
    "question_changed",
    "aborted",
    "no_questions",
    "quiz_gone",
]
# A choice, several choices, a text or a number.
Given: TypeAlias = int | tuple[int, ...] | str | float
Team: TypeAlias = int
# How many times the usual time a player gets. None is no timer at all.
Factor: TypeAlias = float | None


class Question(Item, frozen=True, kw_only=True):
    """A copy made for one round, with its choices in the order in which they are shown."""

    # Only a question of the bank has these three.
    id: int | None = None
    category: int | None = None
    difficulty: Difficulty | None = None
    source: str = "own"

    def seconds_under(self, settings: Settings) -> int | None:
        return (self.seconds or settings.seconds) if settings.timers else None


class Cover(Struct, frozen=True):
    """What everyone may know of an own quiz."""

    title: str
    questions: int
    shuffle: bool


class Response(Struct, frozen=True):
    given: Given
    elapsed: int
    # The time that this player had, if it was limited.
    allowed: int | None = None
    # With any streak bonus, and 0 while the question is void.
    points: int = 0
    # None until it is marked, and in a poll for good.
    right: bool | None = None


class Earlier(Struct, frozen=True):
    """The room's finished rounds, added up."""

    rounds: int = 0
    players: dict[Player, int] = {}
    teams: dict[Team, int] = {}


class Memo:
    """What has been worked out from a state. It is never stored, and `evolve` empties it."""

    def __init__(self) -> None:
        # Good until a score changes.
        self.of_scores: dict[object, Any] = {}
        # Good until a score changes, or someone joins or changes team.
        self.of_players: dict[object, Any] = {}
        # Running figures, after no question, after one and so on. Each is built on the one before,
        # so that a question costs no more for coming late in a long round.
        self.streaks: list[dict[Player, int]] = [{}]
        self.stakes: list[int] = [0]

    def forget_from(self, number: int) -> None:
        """This question or its marks have changed, and with them every later running figure."""
        del self.streaks[number:], self.stakes[number:]


class State(contract.State, kw_only=True, dict=True):
    settings: Settings
    phase: Phase = "lobby"
    note: Note | None = None
    quiz: Cover | None = None
    # Whether the lobby starts a round as soon as someone is here.
    self_starting: bool = False

    players: set[Player] = set()
    away: set[Player] = set()
    idle: set[Player] = set()
    teams: dict[Player, Team] = {}
    extra_time: dict[Player, Factor] = {}
    earlier: Earlier = Earlier()
    # False in a new match and after a round, until `earlier` has been read again.
    carried: bool = False

    # The settings as this round began, for the host may change them while its podium shows.
    terms: Settings
    # Likewise the quiz's title, or nothing for questions from the bank.
    title: str = ""
    questions: list[Question] = []
    # How many are still to join `questions`. An own quiz is dealt a question at a time.
    undealt: int = 0
    # For each question asked so far. Like `scores`, it keeps those who have left, so that
    # leaving and joining again neither wipes a score nor buys a second answer.
    responses: list[dict[Player, Response]] = []
    # Without the open question, whose points may still be a secret.
    scores: dict[Player, int] = {}
    # The part of `scores` that the host gave or took.
    adjustments: dict[Player, int] = {}
    void: set[int] = set()
    # The typed answers to this question that the host has put on every screen, though wrong.
    shown: list[str] = []
    # How many questions were over when each latecomer to this round joined.
    missed: dict[Player, int] = {}
    # Everyone in the standings, and their team as the round finished. Finalists were still playing.
    placed: dict[Player, Team | None] = {}
    finalists: set[Player] = set()
    # Finalists until they were kicked at the podium.
    struck_off: set[Player] = set()

    # While everyone is away, since when the round has stood still, and for whom.
    held_since: int | None = None
    held_for: set[Player] = set()
    opened_at: int = 0
    removed: list[int] = []
    # Here, not idle and yet to answer. Kept up to date so that an answer need not count the room.
    awaited: set[Player] = set()
    # When the wait for the silent began, and when those who missed the opening came.
    waiting_since: int = 0
    arrived: dict[Player, int] = {}
    # Those kicked during this round. Others who leave it still get a result.
    kicked: set[Player] = set()

    @property
    def number(self) -> int:
        return len(self.responses)

    @property
    def length(self) -> int:
        return len(self.questions) + self.undealt

    @property
    def played(self) -> int:
        """How many questions have been revealed."""
        return self.number - (self.phase in ("reading", "question"))

    @property
    def revealed(self) -> bool:
        return self.phase in ("reveal", "finished")

    @property
    def question(self) -> Question:
        return self.questions[self.number - 1]

    @property
    def seconds(self) -> int | None:
        return self.question.seconds_under(self.terms)

    @property
    def answers(self) -> dict[Player, Response]:
        return self.responses[-1] if self.responses else {}

    @property
    def anyone_here(self) -> bool:
        return len(self.players) > len(self.away)

    @property
    def underway(self) -> bool:
        return self.phase != "lobby"

    @cached_property
    def memo(self) -> Memo:
        return Memo()

    def deadline_for(self, player: Player | None) -> int | None:
        if self.held_since is not None:
            return None
        if player not in self.extra_time or self.phase != "question" or self.deadline is None:
            return self.deadline
        factor = self.extra_time[player]
        if factor is None:
            return None
        return self.opened_at + round(factor * (self.deadline - self.opened_at))


def initial(settings: Settings) -> State:
    return State(settings=settings, terms=settings, self_starting=settings.autostart)

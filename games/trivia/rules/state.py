from functools import cached_property
from typing import Any, Literal, TypeAlias

from msgspec import Struct, field

from games import contract
from games.contract import Player
from games.questions import Given, Question

from ..settings import Settings

Phase: TypeAlias = Literal["lobby", "reading", "question", "reveal", "slide", "finished"]
# Something that the room should be told.
Note: TypeAlias = Literal[
    "widened_difficulty",
    "widened_category",
    "question_changed",
    "aborted",
    "no_questions",
    "quiz_gone",
]
Team: TypeAlias = int
# How many times the usual time a player gets. None is no timer at all.
Factor: TypeAlias = float | None


class Cover(Struct, frozen=True):
    """What everyone may know of an own quiz."""

    title: str
    # With its slides.
    questions: int
    shuffle: bool
    slides: int = 0


class Response(Struct, frozen=True):
    given: Given
    elapsed: int
    # The time that this player had, if it was limited.
    allowed: int | None = None
    # With any streak bonus, and 0 while the question is void.
    points: int = 0
    # None until it is marked, and in a poll for good.
    right: bool | None = None
    # The share of the points for an answer that is only partly right.
    part: float = 0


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


class Round(Struct, kw_only=True):
    """All that starts afresh with each round.

    A question passes three steps. It is closed to answers, its answers are marked, and it is
    revealed. Until that last step its points are in `responses` alone, since `scores` are public.
    """

    # The settings as it began, for the host may change them while its podium shows.
    terms: Settings
    # Likewise the quiz's title, or nothing for questions from the bank.
    title: str = ""
    questions: list[Question] = []
    # How many are still to join `questions`. An own quiz is dealt a question at a time.
    undealt: int = 0
    # For each question asked so far. Like `scores`, it keeps those who have left, so that
    # leaving and joining again neither wipes a score nor buys a second answer.
    responses: list[dict[Player, Response]] = []
    # How many of the questions have been revealed.
    revealed: int = 0
    # How many of those were slides.
    slides: int = 0
    void: set[int] = set()
    # How many times the host has had a clip played again.
    replays: int = 0

    scores: dict[Player, int] = {}
    # The part of `scores` that the host gave or took.
    adjustments: dict[Player, int] = {}
    # How many questions were over when each latecomer joined.
    missed: dict[Player, int] = {}
    # Those who were kicked get no result. Others who leave still do.
    kicked: set[Player] = set()

    # From its finish on: everyone in the standings, and their team at that moment.
    placed: dict[Player, Team | None] = {}
    # Those of them who were still playing, less any who were kicked at the podium.
    finalists: set[Player] = set()
    struck_off: set[Player] = set()

    @property
    def length(self) -> int:
        return len(self.questions) + self.undealt


class Asking(Struct, kw_only=True):
    """All that starts afresh with each question."""

    is_open: bool = False
    opened_at: int = 0
    # The choices that hints have taken away.
    removed: list[int] = []
    # The typed answers that the host has put on every screen, though they are wrong.
    shown: list[str] = []
    # Those that the word filter or the host keeps off them.
    struck: list[str] = []
    # Here, not idle and yet to answer. Kept up to date so that an answer need not count the room.
    awaited: set[Player] = set()
    # When the wait for the silent began, and when those who missed the opening came.
    waiting_since: int = 0
    arrived: dict[Player, int] = {}


class Hold(Struct, frozen=True):
    """A round stands still while all its players are away."""

    since: int
    players: frozenset[Player]


class State(contract.State, kw_only=True, dict=True):
    settings: Settings
    # What screens are told. The rules ask the properties below instead.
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

    round: Round
    asking: Asking = field(default_factory=Asking)
    hold: Hold | None = None

    @property
    def underway(self) -> bool:
        return self.phase != "lobby"

    @property
    def finished(self) -> bool:
        return self.phase == "finished"

    @property
    def key_is_shown(self) -> bool:
        """Of the latest question."""
        return 0 < self.number == self.round.revealed

    @property
    def number(self) -> int:
        return len(self.round.responses)

    @property
    def question(self) -> Question:
        return self.round.questions[self.number - 1]

    @property
    def answers(self) -> dict[Player, Response]:
        return self.round.responses[-1] if self.round.responses else {}

    @property
    def anyone_here(self) -> bool:
        return len(self.players) > len(self.away)

    @cached_property
    def memo(self) -> Memo:
        return Memo()

    def deadline_for(self, player: Player | None) -> int | None:
        if self.hold:
            return None
        if player not in self.extra_time or not self.asking.is_open or self.deadline is None:
            return self.deadline
        factor, opened_at = self.extra_time[player], self.asking.opened_at
        return None if factor is None else opened_at + round(factor * (self.deadline - opened_at))


def initial(settings: Settings) -> State:
    return State(settings=settings, round=Round(terms=settings), self_starting=settings.autostart)

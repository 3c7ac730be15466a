from functools import cached_property
from typing import Any, Literal, Self, TypeAlias

from msgspec import Struct, field
from msgspec.structs import replace

from games import contract
from games.contract import Command, Player, Points
from games.questions import Given, Question
from games.questions.rounds import Part, Plan

from ..settings import Settings

Phase: TypeAlias = Literal[
    "lobby", "intro", "reading", "question", "marking", "reveal", "slide", "finished"
]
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
# Who competes: "team 3", or where there are no teams, "player 12".
Side: TypeAlias = str
# How many times the usual time a player gets. None is no timer at all.
Factor: TypeAlias = float | None


class Cover(Struct, frozen=True):
    """What everyone may know of an own quiz."""

    title: str
    # With its slides.
    questions: int
    shuffle: bool
    slides: int = 0
    rounds: int = 0


class Response(Struct, frozen=True):
    given: Given
    elapsed: int
    # The time that this player had, if it was limited.
    allowed: int | None = None
    # With any streak bonus, and 0 while the question is void.
    points: Points = 0
    # None until it is marked, and in a poll for good.
    right: bool | None = None
    # The share of the points for an answer that is only partly right.
    part: float = 0


class Earlier(Struct, frozen=True):
    """The room's finished rounds, added up."""

    rounds: int = 0
    players: dict[Player, Points] = {}
    teams: dict[Team, Points] = {}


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
    # Which round of the quiz it is, if that has rounds.
    part: Part | None = None
    # The turns in which it began and finished.
    first_turn: int = 0
    last_turn: int = 0
    questions: list[Question] = []
    # How many are still to join `questions`. An own quiz is dealt a question at a time.
    undealt: int = 0
    # For each question asked so far. Like `scores`, it keeps those who have left, so that
    # leaving and joining again neither wipes a score nor buys a second answer.
    responses: list[dict[Player, Response]] = []
    # Whether its answer sheets have been collected, if it has them.
    collected: bool = False
    # How many of the questions have been revealed.
    revealed: int = 0
    # How many of those asked were slides.
    slides: int = 0
    void: set[int] = set()
    # How many times the host has had a clip played again.
    replays: int = 0
    # Players' words that the word filter or the host keeps off every screen.
    struck: list[str] = []

    scores: dict[Player, Points] = {}
    # The part of `scores` that the host gave or took.
    adjustments: dict[Player, Points] = {}
    # What the host has typed for each table on paper, before any joker.
    written: dict[Player, Points] = {}
    bonuses: dict[Team, Points] = {}
    jokers: set[Side] = set()
    # How many questions were over when each latecomer joined.
    missed: dict[Player, int] = {}
    # Those who were kicked get no result. Others who leave still do.
    kicked: set[Player] = set()

    # From its finish on: everyone in the standings, and their team at that moment.
    placed: dict[Player, Team | None] = {}
    # Those of them who were still playing, less any who were kicked at the podium.
    finalists: set[Player] = set()
    struck_off: set[Player] = set()
    # From a tie-break. Among equal totals, whoever has more is ahead.
    tie_order: dict[Side, int] = {}

    @property
    def length(self) -> int:
        return len(self.questions) + self.undealt

    @property
    def on_sheets(self) -> bool:
        """Whether its answers and scores wait until all of it has been marked."""
        way = (self.part and self.part.reveal) or self.terms.reveal
        return way == "round" and self.terms.style.host_paced

    @property
    def has_jokers(self) -> bool:
        return bool(self.terms.jokers) and self.terms.style.host_paced

    def position(self, number: int) -> int:
        """Where a question of the round stands in the quiz."""
        return self.part.positions[number - 1] if self.part else number


class TieBreak(Struct):
    question: Question
    sides: tuple[Side, ...]
    guesses: dict[Side, float] = {}
    revealed: bool = False


class Asking(Struct, kw_only=True):
    """All that starts afresh with each question."""

    is_open: bool = False
    opened_at: int = 0
    # The choices that hints have taken away.
    removed: list[int] = []
    # The typed answers that the host has put on every screen, though they are wrong.
    shown: list[str] = []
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
    computers: set[Player] = set()
    on_paper: set[Player] = set()
    teams: dict[Player, Team] = {}
    extra_time: dict[Player, Factor] = {}
    earlier: Earlier = Earlier()
    # False in a new match and after a round, until `earlier` has been read again.
    carried: bool = False

    # While a quiz of rounds is played: what it has, and the rounds whose podiums are over.
    plan: Plan = Plan()
    past: list[Round] = []
    spent_jokers: set[Side] = set()
    tie_break: TieBreak | None = None
    # While the host shows the whole table, how many of its top rows are still covered.
    table_hides: int | None = None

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
    def rounds_left(self) -> int:
        """After this one."""
        return max(0, len(self.plan.parts) - len(self.past) - 1)

    @property
    def sheets_are_open(self) -> bool:
        is_playing = self.underway and not self.finished
        return is_playing and self.round.on_sheets and not self.round.collected

    @property
    def shows_a_question(self) -> bool:
        return self.phase in ("reading", "question", "reveal", "slide")

    @property
    def key_is_shown(self) -> bool:
        """Of the question on screen."""
        return 0 < self.number == self.round.revealed

    @property
    def asked(self) -> int:
        return len(self.round.responses)

    @property
    def number(self) -> int:
        """Of the question on screen. Reading out the sheets' answers goes back to the first."""
        return self.round.revealed if self.phase == "reveal" else self.asked

    @property
    def question(self) -> Question:
        return self.round.questions[self.number - 1]

    @property
    def answers(self) -> dict[Player, Response]:
        return self.round.responses[self.number - 1] if self.round.responses else {}

    @property
    def anyone_here(self) -> bool:
        return len(self.players) > len(self.away)

    @cached_property
    def memo(self) -> Memo:
        return Memo()

    def side_of(self, player: Player) -> Side:
        team = self.round.placed.get(player, self.teams.get(player))
        return f"player {player}" if team is None else f"team {team}"

    def at_podium(self, turn: int | None) -> Self:
        """The state as far as the round that finished in this turn is concerned. It shares that."""
        round = next((each for each in self.past if each.last_turn == turn), None)
        return replace(self, round=round, phase="finished", asking=Asking()) if round else self

    def first_turn_for(self, command: Command) -> int:
        """A change to a sheet names its question, and so holds though the host has moved on."""
        names_one = getattr(command, "earlier_question", None) and self.sheets_are_open
        return self.round.first_turn if names_one else self.turn

    def deadline_for(self, player: Player | None) -> int | None:
        """On sheets the clock only sets a pace, and nobody is too late until they are collected."""
        if self.hold or (player and self.sheets_are_open):
            return None
        if player not in self.extra_time or not self.asking.is_open or self.deadline is None:
            return self.deadline
        factor, opened_at = self.extra_time[player], self.asking.opened_at
        return None if factor is None else opened_at + round(factor * (self.deadline - opened_at))


def initial(settings: Settings) -> State:
    return State(settings=settings, round=Round(terms=settings), self_starting=settings.autostart)

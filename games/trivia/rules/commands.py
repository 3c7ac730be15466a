from collections.abc import Iterable
from typing import Annotated, Protocol, TypeAlias

from msgspec import UNSET, Meta, Struct, UnsetType

from games import contract
from games.contract import Control, Move, Notice, Player, Points
from games.questions import Given, Question
from games.questions.rounds import Plan

from ..settings import Settings
from .state import Cover, Earlier, Factor, Note, Team


class Answer(Move, frozen=True, tag="answer"):
    """The question's kind says which one field to fill.

    On an answer sheet, `number` beside another field says which question it answers.
    """

    choice: int | UnsetType = UNSET
    choices: tuple[int, ...] | UnsetType = UNSET
    text: str | UnsetType = UNSET
    number: float | UnsetType = UNSET

    def __post_init__(self) -> None:
        if len(self.given) != 1:
            raise ValueError("An answer needs one of `choice`, `choices`, `text` and `number`")

    @property
    def given(self) -> dict[str, Given]:
        values = {name: getattr(self, name) for name in ("choice", "choices", "text")}
        given = {name: value for name, value in values.items() if value is not UNSET}
        return given or ({} if self.number is UNSET else {"number": self.number})

    @property
    def earlier_question(self) -> float | None:
        return None if self.number is UNSET or "number" in self.given else self.number


class Joker(Move, frozen=True, tag="joker"):
    """On a round's title card, double that round."""


class Amendment(Control, frozen=True, kw_only=True):
    """A control that can also reach an earlier round of the night."""

    # Which round of the quiz, from 1. None is the present one.
    round: int | None = None


class Accept(Control, frozen=True, tag="accept"):
    """At the reveal, count one more typed answer as right."""

    turn: int
    text: str
    # Whether the quiz is to accept it from now on.
    save: bool = False


class MarkAnswer(Amendment, frozen=True, tag="mark"):
    """Give a typed answer all of the points, none or a part. It also undoes an `accept`."""

    number: int
    text: str
    share: Annotated[float, Meta(ge=0, le=1)]


class ShowAnswer(Control, frozen=True, tag="show_answer"):
    """At the reveal, put a typed answer on every screen without counting it as right."""

    turn: int
    text: str


class Strike(Control, frozen=True, tag="strike"):
    """Take a player's words off every screen, or keep them from getting there."""

    turn: int
    text: str


class Replay(Control, frozen=True, tag="replay"):
    """Play the question's clip again."""

    turn: int


class ExtendTime(Control, frozen=True, tag="extend_time"):
    player: Player
    factor: Annotated[float, Meta(ge=1, le=3)] | None


class Void(Amendment, frozen=True, tag="void"):
    number: int
    void: bool = True


class Adjust(Amendment, frozen=True, tag="adjust"):
    player: Player | None = None
    points: Points | UnsetType = UNSET
    team: Team | None = None

    def __post_init__(self) -> None:
        if (self.player is None) == (self.team is None) or self.points is UNSET:
            raise ValueError("Give `points`, and one of `player` and `team`")


class WriteScore(Amendment, frozen=True, tag="write_score"):
    """The round's score of a table on paper, before any joker."""

    player: Player
    points: Points
    joker: bool = False


class ShowTable(Control, frozen=True, tag="show_table"):
    shown: bool = True
    # Every row starts covered, and each `advance` uncovers one.
    from_last: bool = False


class AskTieBreak(Control, frozen=True, tag="tie_break"):
    turn: int
    text: str
    number: float


class GuessFor(Control, frozen=True, tag="guess_for"):
    """In a tie-break, the guess of a table on paper."""

    turn: int
    player: Player
    number: float


class Finish(Control, frozen=True, tag="finish"):
    """Go to the podium with the questions revealed so far. At a podium, make it the last."""

    turn: int


class Stop(Control, frozen=True, tag="stop"):
    """Abandon the round and wait in the lobby."""


class QuestionChanged(Notice, frozen=True):
    """Staff edited or retired a question of the bank."""

    id: int


class QuizChanged(Notice, frozen=True):
    """Its owner has changed a quiz, or deleted it."""

    id: int


class Deal(Struct, frozen=True):
    questions: tuple[Question, ...]
    note: Note | None = None


class Services(Protocol):
    def deal(self, settings: Settings, count: int, exclude: tuple[int, ...] = ()) -> Deal: ...

    def current(self, id: int) -> Question | None:
        """A question as it reads now, or None if it is retired."""

    def cover(self, id: int) -> Cover | None:
        """The quiz as it reads now, if it is the host's and has questions."""

    def hold_quiz(self, id: int) -> Cover | None:
        """As `cover`, and `held_question` then gives its questions as they are at this moment."""

    def held_plan(self) -> Plan: ...

    def held_question(self, position: int) -> Question: ...

    def keep_answer(self, position: int, text: str) -> bool:
        """Have the quiz accept this answer, unless the question has changed or is full."""

    def filtered(self, texts: Iterable[str]) -> tuple[str, ...]:
        """Those that the word filter stops."""

    def earlier(self) -> Earlier: ...

    def extra_time(self) -> dict[Player, Factor]: ...


Context: TypeAlias = contract.Context[Services]
COMMAND_TYPES: tuple[type[contract.Command], ...] = (
    *(Answer, Joker, Accept, MarkAnswer, ShowAnswer, Strike, Replay, ExtendTime, Void, Adjust),
    *(WriteScore, ShowTable, AskTieBreak, GuessFor, Finish, Stop),
)

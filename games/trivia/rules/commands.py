from collections.abc import Iterable
from typing import Annotated, Protocol, TypeAlias

from msgspec import UNSET, Meta, Struct, UnsetType

from games import contract
from games.contract import Control, Move, Notice, Player
from games.questions import Given, Question

from ..settings import Settings
from .state import Cover, Earlier, Factor, Note


class Answer(Move, frozen=True, tag="answer"):
    """The question's kind says which one field to fill."""

    choice: int | UnsetType = UNSET
    choices: tuple[int, ...] | UnsetType = UNSET
    text: str | UnsetType = UNSET
    number: float | UnsetType = UNSET

    def __post_init__(self) -> None:
        if len(self.given) != 1:
            raise ValueError("An answer needs one of `choice`, `choices`, `text` and `number`")

    @property
    def given(self) -> dict[str, Given]:
        values = {name: getattr(self, name) for name in ("choice", "choices", "text", "number")}
        return {name: value for name, value in values.items() if value is not UNSET}


class Accept(Control, frozen=True, tag="accept"):
    """At the reveal, count one more typed answer as right."""

    turn: int
    text: str
    # Whether the quiz is to accept it from now on.
    save: bool = False


class MarkAnswer(Control, frozen=True, tag="mark"):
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


class Void(Control, frozen=True, tag="void"):
    number: int
    void: bool = True


class Adjust(Control, frozen=True, tag="adjust"):
    player: Player
    points: int


class Finish(Control, frozen=True, tag="finish"):
    """Go to the podium with the questions revealed so far."""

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
    quiz: Cover | None = None
    # How many more questions will be dealt, each as its turn comes.
    undealt: int = 0


class Services(Protocol):
    def deal(self, settings: Settings, count: int, exclude: tuple[int, ...] = ()) -> Deal: ...

    def current(self, id: int) -> Question | None:
        """A question as it reads now, or None if it is retired."""

    def cover(self, id: int) -> Cover | None:
        """The quiz as it reads now, if it is the host's and has questions."""

    def hold_quiz(self, id: int) -> Cover | None:
        """As `cover`, and `held_question` then gives its questions as they are at this moment."""

    def held_question(self, number: int) -> Question: ...

    def keep_answer(self, number: int, text: str) -> bool:
        """Have the quiz accept this answer, unless the question has changed or is full."""

    def filtered(self, texts: Iterable[str]) -> tuple[str, ...]:
        """Those that the word filter stops."""

    def earlier(self) -> Earlier: ...

    def extra_time(self) -> dict[Player, Factor]: ...


Context: TypeAlias = contract.Context[Services]
COMMAND_TYPES: tuple[type[contract.Command], ...] = (
    Answer,
    Accept,
    MarkAnswer,
    ShowAnswer,
    Strike,
    Replay,
)
COMMAND_TYPES += (ExtendTime, Void, Adjust, Finish, Stop)

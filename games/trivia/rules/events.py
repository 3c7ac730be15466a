from games.contract import Event, Player
from games.questions import Question

from ..settings import Settings
from .state import Cover, Earlier, Factor, Note, Response, Team


class Configured(Event, frozen=True, tag="configured"):
    settings: Settings


class QuizShown(Event, frozen=True, tag="quiz_shown"):
    quiz: Cover | None


class PlayerArrived(Event, frozen=True, tag="player_arrived"):
    player: Player
    at: int


class PlayerTeamed(Event, frozen=True, tag="player_teamed"):
    player: Player
    team: Team | None


class TimeExtended(Event, frozen=True, tag="time_extended"):
    player: Player
    factor: Factor


class CarriedOver(Event, frozen=True, tag="carried_over"):
    """What the room brings with it from earlier rounds and matches."""

    earlier: Earlier
    extra_time: dict[Player, Factor]


class PlayerWentAway(Event, frozen=True, tag="player_went_away"):
    player: Player


class PlayerLeft(Event, frozen=True, tag="player_left"):
    player: Player
    kicked: bool


class KickUndone(Event, frozen=True, tag="kick_undone"):
    player: Player


class PlayersFellIdle(Event, frozen=True, tag="players_fell_idle"):
    players: tuple[Player, ...]


class LobbyOpened(Event, frozen=True, tag="lobby_opened"):
    self_starting: bool
    note: Note | None = None


class CountdownSet(Event, frozen=True, tag="countdown_set"):
    until: int | None


class RoundStarted(Event, frozen=True, tag="round_started"):
    questions: tuple[Question, ...]
    undealt: int = 0


class QuestionDealt(Event, frozen=True, tag="question_dealt"):
    question: Question


class QuestionShown(Event, frozen=True, tag="question_shown"):
    """To be read aloud, or to play its clip, before it opens."""

    number: int
    note: Note | None = None
    until: int | None = None


class SlideShown(Event, frozen=True, tag="slide_shown"):
    number: int
    until: int | None


class ClipReplayed(Event, frozen=True, tag="clip_replayed"):
    pass


class QuestionOpened(Event, frozen=True, tag="question_opened"):
    """Opening the same number again withdraws its answers."""

    number: int
    at: int
    deadline: int | None
    note: Note | None = None


class QuestionReplaced(Event, frozen=True, tag="question_replaced"):
    number: int
    question: Question


class Answered(Event, frozen=True, tag="answered"):
    player: Player
    response: Response


class ChoiceRemoved(Event, frozen=True, tag="choice_removed"):
    choice: int


class QuestionClosed(Event, frozen=True, tag="question_closed"):
    """It takes no more answers."""


class Marked(Event, frozen=True, tag="marked"):
    """These take the place of the players' responses, before the question's reveal or after it."""

    responses: dict[Player, Response]
    # None is the latest question.
    number: int | None = None


class Revealed(Event, frozen=True, tag="revealed"):
    """The first question that was still a secret shows its key, and its points join the scores."""

    until: int | None


class AnswerShown(Event, frozen=True, tag="answer_shown"):
    text: str


class AnswersStruck(Event, frozen=True, tag="answers_struck"):
    texts: tuple[str, ...]


class Voided(Event, frozen=True, tag="voided"):
    """`points` has, by question number, each answer whose points this changes."""

    number: int
    void: bool
    points: dict[int, dict[Player, int]]


class Adjusted(Event, frozen=True, tag="adjusted"):
    player: Player
    points: int


class RoundCutShort(Event, frozen=True, tag="round_cut_short"):
    """Only the first `questions` stand."""

    questions: int


class RoundHeld(Event, frozen=True, tag="round_held"):
    at: int


class RoundResumed(Event, frozen=True, tag="round_resumed"):
    """Every time in the round moves on by as long as it was held."""

    at: int


EVENT_TYPES = (
    *(Configured, PlayerArrived, PlayerTeamed, PlayerWentAway, PlayerLeft, PlayersFellIdle),
    *(QuizShown, LobbyOpened, CountdownSet, CarriedOver, RoundStarted, RoundCutShort),
    *(QuestionShown, QuestionOpened, QuestionReplaced, Answered, ChoiceRemoved, Revealed),
    *(Marked, AnswerShown, Voided, Adjusted, TimeExtended, KickUndone, RoundHeld, RoundResumed),
    *(QuestionDealt, QuestionClosed, SlideShown, ClipReplayed, AnswersStruck),
)

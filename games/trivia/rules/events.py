from games.contract import Event, Player, Points
from games.questions import Question
from games.questions.rounds import Part, Plan

from ..settings import Settings
from .state import Cover, Earlier, Factor, Note, Response, Side, Team


class Correction(Event, frozen=True, kw_only=True):
    """A change that can also be made to an earlier round of the night."""

    # The turn in which that round finished.
    podium: int | None = None


class Configured(Event, frozen=True, tag="configured"):
    settings: Settings


class QuizShown(Event, frozen=True, tag="quiz_shown"):
    quiz: Cover | None


class PlayerArrived(Event, frozen=True, tag="player_arrived"):
    player: Player
    at: int
    computer: bool = False
    on_paper: bool = False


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
    part: Part | None = None


class Planned(Event, frozen=True, tag="planned"):
    """A night of rounds begins, is taken up again or, with an empty plan, has no more to come."""

    plan: Plan
    afresh: bool = False


class RoundFiled(Event, frozen=True, tag="round_filed"):
    """The finished round joins the night's earlier ones."""


class RoundUnfiled(Event, frozen=True, tag="round_unfiled"):
    """Back to the last podium, from a round in which nothing has been played."""


class TotalsCorrected(Event, frozen=True, tag="totals_corrected"):
    earlier: Earlier


class TitleShown(Event, frozen=True, tag="title_shown"):
    pass


class JokerTurned(Correction, frozen=True, tag="joker_turned"):
    """It is played, or if it had been played in this round, given back."""

    side: Side


class SheetsCollected(Event, frozen=True, tag="sheets_collected"):
    pass


class TableShown(Event, frozen=True, tag="table_shown"):
    hides: int | None


class TieBreakAsked(Event, frozen=True, tag="tie_break_asked"):
    question: Question
    sides: tuple[Side, ...]
    from_the_quiz: bool = False


class TieBreakGuessed(Event, frozen=True, tag="tie_break_guessed"):
    side: Side
    number: float


class TieBreakRevealed(Event, frozen=True, tag="tie_break_revealed"):
    pass


class TieBreakEnded(Event, frozen=True, tag="tie_break_ended"):
    pass


class TieOrdered(Event, frozen=True, tag="tie_ordered"):
    order: dict[Side, int]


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


class QuestionReplaced(Correction, frozen=True, tag="question_replaced"):
    number: int
    question: Question


class Answered(Event, frozen=True, tag="answered"):
    player: Player
    response: Response
    # None is the latest question.
    number: int | None = None


class ChoiceRemoved(Event, frozen=True, tag="choice_removed"):
    choice: int


class QuestionClosed(Event, frozen=True, tag="question_closed"):
    """It takes no more answers."""


class Marked(Correction, frozen=True, tag="marked"):
    """These take the place of the players' responses, before the question's reveal or after it."""

    responses: dict[Player, Response]
    # None is the latest question.
    number: int | None = None


class Revealed(Event, frozen=True, tag="revealed"):
    """A question shows its key, and its points join the scores."""

    until: int | None
    # None is the latest question.
    number: int | None = None


class AnswerShown(Event, frozen=True, tag="answer_shown"):
    text: str


class AnswersStruck(Event, frozen=True, tag="answers_struck"):
    texts: tuple[str, ...]


class Voided(Correction, frozen=True, tag="voided"):
    """`points` has, by question number, each answer whose points this changes."""

    number: int
    void: bool
    points: dict[int, dict[Player, Points]]


class Adjusted(Correction, frozen=True, tag="adjusted"):
    player: Player
    points: Points


class BonusGiven(Correction, frozen=True, tag="bonus_given"):
    team: Team
    points: Points


class ScoreWritten(Correction, frozen=True, tag="score_written"):
    """For a table on paper. `worth` is with its joker, and takes the place of its score."""

    player: Player
    points: Points
    worth: Points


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
    *(QuestionDealt, QuestionClosed, SlideShown, ClipReplayed, AnswersStruck, TotalsCorrected),
    RoundUnfiled,
    *(Planned, RoundFiled, TitleShown, JokerTurned, SheetsCollected, TableShown, BonusGiven),
    *(ScoreWritten, TieBreakAsked, TieBreakGuessed, TieBreakRevealed, TieBreakEnded, TieOrdered),
)

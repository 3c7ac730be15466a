"""What every screen may know of the question, before its reveal and after."""

from msgspec import UNSET, Struct, UnsetType

from games.quizzes.items import Kind

from .rules import steps
from .rules.kinds import kind_of
from .rules.state import State
from .settings import Difficulty


class PictureView(Struct):
    id: str
    alt: str


class GivenView(Struct):
    text: str
    count: int
    right: bool


class QuestionView(Struct, kw_only=True):
    number: int
    of: int
    kind: Kind
    text: str
    choices: tuple[str, ...]
    removed: list[int]
    seconds: int | None
    weight: int
    picture: PictureView | None
    category: int | None
    difficulty: Difficulty | None
    source: str
    void: bool
    # From the reveal on.
    correct: tuple[int, ...] | UnsetType = UNSET
    spread: list[int] | UnsetType = UNSET
    given: list[GivenView] | UnsetType = UNSET
    right_count: int | UnsetType = UNSET
    tolerance: float | UnsetType | None = UNSET
    explanation: str | UnsetType = UNSET
    reveal_seconds: int | UnsetType | None = UNSET


def question_view(state: State) -> QuestionView:
    question, kind = state.question, kind_of(state.question)
    view = QuestionView(
        number=state.number,
        of=state.length,
        kind=question.kind,
        text=question.text,
        choices=() if kind.secret_choices or state.phase == "reading" else question.choices,
        removed=sorted(state.removed),
        seconds=state.seconds,
        weight=question.weight,
        picture=PictureView(question.picture, question.alt) if question.picture else None,
        category=question.category,
        difficulty=question.difficulty,
        source=question.source,
        void=state.number in state.void,
    )
    if state.revealed:
        responses = state.answers.values()
        view.choices, view.correct = question.choices, question.correct
        view.spread = kind.spread([response.given for response in responses])
        view.given = _commonest(state)
        view.right_count = sum(response.right is True for response in responses)
        view.tolerance, view.explanation = question.tolerance, question.explanation
        view.reveal_seconds = steps.reveal_seconds(state)
    return view


def _commonest(state: State) -> list[GivenView]:
    kind, responses = kind_of(state.question), state.answers.values()
    commonest = kind.commonest([response.given for response in responses], state.shown)
    if not commonest:
        return []
    is_right = kind.judge([response.given for response in responses if response.right])
    return [
        GivenView(kind.in_words(given), count, bool(is_right(given))) for given, count in commonest
    ]


def has_shown(state: State, picture_id: str) -> bool:
    """The latest first, since that is the one that screens ask for."""
    return any(state.questions[at].picture == picture_id for at in reversed(range(state.number)))

"""Taking answers and marking them: as they arrive, at the reveal, and on the host's word."""

from msgspec.structs import replace

from games.contract import Event, Player, Refusal

from . import events, scoring
from .commands import Answer, Context
from .kinds import kind_of
from .kinds.typed import Typed, fold
from .scoring import streaks_after
from .state import Question, Response, State

# Every screen gets the list.
MAX_ACCEPTED = 40
MAX_SHOWN = 5
OTHERS_LISTED = 50


class Marker:
    """Scores the answers to one question of the round."""

    def __init__(self, state: State, number: int) -> None:
        self._terms, self._question = state.terms, state.questions[number - 1]
        self._void = number in state.void
        self._streaks = streaks_after(state, number - 1) if state.terms.streak else {}

    def points(self, player: Player, response: Response, right: bool | None) -> int:
        if self._void:
            return 0
        streak = self._streaks.get(player, 0)
        return scoring.points(self._terms, self._question, right, response, streak)

    def marked(self, player: Player, response: Response, right: bool | None) -> Response:
        return replace(response, right=right, points=self.points(player, response, right))


def answer(state: State, command: Answer, context: Context) -> Event:
    assert context.player is not None
    if state.phase != "question":
        raise Refusal("wrong_phase", "no_question")
    if context.player in state.answers:
        raise Refusal("already_answered")
    kind = kind_of(state.question)
    if kind.field not in command.given:
        raise Refusal("invalid", "wrong_field", field=kind.field)
    given = kind.read(command.given[kind.field])
    if given in state.removed:
        raise Refusal("invalid", "choice_removed")
    deadline = state.deadline_for(context.player)
    allowed = None if deadline is None else deadline - state.opened_at
    response = Response(given, max(0, context.now - state.opened_at), allowed)
    if kind.marked_at_once:
        marker = Marker(state, state.number)
        response = marker.marked(context.player, response, kind.judge(())(given))
    return events.Answered(context.player, response)


def at_reveal(state: State) -> list[Event]:
    return [] if kind_of(state.question).marked_at_once else [_mark_all(state, state.question)]


def accept(state: State, text: str) -> list[Event]:
    if not takes_appeals(state):
        raise Refusal("wrong_phase", "nothing_to_accept")
    question, wanted = state.question, fold(Typed(state.question).read(text))
    if wanted in map(fold, question.choices):
        return []
    spelling = _as_typed(state, wanted)
    if len(question.choices) >= MAX_ACCEPTED:
        raise Refusal("invalid", "too_many_accepted", limit=MAX_ACCEPTED)
    choices = (*question.choices, spelling)
    wider = replace(question, choices=choices, correct=tuple(range(len(choices))))
    return [events.QuestionReplaced(state.number, wider), _mark_all(state, wider)]


def show(state: State, text: str) -> list[Event]:
    if not takes_appeals(state):
        raise Refusal("wrong_phase", "nothing_to_show")
    wanted = fold(Typed(state.question).read(text))
    if wanted in map(fold, (*state.question.choices, *state.shown)):
        return []
    spelling = _as_typed(state, wanted)
    if len(state.shown) >= MAX_SHOWN:
        raise Refusal("invalid", "too_many_shown", limit=MAX_SHOWN)
    return [events.AnswerShown(spelling)]


def takes_appeals(state: State) -> bool:
    return state.phase == "reveal" and kind_of(state.question).open_to_appeal


def other_answers(state: State) -> list[tuple[str, int]]:
    """The commonest typed answers that are not accepted. They are not for every screen."""
    return _unaccepted(state)[:OTHERS_LISTED] if takes_appeals(state) else []


def _as_typed(state: State, folded: str) -> str:
    spelling = next((typed for typed, _ in _unaccepted(state) if fold(typed) == folded), None)
    if spelling is None:
        raise Refusal("invalid", "nobody_typed_that")
    return spelling


def _unaccepted(state: State) -> list[tuple[str, int]]:
    return Typed.tally([str(each.given) for each in state.answers.values() if not each.right])


def _mark_all(state: State, question: Question) -> Event:
    # The guess of someone who was kicked, or has left, keeps nobody from being nearest.
    rivals = [each.given for player, each in state.answers.items() if player in state.players]
    is_right = kind_of(question).judge(rivals)
    marker = Marker(state, state.number)
    changed = {
        player: marker.marked(player, response, right)
        for player, response in state.answers.items()
        if (right := is_right(response.given)) != response.right
    }
    return events.Marked(changed)

"""Taking answers and marking them: as they come, once the question closes, or on appeal."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from games.contract import Event, Player, Refusal
from games.questions import Kind

from . import events, scoring
from .commands import Answer, Context
from .scoring import streaks_after
from .state import Response, State

# Every screen gets the list.
MAX_ACCEPTED = 40
MAX_SHOWN = 5
OTHERS_LISTED = 50


class Marker:
    """Scores the answers to one question of the round."""

    def __init__(self, state: State, number: int) -> None:
        self._terms, self._question = state.round.terms, state.round.questions[number - 1]
        self._void = number in state.round.void
        self._streaks = streaks_after(state, number - 1) if state.round.terms.streak else {}

    def points(self, player: Player, response: Response, right: bool | None) -> int:
        if self._void:
            return 0
        streak = self._streaks.get(player, 0)
        return scoring.points(self._terms, self._question, right, response, streak)

    def marked(self, player: Player, response: Response, right: bool | None) -> Response:
        return replace(response, right=right, points=self.points(player, response, right))


def answer(state: State, command: Answer, context: Context) -> Event:
    assert context.player is not None
    if not state.asking.is_open:
        raise Refusal("wrong_phase", "no_question")
    if context.player in state.answers:
        raise Refusal("already_answered")
    payload = state.question.payload
    if payload.field not in command.given:
        raise Refusal("invalid", "wrong_field", field=payload.field)
    given = payload.read(command.given[payload.field])
    if given in state.asking.removed:
        raise Refusal("invalid", "choice_removed")
    deadline = state.deadline_for(context.player)
    allowed = None if deadline is None else deadline - state.asking.opened_at
    response = Response(given, max(0, context.now - state.asking.opened_at), allowed)
    if payload.marked_at_once:
        marker = Marker(state, state.number)
        response = marker.marked(context.player, response, payload.judge(())(given))
    return events.Answered(context.player, response)


def mark(state: State, number: int) -> list[Event]:
    """Once a question is closed, mark the answers that could not be marked as they came."""
    payload = state.round.questions[number - 1].payload
    return [] if payload.marked_at_once else [_mark_all(state, number, payload)]


def accept(state: State, text: str) -> list[Event]:
    if not takes_appeals(state):
        raise Refusal("wrong_phase", "nothing_to_accept")
    payload = state.question.payload
    if (spelling := _as_typed(state, text, unless_among=payload.choices)) is None:
        return []
    if len(payload.choices) >= MAX_ACCEPTED:
        raise Refusal("invalid", "too_many_accepted", limit=MAX_ACCEPTED)
    wider = payload.accepting(spelling)
    replaced = events.QuestionReplaced(state.number, replace(state.question, payload=wider))
    return [replaced, _mark_all(state, state.number, wider)]


def show(state: State, text: str) -> list[Event]:
    if not takes_appeals(state):
        raise Refusal("wrong_phase", "nothing_to_show")
    on_screen = (*state.question.payload.choices, *state.asking.shown)
    if (spelling := _as_typed(state, text, unless_among=on_screen)) is None:
        return []
    if len(state.asking.shown) >= MAX_SHOWN:
        raise Refusal("invalid", "too_many_shown", limit=MAX_SHOWN)
    return [events.AnswerShown(spelling)]


def takes_appeals(state: State) -> bool:
    return state.key_is_shown and not state.finished and state.question.payload.open_to_appeal


def other_answers(state: State) -> list[tuple[str, int]]:
    """The commonest typed answers that are not accepted. They are not for every screen."""
    return _unaccepted(state)[:OTHERS_LISTED] if takes_appeals(state) else []


def _as_typed(state: State, text: str, unless_among: Sequence[str]) -> str | None:
    """The commonest spelling of the answer that the host means."""
    fold = state.question.payload.fold
    wanted = fold(state.question.payload.read(text))
    if wanted in map(fold, unless_among):
        return None
    for typed, _count in _unaccepted(state):
        if fold(typed) == wanted:
            return typed
    raise Refusal("invalid", "nobody_typed_that")


def _unaccepted(state: State) -> list[tuple[str, int]]:
    wrong = Counter(each.given for each in state.answers.values() if not each.right)
    return [(str(given), count) for given, count in state.question.payload.tally(wrong)]


def _mark_all(state: State, number: int, payload: Kind[Any]) -> Event:
    answers = state.round.responses[number - 1]
    # The guess of someone who was kicked, or has left, keeps nobody from being nearest.
    is_right = payload.judge([each.given for who, each in answers.items() if who in state.players])
    marker = Marker(state, number)
    changed = {
        player: marker.marked(player, response, right)
        for player, response in answers.items()
        if (right := is_right(response.given)) != response.right
    }
    return events.Marked(changed, number)

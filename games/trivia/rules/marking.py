"""Taking answers and marking them: as they come, once the question closes, or on appeal."""

from collections import Counter
from typing import Any

from msgspec.structs import replace

from games.contract import Event, Player, Refusal
from games.questions import Kind, Mark

from . import events, scoring
from .commands import Answer, Context
from .scoring import streaks_after
from .state import Response, State

# Every screen gets the list.
MAX_ACCEPTED = 40
OTHERS_LISTED = 50


class Marker:
    """Scores the answers to one question of the round."""

    def __init__(self, state: State, number: int) -> None:
        self._terms, self._question = state.round.terms, state.round.questions[number - 1]
        self._void = number in state.round.void
        self._streaks = streaks_after(state, number - 1) if state.round.terms.streak else {}

    def points(self, player: Player, response: Response) -> int:
        if self._void:
            return 0
        return scoring.points(self._terms, self._question, response, self._streaks.get(player, 0))

    def marked(self, player: Player, response: Response, mark: Mark) -> Response:
        right = None if mark is None else mark == 1
        response = replace(response, right=right, part=0 if right else float(mark or 0))
        return replace(response, points=self.points(player, response))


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


def accept(state: State, text: str, context: Context) -> list[Event]:
    if not takes_appeals(state):
        raise Refusal("wrong_phase", "nothing_to_accept")
    payload = state.question.payload
    return (
        []
        if payload.judge(())(payload.read(text)) == 1
        else rule(state, state.number, text, 1, context)
    )


def rule(state: State, number: int, text: str, share: float, context: Context) -> list[Event]:
    """Give everyone who typed this answer a share of the points, whatever they had before."""
    if not takes_appeals(state) or number != state.number:
        raise Refusal("wrong_phase", "nothing_to_accept")
    payload = state.question.payload
    typed = as_typed(state, text)
    ruled = payload.ruled(typed, share, may_show=not context.services.filtered([typed]))
    if len(ruled.choices) > MAX_ACCEPTED:
        raise Refusal("invalid", "too_many_accepted", limit=MAX_ACCEPTED)
    replaced = events.QuestionReplaced(number, replace(state.question, payload=ruled))
    return [] if ruled == payload else [replaced, _mark_all(state, number, ruled)]


def save_to_quiz(state: State, text: str, context: Context) -> list[Event]:
    """Accept an answer now, and whenever the quiz is played again."""
    if not context.is_host:
        raise Refusal("forbidden", "host_only")
    changes = accept(state, text, context)
    if not context.services.keep_answer(state.number, as_typed(state, text)):
        raise Refusal("invalid", "cannot_save_answer")
    return changes


def takes_appeals(state: State) -> bool:
    return state.key_is_shown and not state.finished and state.question.payload.open_to_appeal


def takes_strikes(state: State) -> bool:
    """A cloud's words can be struck as they come, before anyone has seen them."""
    is_asked = state.phase in ("question", "reveal")
    return takes_appeals(state) or (is_asked and state.question.payload.shows_every_answer)


def other_answers(state: State) -> list[tuple[str, int]]:
    """The typed answers that are not accepted: close ones, then the commonest. For hosts alone."""
    if not takes_appeals(state) and not takes_strikes(state):
        return []
    payload = state.question.payload
    wrong = payload.tally(Counter(each.given for each in state.answers.values() if not each.right))
    return sorted(wrong, key=lambda each: not payload.is_close(each[0]))[:OTHERS_LISTED]


def accepted_answers(state: State) -> list[tuple[str, int]]:
    """Those that are right only because the host said so."""
    if not takes_appeals(state):
        return []
    return [each for each in _tally(state) if state.question.payload.ruling(each[0]) == 1]


def as_typed(state: State, text: str) -> str:
    """The commonest spelling of the answer that the host means."""
    payload = state.question.payload
    wanted = payload.fold(payload.read(text))
    for typed, _count in _tally(state):
        if payload.fold(typed) == wanted:
            return typed
    raise Refusal("invalid", "nobody_typed_that")


def _tally(state: State) -> list[tuple[str, int]]:
    return state.question.payload.tally(Counter(each.given for each in state.answers.values()))


def _mark_all(state: State, number: int, payload: Kind[Any]) -> Event:
    answers = state.round.responses[number - 1]
    # The guess of someone who was kicked, or has left, keeps nobody from being nearest.
    judge = payload.judge([each.given for who, each in answers.items() if who in state.players])
    marker = Marker(state, number)
    changed = {
        player: marked
        for player, response in answers.items()
        if (marked := marker.marked(player, response, judge(response.given))) != response
    }
    return events.Marked(changed, number)

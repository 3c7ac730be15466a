"""Taking answers and marking them: as they come, once the question closes, or on appeal."""

from collections import Counter
from typing import Any

from msgspec.structs import replace

from games.contract import Event, Player, Points, Refusal, whole_if_possible
from games.questions import Given, Kind, Mark
from games.questions.numbers import read_number, value_of

from . import events, scoring
from .commands import Answer, Context
from .evolve import after, evolve
from .scoring import streaks_after
from .state import Response, State

# Every screen gets the list.
MAX_ACCEPTED = 40


class Marker:
    """Scores the answers to one question of the round."""

    def __init__(self, state: State, number: int) -> None:
        self._terms, self._question = state.round.terms, state.round.questions[number - 1]
        self._state = state
        self._void = number in state.round.void
        self._streaks = streaks_after(state, number - 1) if state.round.terms.streak else {}

    def points(self, player: Player, response: Response) -> Points:
        if self._void:
            return 0
        earned = scoring.points(self._terms, self._question, response, self._streaks.get(player, 0))
        jokers = self._state.round.jokers
        is_doubled = jokers and self._state.side_of(player) in jokers
        return whole_if_possible(2 * earned) if is_doubled else earned

    def marked(self, player: Player, response: Response, mark: Mark) -> Response:
        right = None if mark is None else mark == 1
        response = replace(response, right=right, part=0 if right else float(mark or 0))
        return replace(response, points=self.points(player, response))


def answer(state: State, command: Answer, context: Context) -> Event:
    assert context.player is not None
    if state.sheets_are_open:
        return _write_on_the_sheet(state, command, context.player)
    if not state.asking.is_open:
        raise Refusal("wrong_phase", "no_question")
    if command.earlier_question is not None:
        raise Refusal("invalid", "no_sheets")
    if context.player in state.answers:
        raise Refusal("already_answered")
    payload = state.question.payload
    given = given_to(payload, command)
    if given in state.asking.removed:
        raise Refusal("invalid", "choice_removed")
    deadline = state.deadline_for(context.player)
    allowed = None if deadline is None else deadline - state.asking.opened_at
    response = Response(given, max(0, context.now - state.asking.opened_at), allowed)
    if payload.marked_at_once:
        marker = Marker(state, state.number)
        response = marker.marked(context.player, response, payload.judge(())(given))
    return events.Answered(context.player, response)


def _write_on_the_sheet(state: State, command: Answer, player: Player) -> Event:
    """It takes the place of any answer before it. Speed does not count, and nothing is marked."""
    if command.earlier_question is None and not state.asking.is_open:
        raise Refusal("wrong_phase", "no_question")
    number = state.asked if command.earlier_question is None else command.earlier_question
    if number not in range(1, (last := state.asked - (state.phase == "reading")) + 1):
        raise Refusal("invalid", "not_asked", last=last)
    response = Response(given_to(state.round.questions[int(number) - 1].payload, command), 0)
    return events.Answered(player, response, None if number == state.asked else int(number))


def given_to(payload: Kind[Any], command: Answer) -> Any:
    fields: dict[str, Given] = command.given
    if payload.field == "number" and command.earlier_question is not None:
        # `number` is taken, so the answer comes as `text`.
        written = read_number(str(fields.get("text", "")), ".")
        fields = {"number": float(value_of(written))} if written else {}
    if payload.field not in fields:
        raise Refusal("invalid", "wrong_field", field=payload.field)
    return payload.read(fields[payload.field])


def mark(state: State, number: int) -> list[Event]:
    """Once a question is closed, mark the answers that could not be marked as they came."""
    payload = state.round.questions[number - 1].payload
    is_done = payload.marked_at_once and not state.round.on_sheets
    return [] if is_done else [_mark_all(state, number, payload)]


def mark_the_sheets(state: State) -> list[Event]:
    """In order, since each streak's bonus depends on the marks before it."""
    trial, marks = after(state, []), []
    for number in range(1, state.asked + 1):
        marks += mark(trial, number)
        evolve(trial, marks[-1])
    return marks


def rescored(state: State, number: int) -> dict[Player, Response]:
    """The answers whose points are no longer what their marks earn."""
    marker = Marker(state, number)
    return {
        player: replace(response, points=points)
        for player, response in state.round.responses[number - 1].items()
        if (points := marker.points(player, response)) != response.points
    }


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
    if number not in markable(state, context.player is not None):
        raise Refusal("wrong_phase", "nothing_to_accept")
    question, typed = state.round.questions[number - 1], as_typed(state, text, number)
    ruled = question.payload.ruled(typed, share, may_show=not context.services.filtered([typed]))
    if len(ruled.choices) > MAX_ACCEPTED:
        raise Refusal("invalid", "too_many_accepted", limit=MAX_ACCEPTED)
    if ruled == question.payload:
        return []
    changes: list[Event] = [events.QuestionReplaced(number, replace(question, payload=ruled))]
    if state.sheets_are_open:
        return changes
    changes.append(_mark_all(state, number, ruled))
    if state.round.terms.streak and number < state.asked:
        trial, later = after(state, changes), range(number + 1, state.asked + 1)
        changes += (events.Marked(rescored(trial, each), each) for each in later)
    return changes


def markable(state: State, is_playing: bool) -> list[int]:
    """The questions that a person may mark. One who plays must not learn a key too soon."""
    last = state.asked if state.round.on_sheets and not is_playing else state.round.revealed
    asked = enumerate(state.round.questions[:last], 1)
    return [number for number, question in asked if question.payload.open_to_appeal]


def save_to_quiz(state: State, text: str, context: Context) -> list[Event]:
    """Accept an answer now, and whenever the quiz is played again."""
    if not context.is_host:
        raise Refusal("forbidden", "host_only")
    changes, position = accept(state, text, context), state.round.position(state.number)
    if not context.services.keep_answer(position, as_typed(state, text, state.number)):
        raise Refusal("invalid", "cannot_save_answer")
    return changes


def takes_appeals(state: State) -> bool:
    return state.phase == "reveal" and state.question.payload.open_to_appeal


def takes_strikes(state: State) -> bool:
    """A cloud's words can be struck as they come, before anyone has seen them."""
    is_asked = state.phase in ("question", "reveal")
    return takes_appeals(state) or (is_asked and state.question.payload.shows_every_answer)


def as_typed(state: State, text: str, number: int) -> str:
    """The commonest spelling of the answer that the host means."""
    payload = state.round.questions[number - 1].payload
    wanted = payload.fold(payload.read(text))
    for typed, _count in tally(state, number):
        if payload.fold(typed) == wanted:
            return typed
    raise Refusal("invalid", "nobody_typed_that")


def tally(state: State, number: int) -> list[tuple[str, int]]:
    given = Counter(each.given for each in state.round.responses[number - 1].values())
    return state.round.questions[number - 1].payload.tally(given)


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

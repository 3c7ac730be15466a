"""What a round does when staff edit or retire one of its questions."""

from msgspec.structs import replace

from games.contract import Event
from games.questions import Question

from . import events, steps
from .commands import Context
from .state import State


def revise(state: State, id: int, context: Context) -> list[Event]:
    ids = tuple(question.id for question in state.round.questions if question.id is not None)
    if id not in ids:
        return []
    number = ids.index(id) + 1
    old, new = state.round.questions[number - 1], context.services.current(id)
    if new and _same_choices(old, new):
        # Only the wording changed, so the answers given so far still mean the same.
        reworded = replace(new, payload=old.payload)
        return [events.QuestionReplaced(number, reworded)]
    is_open = state.asking.is_open and number == state.number
    if number <= state.asked - (state.asking.is_open or state.phase == "reading"):
        return []
    new = new or next(iter(context.services.deal(state.settings, 1, exclude=ids).questions), None)
    if new is None:
        return []
    again = steps.open_question(state, number, new, context, "question_changed")
    return [events.QuestionReplaced(number, new), *([again] if is_open else [])]


def _same_choices(old: Question, new: Question) -> bool:
    return _key(old) == _key(new)


def _key(question: Question) -> dict[str, bool]:
    choices, correct = question.payload.choices, question.payload.correct
    return {text: index in correct for index, text in enumerate(choices)}

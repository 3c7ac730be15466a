"""What a round does when staff edit or retire one of its questions."""

from msgspec.structs import replace

from games.contract import Event

from . import events, steps
from .commands import Context
from .state import Question, State


def revise(state: State, id: int, context: Context) -> list[Event]:
    ids = tuple(question.id for question in state.questions if question.id is not None)
    if id not in ids:
        return []
    number = ids.index(id) + 1
    old, new = state.questions[number - 1], context.services.current(id)
    if new and _same_choices(old, new):
        # Only the wording changed, so the answers given so far still mean the same.
        reworded = replace(new, choices=old.choices, correct=old.correct)
        return [events.QuestionReplaced(number, reworded)]
    is_open = state.phase == "question" and number == state.number
    if number <= state.played:
        return []
    new = new or next(iter(context.services.deal(state.settings, 1, exclude=ids).questions), None)
    if new is None:
        return []
    again = steps.open_question(state, number, new, context, "question_changed")
    return [events.QuestionReplaced(number, new), *([again] if is_open else [])]


def _same_choices(old: Question, new: Question) -> bool:
    return _key(old) == _key(new)


def _key(question: Question) -> dict[str, bool]:
    return {text: index in question.correct for index, text in enumerate(question.choices)}

"""Which of the players' own words go on every screen."""

from games.contract import Event, Refusal

from . import events, marking
from .commands import Context
from .state import State

# Every screen gets the list.
MAX_SHOWN = 5


def on_screen(state: State) -> list[str]:
    payload, asking = state.question.payload, state.asking
    given = (str(each.given) for each in state.answers.values())
    struck = set(map(payload.fold, state.round.struck))
    offered = given if payload.shows_every_answer else asking.shown
    return [text for text in offered if payload.fold(text) not in struck]


def filter_words(state: State, number: int, context: Context) -> list[Event]:
    """For a question that is about to be revealed."""
    if not state.round.questions[number - 1].payload.shows_every_answer:
        return []
    words = {str(each.given) for each in state.round.responses[number - 1].values()}
    return [events.AnswersStruck(context.services.filtered(words))]


def show(state: State, text: str, context: Context) -> list[Event]:
    if not marking.takes_appeals(state):
        raise Refusal("wrong_phase", "nothing_to_show")
    payload, shown = state.question.payload, on_screen(state)
    folded = payload.fold(payload.read(text))
    if folded in map(payload.fold, (*payload.choices, *shown)):
        return []
    typed = marking.as_typed(state, text, state.number)
    if context.services.filtered([typed]) or folded in map(payload.fold, state.round.struck):
        raise Refusal("invalid", "answer_filtered")
    if len(shown) >= MAX_SHOWN:
        raise Refusal("invalid", "too_many_shown", limit=MAX_SHOWN)
    return [events.AnswerShown(typed)]


def strike(state: State, text: str) -> list[Event]:
    if not marking.takes_strikes(state):
        raise Refusal("wrong_phase", "nothing_to_show")
    typed = marking.as_typed(state, text, state.number)
    return [] if typed in state.round.struck else [events.AnswersStruck((typed,))]

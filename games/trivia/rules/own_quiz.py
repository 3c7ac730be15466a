"""Playing the host's own quiz in place of the bank."""

from msgspec.structs import replace

from games.contract import Event, Refusal
from games.questions import Question

from . import events
from .commands import Context, Deal
from .state import Cover, State


def choose(id: int | None, context: Context) -> Event:
    if not context.is_host:
        raise Refusal("forbidden", "host_only")
    if id is None:
        return events.QuizShown(None)
    cover = context.services.cover(id)
    if cover is None:
        raise Refusal("invalid", "no_such_quiz")
    return events.QuizShown(cover)


def introduce(state: State, context: Context) -> list[Event]:
    """A new match has only the quiz's id."""
    if state.settings.quiz is None or state.quiz:
        return []
    return look_again(state, state.settings.quiz, context)


def look_again(state: State, id: int, context: Context) -> list[Event]:
    cover = context.services.cover(id) or Cover("", 0, False)
    return [] if cover == state.quiz else [events.QuizShown(cover)]


def deal(id: int, shuffle: bool | None, context: Context) -> Deal:
    """Only the first question, so that the journal never holds more than has been asked."""
    cover = context.services.hold_quiz(id)
    if cover is None:
        return Deal(())
    return Deal((_dealt(1, cover, shuffle, context),), quiz=cover, undealt=cover.questions - 1)


def deal_next(state: State, context: Context) -> Question:
    assert state.quiz is not None
    return _dealt(state.number + 1, state.quiz, state.round.terms.shuffle, context)


def give_up(state: State) -> list[Event]:
    """Go back to the bank, so that even a deputy can carry on, but start nothing unasked."""
    return [
        events.Configured(replace(state.settings, quiz=None)),
        events.QuizShown(None),
        events.LobbyOpened(self_starting=False, note="quiz_gone"),
    ]


def _dealt(number: int, cover: Cover, shuffle: bool | None, context: Context) -> Question:
    question = context.services.held_question(number)
    dealt = question.payload.dealt(context.random, cover.shuffle if shuffle is None else shuffle)
    return replace(question, payload=dealt)

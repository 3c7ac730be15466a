"""Playing the host's own quiz in place of the bank."""

from msgspec.structs import replace

from games.contract import Event, Refusal
from games.questions import Question
from games.questions.rounds import Plan

from . import events
from .commands import Context
from .state import Cover, Earlier, State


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


def start(state: State, id: int, context: Context) -> list[Event]:
    """Hold the quiz as it is now. A night that was stopped goes on with the round it was in."""
    cover = context.services.hold_quiz(id)
    if cover is None:
        return []
    in_rounds = cover.rounds and state.settings.style.host_paced
    plan = context.services.held_plan() if in_rounds else Plan()
    done = len(state.past) if not state.finished and len(state.past) < len(plan.parts) else 0
    part = plan.parts[done] if plan.parts else None
    return [
        *([events.QuizShown(cover)] if cover != state.quiz else []),
        *(
            [events.Planned(plan, afresh=not done)]
            if part or state.past or state.plan.parts
            else []
        ),
        # A warm-up, or an earlier night in this room, does not count towards this one.
        *(
            [events.CarriedOver(Earlier(), context.services.extra_time())]
            if part and not done
            else []
        ),
        events.RoundStarted((), len(part.positions) if part else cover.questions, part),
    ]


def deal_next(state: State, context: Context) -> Question:
    """One at a time, so that the journal never holds more than has been asked."""
    question = context.services.held_question(state.round.position(state.asked + 1))
    shuffle = state.round.terms.shuffle
    shuffle = bool(state.quiz and state.quiz.shuffle) if shuffle is None else shuffle
    return replace(question, payload=question.payload.dealt(context.random, shuffle))


def give_up(state: State) -> list[Event]:
    """Go back to the bank, so that even a deputy can carry on, but start nothing unasked."""
    return [
        events.Configured(replace(state.settings, quiz=None)),
        events.QuizShown(None),
        events.Planned(Plan(), afresh=True),
        events.LobbyOpened(self_starting=False, note="quiz_gone"),
    ]

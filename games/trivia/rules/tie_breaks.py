"""A nearest-number question for those who tie for first. It settles their order and nothing else.

The round stays finished meanwhile, so that its marks can still be put right.
"""

from msgspec.structs import replace

from games.contract import Event, Player, Refusal
from games.contract.events import ranks_of
from games.questions import Question
from games.questions.kinds import Number

from . import corrections, events, results
from .commands import AskTieBreak, Context
from .state import Side, State


def tied(state: State) -> list[Side]:
    """Those who share first place at the last podium, if several do."""
    if not state.finished or state.rounds_left or not state.round.terms.style.host_paced:
        return []
    merits = {
        side: (total, state.round.tie_order.get(side, 0))
        for side, total in results.totals(state).items()
    }
    best = max(merits.values(), default=None)
    first = sorted(side for side, merit in merits.items() if merit == best)
    return first if len(first) > 1 else []


def is_due(state: State) -> bool:
    """Whether the quiz has a question left with which to settle a tie that there is."""
    return bool(state.plan.tie_breaks and tied(state))


def ask_the_quizs(state: State, context: Context) -> list[Event]:
    question = context.services.held_question(state.plan.tie_breaks[0])
    # The nearest wins, whatever margin the quiz gave it.
    question = replace(question, payload=Number(question.payload.choices[0]))
    return [events.TieBreakAsked(question, tuple(tied(state)), from_the_quiz=True)]


def ask_the_hosts(state: State, command: AskTieBreak) -> list[Event]:
    if not tied(state):
        raise Refusal("wrong_phase", "no_tie")
    question = Question(text=command.text, payload=Number(repr(command.number).removesuffix(".0")))
    question.check()
    return [events.TieBreakAsked(question, tuple(tied(state)))]


def guess(state: State, player: Player, number: float) -> list[Event]:
    """A team has one guess, so that its size is no advantage."""
    tie_break, side = state.tie_break, state.side_of(player)
    if not tie_break or tie_break.revealed:
        raise Refusal("wrong_phase", "no_question")
    if side not in tie_break.sides:
        raise Refusal("forbidden", "not_tied")
    if side in tie_break.guesses:
        raise Refusal("already_answered")
    return [events.TieBreakGuessed(side, tie_break.question.payload.read(number))]


def next_step(state: State) -> list[Event]:
    assert state.tie_break is not None
    if state.tie_break.revealed:
        return [events.TieBreakEnded()]
    payload, guesses = state.tie_break.question.payload, state.tie_break.guesses
    assert isinstance(payload, Number)
    merits = {
        side: (
            state.round.tie_order.get(side, 0),
            side in guesses,
            -payload.distance(guesses[side]) if side in guesses else 0,
        )
        for side in {*state.round.tie_order, *state.tie_break.sides}
    }
    rank_of = ranks_of(merits.values())
    order = {side: len(merits) + 1 - rank_of[merit] for side, merit in merits.items()}
    return corrections.amended(state, [events.TieBreakRevealed(), events.TieOrdered(order)])


def follow_up(state: State) -> list[Event]:
    """Once a change of marks alters who is level, the order is void."""
    if state.round.tie_order:
        level = tied(replace(state, round=replace(state.round, tie_order={})))
        if state.round.tie_order.keys() != set(level):
            return corrections.amended(state, [events.TieOrdered({})])
    asked = state.tie_break
    all_guessed = asked and not asked.revealed and len(asked.guesses) == len(asked.sides)
    return next_step(state) if all_guessed else []

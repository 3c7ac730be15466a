"""What happens without being asked: after a change, and when a timer falls due."""

from games.contract import GRACE_MS, Event, Player

from . import events, own_quiz, steps, tie_breaks
from .commands import Context
from .state import Hold, State

PATIENCE_MS = 60_000
# In quarters of the time.
HINTS_AT = (2, 3)
CHOICES_LEFT_BY_HINTS = 2

HELD_FOR_MS = 10 * 60_000
# A minute in all, since players count as away five seconds after they drop.
KEPT_FROM_NEWCOMERS_MS = 55_000


def follow_up(state: State, context: Context) -> list[Event]:
    if not state.underway:
        return _in_lobby(state, context)
    if (changes := _hold_or_resume(state, context)) or state.hold:
        return changes
    if state.asking.is_open and not state.round.on_sheets and _all_have_answered(state):
        return steps.next_step(state, context)
    return tie_breaks.follow_up(state)


def wake_at(state: State) -> int | None:
    if state.hold:
        return state.hold.since + HELD_FOR_MS
    if not state.asking.is_open:
        return state.deadline
    if state.round.on_sheets:
        return None
    if state.deadline is None:
        return min(_patience(state).values(), default=None)
    hint = _next_hint(state)
    return _closes_at(state, state.deadline) if hint is None else hint


def wake(state: State, context: Context) -> list[Event]:
    if state.hold:
        return [steps.abort(state)]
    if state.asking.is_open and state.deadline is None:
        silent = (player for player, ends in _patience(state).items() if ends <= context.now)
        return [events.PlayersFellIdle(tuple(sorted(silent)))]
    if state.asking.is_open and _next_hint(state) is not None:
        return [events.ChoiceRemoved(context.random.choice(_removable(state)))]
    return steps.next_step(state, context)


def _in_lobby(state: State, context: Context) -> list[Event]:
    chores = own_quiz.introduce(state, context) + steps.carry_over(state, context)
    if chores := chores or steps.drop_absentees(state):
        return chores
    if not state.players and (reset := steps.default_settings(state)):
        return reset
    settings = state.settings
    ready = state.self_starting and state.anyone_here
    if state.deadline is not None:
        return [] if ready else [events.CountdownSet(None)]
    if ready and settings.style.lobby_seconds:
        return [events.CountdownSet(steps.after(settings.style.lobby_seconds, context))]
    return steps.start_round(state, context) if ready else []


def _all_have_answered(state: State) -> bool:
    if state.asking.awaited or not state.answers or not state.players:
        return False
    if state.settings.style.host_paced and not all(p in state.answers for p in state.away):
        return False
    most_are_away = 2 * len(state.away) > len(state.players)
    return state.deadline is None or not most_are_away


def _closes_at(state: State, deadline: int) -> int | None:
    """The question stays open while someone with extra time may still answer."""
    for player in state.extra_time:
        if player in state.answers or player not in state.players:
            continue
        own = state.deadline_for(player)
        if own is None and player not in state.away:
            return None
        deadline = max(deadline, own or deadline)
    return deadline + GRACE_MS


def _patience(state: State) -> dict[Player, int]:
    """When to stop waiting for each silent player, in a question that has no deadline."""
    if not state.answers or state.settings.style.host_paced:
        return {}
    # Several may still be thinking. But where nobody can advance, two idle tabs would stall all.
    if len(state.asking.awaited) > 1 and not state.settings.drop_in:
        return {}
    return {
        player: max(state.asking.waiting_since, state.asking.arrived.get(player, 0)) + PATIENCE_MS
        for player in state.asking.awaited
    }


def _next_hint(state: State) -> int | None:
    given = len(state.asking.removed)
    left = len(state.question.payload.choices) - given
    if not state.settings.hints or state.deadline is None or given == len(HINTS_AT):
        return None
    if left <= CHOICES_LEFT_BY_HINTS or not _removable(state):
        return None
    return state.asking.opened_at + (state.deadline - state.asking.opened_at) * HINTS_AT[given] // 4


def _removable(state: State) -> list[int]:
    return [
        choice
        for choice in state.question.payload.removable()
        if choice not in state.asking.removed
    ]


def _hold_or_resume(state: State, context: Context) -> list[Event]:
    """A round that has nobody to play it is held for those who are only away."""
    complete = state.key_is_shown and state.number == state.round.length
    if complete or not steps.is_deserted(state):
        return _end_hold(state, state.hold, context) if state.hold else []
    if not state.players:
        return [steps.abort(state)]
    return [] if state.hold else [events.RoundHeld(context.now)]


def _end_hold(state: State, hold: Hold, context: Context) -> list[Event]:
    """Someone is here. A newcomer is not made to finish a round whose players have long gone."""
    one_is_back = (state.players - state.away) & (hold.players | state.round.scores.keys())
    if one_is_back or context.now - hold.since <= KEPT_FROM_NEWCOMERS_MS:
        return [events.RoundResumed(context.now)]
    return [steps.abort(state), *steps.default_settings(state)]

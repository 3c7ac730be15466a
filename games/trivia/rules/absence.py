"""A round that has nobody to play it. It is held for those who are only away."""

from games.contract import Event

from . import events, steps
from .commands import Context
from .state import State

HELD_FOR_MS = 10 * 60_000
# A minute in all, since players count as away five seconds after they drop.
KEPT_FROM_NEWCOMERS_MS = 55_000


def follow_up(state: State, context: Context) -> list[Event]:
    complete = state.revealed and state.number == state.length
    if complete or not steps.is_deserted(state):
        return [] if state.held_since is None else _end_hold(state, state.held_since, context)
    if not state.players:
        return [steps.abort(state)]
    return [events.RoundHeld(context.now)] if state.held_since is None else []


def held_until(state: State) -> int | None:
    return None if state.held_since is None else state.held_since + HELD_FOR_MS


def _end_hold(state: State, since: int, context: Context) -> list[Event]:
    """Someone is here. A newcomer is not made to finish a round whose players have long gone."""
    one_is_back = (state.players - state.away) & (state.held_for | state.scores.keys())
    if one_is_back or context.now - since <= KEPT_FROM_NEWCOMERS_MS:
        return [events.RoundResumed(context.now)]
    return [steps.abort(state), *steps.default_settings(state)]

"""What happens at a table by itself: at once, or when a timer falls due."""

from games.contract import GRACE_MS, Event

from . import events, hands, seating
from .commands import Context
from .state import TIMEOUTS_TO_SIT_OUT, Seat, State

BETWEEN_HANDS_MS = 6_000
# Screens turn an all-in's last cards one by one, which takes up to this much longer.
RUN_OUT_MS = 4_000
IDLE_SEAT_MS = 10 * 60_000


def follow_up(state: State, context: Context) -> list[Event]:
    if changes := seating.tidy(state, context.now):
        return changes
    if state.live_hand:
        return hands.act_for_absentee(state, "table", context.now) if _nobody_to_ask(state) else []
    is_tournament = state.settings.mode == "tournament"
    is_automatic = state.level is not None if is_tournament else state.settings.autostart
    deals_itself = is_automatic and hands.obstacle(state) is None
    if deals_itself == (state.deadline is not None):
        return []
    return [events.NextHandTimed(context.now + _interval(state) if deals_itself else None)]


def wake_at(state: State) -> int | None:
    evictions = (_eviction(state, seat) for seat in state.seats.values())
    times = (_expiry(state), state.pondering_until, *evictions)
    return min((time for time in times if time is not None), default=None)


def wake(state: State, context: Context) -> list[Event]:
    def due(time: int | None) -> bool:
        return time is not None and time <= context.now

    evicted = [seating.stand_up(s) for s in state.seats.values() if due(_eviction(state, s))]
    if due(state.pondering_until):
        return [*evicted, events.Pondered()]
    if not due(_expiry(state)):
        return evicted
    if state.live_hand:
        return [*evicted, *hands.act_for_absentee(state, "clock", context.now)]
    if hands.obstacle(state):
        return [*evicted, events.NextHandTimed(None)]
    return [*evicted, *hands.deal_next(state, context)]


def _interval(state: State) -> int:
    all_in = state.hand and any(step.all_in for step in state.hand.position.log)
    return BETWEEN_HANDS_MS + (RUN_OUT_MS if all_in and state.settings.mode != "bank" else 0)


def _nobody_to_ask(state: State) -> bool:
    seat = state.seats.get(state.to_move or 0)
    if seat is None or seat.player not in state.members:
        return True
    return seat.sitting_out and (seat.timeouts >= TIMEOUTS_TO_SIT_OUT or state.level is not None)


def _expiry(state: State) -> int | None:
    return None if state.deadline is None else state.deadline + GRACE_MS


def _eviction(state: State, seat: Seat) -> int | None:
    if seat.idle_since is None or state.is_dealt_in(seat.player):
        return None
    return seat.idle_since + IDLE_SEAT_MS

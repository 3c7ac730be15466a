"""Taking a seat, bringing chips to it, and giving it up."""

from games.contract import Event, Player, Refusal

from . import events
from .commands import ApproveRebuy, Context, Sit
from .stakes import stakes_of
from .state import TIMEOUTS_TO_SIT_OUT, Seat, State


def sit(state: State, command: Sit, context: Context) -> list[Event]:
    settings = state.settings
    account = stakes_of(settings).account(context)
    seated_accounts = {seat.account for seat in state.seats.values()} - {None}
    if context.player in state.seats or account in seated_accounts:
        raise Refusal("invalid", "already_seated")
    check_not_begun(state)
    if command.seat not in range(settings.seats):
        raise Refusal("invalid", "no_such_seat", last=settings.seats - 1)
    holder = state.seat_numbered(command.seat)
    if holder and holder.player not in state.computers:
        raise Refusal("seat_taken")
    chips = stakes_of(settings).first_stack(state, command.buy_in, context)
    if context.player is None:
        return []
    making_way = [stand_up(holder)] if holder else []
    return [*making_way, events.SatDown(context.player, command.seat, account, chips)]


def rebuy(state: State, chips: int, context: Context) -> list[Event]:
    return [stakes_of(state.settings).rebuy(state, own_seat(state, context), chips, context)]


def approve(state: State, command: ApproveRebuy, context: Context) -> list[Event]:
    if command.player == context.player and not context.is_host:
        raise Refusal("forbidden", "host_only")
    seat = state.seats.get(command.player)
    if not (seat and seat.asked and seat.asked == command.amount):
        raise Refusal("invalid", "no_such_rebuy")
    return [events.RebuyAnswered(seat.player, command.granted)]


def stand(state: State, context: Context) -> list[Event]:
    seat = own_seat(state, context)
    check_not_begun(state)
    return [events.AskedToStand(seat.player) if state.is_dealt_in(seat.player) else stand_up(seat)]


def depart(state: State, player: Player, kicked: bool) -> list[Event]:
    """The stake comes back here rather than in `tidy`, which a paused room does not run."""
    seat = state.seats.get(player)
    # Someone who left by choice does not earn a kicked player's protection afterwards.
    departed = events.Departed(player, kicked and player in state.members)
    stays = state.level or state.is_dealt_in(player)
    return [departed, stand_up(seat)] if seat and not stays else [departed]


def check_not_begun(state: State) -> None:
    if state.level:
        raise Refusal("wrong_phase", "tournament_has_begun")


def own_seat(state: State, context: Context) -> Seat:
    if context.player is None or context.player not in state.seats:
        raise Refusal("forbidden", "not_seated")
    return state.seats[context.player]


def stand_up(seat: Seat) -> Event:
    return events.StoodUp(seat.player, seat.account)


def tidy(state: State, now: int) -> list[Event]:
    """What the seats need next."""
    changes = [change for seat in state.seats.values() if (change := _tend(state, seat, now))]
    return changes or _seat_computers(state)


def _tend(state: State, seat: Seat, now: int) -> Event | None:
    settings, computer = state.settings, seat.player in state.computers
    if not (state.level or state.is_dealt_in(seat.player)):
        if seat.granted:
            return events.Rebought(seat.player, None, seat.granted)
        if seat.leaving or seat.number >= settings.seats:
            return stand_up(seat)
        if computer and not state.is_ready(seat):
            return events.Rebought(seat.player, None, settings.buy_in - seat.stack)
    if seat.timeouts >= TIMEOUTS_TO_SIT_OUT and not seat.sitting_out and not computer:
        return events.SatOut(seat.player, "clock")
    if not state.level and state.is_ready(seat) != (seat.idle_since is None):
        return events.IdlenessChanged(seat.player, None if state.is_ready(seat) else now)
    return None


def _seat_computers(state: State) -> list[Event]:
    """From the last seat down, which leaves the first for whoever opened the table."""
    unseated = [player for player in state.computers if player not in state.seats]
    if state.live_hand or state.level or not unseated:
        return []
    empty = [n for n in reversed(range(state.settings.seats)) if not state.seat_numbered(n)]
    pairs = zip(unseated, empty, strict=False)
    settings = state.settings
    chips = settings.stack if settings.mode == "tournament" else settings.buy_in
    return [events.SatDown(player, seat, None, chips) for player, seat in pairs]

"""Taking a seat, bringing chips to it, and giving it up."""

from games.contract import Event, Player, Refusal

from . import events
from .commands import Context, Sit
from .stakes import stakes_of
from .state import TIMEOUTS_TO_SIT_OUT, Seat, State


def sit(state: State, command: Sit, context: Context) -> list[Event]:
    settings = state.settings
    account = stakes_of(settings).account(context)
    seated_accounts = {seat.account for seat in state.seats.values()} - {None}
    if context.player in state.seats or account in seated_accounts:
        raise Refusal("invalid", "already_seated")
    if command.seat not in range(settings.seats):
        raise Refusal("invalid", "no_such_seat", last=settings.seats - 1)
    holder = state.seat_numbered(command.seat)
    if holder and holder.player not in state.computers:
        raise Refusal("seat_taken")
    chips = command.buy_in or settings.buy_in
    _check_stake(state, chips, settings.buy_in, account, context)
    if context.player is None:
        return []
    making_way = [stand_up(holder)] if holder else []
    return [*making_way, events.SatDown(context.player, command.seat, account, chips)]


def rebuy(state: State, chips: int, context: Context) -> list[Event]:
    seat = own_seat(state, context)
    if state.is_dealt_in(seat.player):
        raise Refusal("wrong_phase", "hand_in_progress")
    _check_stake(state, chips, state.settings.buy_in - seat.stack, seat.account, context)
    return [events.Rebought(seat.player, seat.account, chips)]


def stand(state: State, context: Context) -> list[Event]:
    seat = own_seat(state, context)
    return [events.AskedToStand(seat.player) if state.is_dealt_in(seat.player) else stand_up(seat)]


def depart(state: State, player: Player, kicked: bool) -> list[Event]:
    """The stake comes back here rather than in `tidy`, which a paused room does not run."""
    seat = state.seats.get(player)
    # Someone who left by choice does not earn a kicked player's protection afterwards.
    departed = events.Departed(player, kicked and player in state.members)
    return [departed, stand_up(seat)] if seat and not state.is_dealt_in(player) else [departed]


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
    if not state.is_dealt_in(seat.player):
        if seat.leaving or seat.number >= settings.seats:
            return stand_up(seat)
        if computer and seat.stack < settings.price_of_a_hand:
            return events.Rebought(seat.player, None, settings.buy_in - seat.stack)
    if seat.timeouts >= TIMEOUTS_TO_SIT_OUT and not seat.sitting_out and not computer:
        return events.SatOut(seat.player, "clock")
    if state.is_ready(seat) != (seat.idle_since is None):
        return events.IdlenessChanged(seat.player, None if state.is_ready(seat) else now)
    return None


def _seat_computers(state: State) -> list[Event]:
    """From the last seat down, which leaves the first for whoever opened the table."""
    unseated = [player for player in state.computers if player not in state.seats]
    if state.live_hand or not unseated:
        return []
    empty = [n for n in reversed(range(state.settings.seats)) if not state.seat_numbered(n)]
    pairs = zip(unseated, empty, strict=False)
    return [events.SatDown(player, seat, None, state.settings.buy_in) for player, seat in pairs]


def _check_stake(
    state: State, chips: int, least: int, account: int | None, context: Context
) -> None:
    if chips < least:
        raise Refusal("invalid", "stake_too_small", least=least)
    stakes_of(state.settings).check_chips(chips, account, context)

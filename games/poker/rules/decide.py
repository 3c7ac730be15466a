"""Turns each command into events, or refuses it."""

from games import contract
from games.contract import Command, Event, Permissions, Player, Refusal

from ..settings import Settings
from . import commands, events, flow, hands, seating
from .commands import Context
from .stakes import stakes_of
from .state import State


def decide(state: State, command: Command, context: Context) -> list[Event]:
    match command:
        case commands.Fold() | commands.Call() | commands.Raise():
            return hands.move(state, command, context)
        case commands.MoreTime():
            return hands.extend_turn(state, context)
        case commands.Show():
            return hands.show(state, context)
        case commands.ApproveRebuy():
            return seating.approve(state, command, context)
        case commands.Sit():
            return seating.sit(state, command, context)
        case commands.Rebuy(amount):
            return seating.rebuy(state, amount, context)
        case commands.Stand():
            return seating.stand(state, context)
        case commands.SitOut():
            return [events.SatOut(seating.own_seat(state, context).player)]
        case commands.SitIn():
            return [events.SatIn(seating.own_seat(state, context).player)]
        case contract.Start():
            return _start(state, context)
        case contract.Advance():
            raise Refusal("invalid", "nothing_to_advance")
        case _:
            return _hear(state, command, context)


def permissions(state: State) -> Permissions:
    # Players may resume, so that a host who is losing a hand cannot freeze its chips. Someone who
    # is out of the room could not, so there is no pause while a hand holds their stake.
    stranded = any(
        seat.account and state.is_dealt_in(player) and player not in state.members
        for player, seat in state.seats.items()
    )
    # A tournament's start shuts its door, and a stand-in could end one while ahead.
    is_tournament = state.settings.mode == "tournament"
    between_hands = () if is_tournament else ("start",)
    return Permissions(
        player_controls=("resume",) if state.live_hand or state.level else between_hands,
        deputy=not state.level,
        seat_claims=state.settings.mode != "bank",
        handing_over=not state.live_hand,
        pausing=not stranded,
    )


def _hear(state: State, notice: Command, context: Context) -> list[Event]:
    match notice:
        case contract.Reconfigured(settings):
            return _configure(state, settings, context.player)
        case contract.Joined(player, computer) if player not in state.members:
            return [events.Arrived(player, computer)]
        case contract.Left(player, kicked):
            return seating.depart(state, player, kicked)
        case contract.WentAway(player) | contract.CameBack(player):
            return [events.AttendanceChanged(player, isinstance(notice, contract.WentAway))]
        case contract.HandedOver(player):
            back = [events.SatIn(player)] if player in state.seats else []
            return [events.SeatHandedOver(player), *back]
        case contract.Wake():
            return flow.wake(state, context)
        case contract.Closing(by):
            return hands.cut_short(state, by)
        case _:
            return []


def _start(state: State, context: Context) -> list[Event]:
    if not context.in_control:
        seating.own_seat(state, context)
    if obstacle := hands.obstacle(state):
        raise obstacle
    return hands.deal_next(state, context)


def _configure(state: State, settings: Settings, by: Player | None) -> list[Event]:
    if state.live_hand:
        raise Refusal("wrong_phase", "hand_in_progress")
    seating.check_not_begun(state)
    if settings.mode != state.settings.mode and (state.seats or state.hand or state.ledger):
        raise Refusal("invalid", "mode_is_fixed")
    people = (seat for seat in state.seats.values() if seat.player not in state.computers)
    if any(seat.number >= settings.seats for seat in people):
        raise Refusal("invalid", "seat_in_use")
    if not (stakes_of(settings).matter and _harsher(settings, state.settings)):
        return [events.Configured(settings)]
    # Nobody plays for their own chips on terms that they have not agreed to.
    sat_out = (events.SatOut(player, "terms") for player in state.seats if player != by)
    return [events.Configured(settings), *sat_out]


def _harsher(new: Settings, old: Settings) -> bool:
    return new.big_blind > old.big_blind or new.ante > old.ante or new.seconds < old.seconds

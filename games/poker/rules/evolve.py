"""Records each fact in the state."""

from games.contract import Event

from . import events
from .state import Hand, Seat, State


def evolve(state: State, event: Event) -> None:
    _in_the_room(state, event)
    _at_the_seats(state, event)
    _in_the_hand(state, event)


def _in_the_room(state: State, event: Event) -> None:
    match event:
        case events.Configured(settings):
            state.settings = settings
        case events.Arrived(player, computer):
            state.members.add(player)
            if computer:
                state.computers.append(player)
        case events.Departed(player, kicked):
            state.members.discard(player)
            state.away.discard(player)
            state.computers = [each for each in state.computers if each != player]
            if seat := state.seats.get(player):
                seat.leaving, seat.kicked = True, kicked
        case events.AttendanceChanged(player, True):
            state.away.add(player)
        case events.AttendanceChanged(player, False):
            state.away.discard(player)


def _at_the_seats(state: State, event: Event) -> None:
    match event:
        case events.SatDown(player, number, account, chips):
            state.seats[player] = Seat(number=number, player=player, account=account, stack=chips)
        case events.Rebought(player, _, chips):
            state.seats[player].stack += chips
        case events.SatOut(player, by):
            state.seats[player].sat_out_by = by
        case events.SatIn(player):
            seat = state.seats[player]
            seat.sat_out_by, seat.leaving, seat.kicked, seat.timeouts = None, False, False, 0
        case events.IdlenessChanged(player, since):
            state.seats[player].idle_since = since
        case events.AskedToStand(player):
            state.seats[player].leaving = True
        case events.StoodUp(player):
            del state.seats[player]


def _in_the_hand(state: State, event: Event) -> None:
    match event:
        case events.NextHandTimed(at):
            state.deadline = at
        case events.HandDealt(number, button, players, deal, position):
            state.button = button
            state.hand = Hand(number=number, players=players, deal=deal, position=position)
        case events.Acted(player, action, by, position):
            assert state.hand is not None
            state.hand.actions.append(action)
            state.hand.position = position
            if by != "table":
                seat = state.seats[player]
                seat.timeouts = seat.timeouts + 1 if by == "clock" else 0
        case events.CutShort(position):
            assert state.hand is not None
            state.hand.position = position
        case events.TurnBegan(deadline, pondering_until):
            state.turn += 1
            state.deadline, state.pondering_until = deadline, pondering_until
        case events.Pondered():
            state.pondering_until = None
        case events.HandSettled(nets):
            state.turn += 1
            state.deadline = state.pondering_until = None
            # A computer may have lost its seat to a person meanwhile.
            for player in nets.keys() & state.seats.keys():
                state.seats[player].stack += nets[player]

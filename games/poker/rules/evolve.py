"""Records each fact in the state."""

from games.contract import Event

from . import events
from .state import HANDS_TO_REGAIN, MORE_TIME, TIME_BANK, Hand, Line, Seat, State


def evolve(state: State, event: Event) -> None:
    _in_the_room(state, event)
    if state.settings.mode == "home":
        _in_the_ledger(state, event)
    _at_the_seats(state, event)
    _in_the_hand(state, event)
    if state.settings.mode == "tournament":
        _in_the_tournament(state, event)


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
                seat.leaving, seat.kicked = not state.level, kicked
        case events.AttendanceChanged(player, True):
            state.away.add(player)
        case events.AttendanceChanged(player, False):
            state.away.discard(player)


def _in_the_ledger(state: State, event: Event) -> None:
    match event:
        case events.SatDown(player, chips=chips) if player not in state.ledger:
            state.ledger[player] = Line(brought=chips)
        case events.SatDown(player, chips=chips):
            state.ledger[player].took -= chips
        case events.Rebought(player, chips=chips):
            state.ledger[player].brought += chips
            state.seats[player].granted = 0
        case events.StoodUp(player):
            state.ledger[player].took += state.seats[player].stack
        case events.RebuyAsked(player, chips):
            state.seats[player].asked = chips
        case events.RebuyAnswered(player, granted):
            seat = state.seats[player]
            seat.asked, seat.granted = 0, seat.granted + seat.asked * granted


def _in_the_tournament(state: State, event: Event) -> None:
    match event:
        case events.Configured(settings):
            for seat in state.seats.values():
                seat.stack = settings.stack
        case events.LevelBegan(level):
            state.level = level
        case events.Placed(places):
            state.places |= places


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
            for seat in state.seats.values():
                # A kick protects only the hand that it interrupts.
                seat.kicked = False
                if number % HANDS_TO_REGAIN == 0:
                    seat.time_bank = min(seat.time_bank + MORE_TIME, TIME_BANK)
        case events.Acted(player, action, by, position):
            assert state.hand is not None
            state.hand.actions.append(action)
            state.hand.position = position
            if by != "table":
                seat = state.seats[player]
                seat.timeouts = seat.timeouts + 1 if by == "clock" else 0
        case events.CutShort(position) | events.Showed(position):
            assert state.hand is not None
            state.hand.position = position
        case events.TurnBegan(deadline, pondering_until):
            state.turn += 1
            state.deadline, state.pondering_until = deadline, pondering_until
            state.more_time = 0
        case events.TurnExtended(player, seconds):
            assert state.deadline is not None
            state.deadline += seconds * 1000
            state.seats[player].time_bank -= seconds
            state.more_time = seconds
        case events.SeatHandedOver(player) if state.hand:
            state.hand.handed_over.add(player)
        case events.Pondered():
            state.pondering_until = None
        case events.HandSettled(nets):
            state.turn += 1
            state.deadline = state.pondering_until = None
            # A computer may have lost its seat to a person meanwhile.
            for player in nets.keys() & state.seats.keys():
                state.seats[player].stack += nets[player]

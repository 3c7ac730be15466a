"""A tournament's blinds, its button and its places."""

from collections.abc import Mapping

from games.contract import Event, Player, RoundFinished, Standing
from games.contract.events import ranks_of

from ..settings import MAX_CHIPS, Settings
from . import events
from .state import Level, State

FIRST_LEVEL_WITH_ANTES = 5


def level_of(settings: Settings, number: int, begins: int | None = None) -> Level:
    """The big blind is 1, 2, 3, 4, 6, 8, 12, 16, 24… times the first."""
    doublings, is_odd = divmod(number, 2)
    times = (3 if is_odd else 2) * 2**doublings // 2 if number > 1 else 1
    big_blind = min(settings.big_blind * times, MAX_CHIPS)
    ante = max(settings.ante, big_blind // 10 if number >= FIRST_LEVEL_WITH_ANTES else 0)
    ends = None if begins is None else begins + settings.level_seconds * 1000
    return Level(number, big_blind, ante, ends)


def level_for_next_hand(state: State, now: int) -> Level:
    if state.level and now < (state.level.ends or 0):
        return state.level
    return level_of(state.settings, state.level.number + 1 if state.level else 1, now)


def next_button(state: State) -> int:
    """The big blind moves on a seat and the button follows, so nobody pays it twice running."""
    assert state.hand is not None
    players = state.hand.players
    last = state.seats[players[0 if len(players) == 2 else 1]].number
    seats = sorted((seat.number for seat in state.ready), key=lambda each: (each <= last, each))
    return seats[-1 if len(seats) == 2 else -2]


def places_after(
    state: State, before: Mapping[Player, int], after: Mapping[Player, int], *, final: bool
) -> list[Event]:
    """From the stacks of all who were still in. Of two who go out, the one who had more leads."""
    merits = {player: (chips, 0 if chips else before[player]) for player, chips in after.items()}
    place_of = ranks_of(merits.values())
    is_over = final or sum(map(bool, after.values())) == 1
    places = {each: place_of[merits[each]] for each in after if is_over or not after[each]}
    if not is_over:
        return [events.Placed(places)] if places else []
    standings = (
        Standing(each, after.get(each, 0) - state.settings.stack, place, True, won=place == 1)
        for each, place in (state.places | places).items()
    )
    return [events.Placed(places), RoundFinished(tuple(standings))]

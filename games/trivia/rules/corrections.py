"""The host's word on the scores, during a round or at its podium."""

from collections import Counter
from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from games.contract import Event, Player, Refusal, RoundAmended

from . import events, results
from .commands import Adjust, Void
from .marking import Marker
from .state import State

MAX_ADJUSTMENT = 1_000_000


def void(state: State, command: Void) -> list[Event]:
    number = command.number
    if not 1 <= number <= state.number:
        raise Refusal("invalid", "not_asked", last=state.number)
    if command.void == (number in state.round.void):
        return []
    # Later answers' streak bonuses depend on this question, so they are scored again too.
    last = state.number if state.round.terms.streak else number
    voided = state.round.void ^ {number}
    corrected = replace(state, round=replace(state.round, void=voided))
    points = {each: _rescored(corrected, each) for each in range(number, last + 1)}
    gains = (
        {
            player: new - state.round.responses[each - 1][player].points
            for player, new in changed.items()
        }
        for each, changed in points.items()
    )
    return [events.Voided(number, command.void, points), *_amendment(state, gains, void=voided)]


def adjust(state: State, command: Adjust) -> list[Event]:
    player, points = command.player, command.points
    if player not in (state.round.finalists if state.finished else state.players):
        raise Refusal("invalid", "not_in_round")
    adjustments = state.round.adjustments | {
        player: state.round.adjustments.get(player, 0) + points
    }
    if abs(adjustments[player]) > MAX_ADJUSTMENT:
        raise Refusal("invalid", "adjustment_too_large", limit=MAX_ADJUSTMENT)
    if not points:
        return []
    return [
        events.Adjusted(player, points),
        *_amendment(state, [{player: points}], adjustments=adjustments),
    ]


def kick(state: State, player: Player) -> list[Event]:
    """At the podium the player keeps their score, and is placed among those who left."""
    kicked = events.PlayerLeft(player, kicked=True)
    if player not in state.round.finalists:
        return [kicked]
    return [kicked, _amended(state, finalists=state.round.finalists - {player})]


def undo_kick(state: State, player: Player) -> list[Event]:
    if player not in state.round.kicked:
        return []
    undone = events.KickUndone(player)
    if player not in state.round.struck_off:
        return [undone]
    return [undone, _amended(state, finalists=state.round.finalists | {player})]


def _rescored(state: State, number: int) -> dict[Player, int]:
    marker = Marker(state, number)
    return {
        player: points
        for player, response in state.round.responses[number - 1].items()
        if (points := marker.points(player, response)) != response.points
    }


def _amendment(
    state: State, gains: Iterable[Mapping[Player, int]], **corrected: object
) -> list[Event]:
    if not state.finished:
        return []
    scores = Counter(state.round.scores)
    for each in gains:
        scores.update(each)
    return [_amended(state, scores=scores, **corrected)]


def _amended(state: State, **corrected: object) -> Event:
    """The standings as they will be once the correction has changed these fields of the round."""
    state = replace(state, round=replace(state.round, **corrected))
    return RoundAmended(results.standings(state), tuple(results.team_standings(state)))

"""The host's word on the scores, until the night ends."""

from collections.abc import Sequence

from msgspec.structs import replace

from games.contract import Event, Player, Points, Refusal, RoundAmended, whole_if_possible

from . import events, marking, night, results
from .commands import Adjust, Amendment, Context, MarkAnswer, Void, WriteScore
from .evolve import after
from .state import State

MAX_ADJUSTMENT = 1_000_000


def correct(state: State, command: Amendment, context: Context) -> list[Event]:
    podium = podium_of(state, command.round)
    if not podium.underway:
        raise Refusal("wrong_phase", "not_started")
    match command:
        case MarkAnswer(number, text, share):
            changes = marking.rule(podium, number, text, share, context)
        case Void():
            changes = _void(podium, command)
        case Adjust():
            changes = _adjust(podium, command)
        case WriteScore():
            changes = _write_score(state, podium, command)
    return amended(state, changes) if podium is state else _in_the_past(state, podium, changes)


def podium_of(state: State, round: int | None) -> State:
    """The state as it concerns this round of the night, counted from 1."""
    if round is None or round == len(state.past) + 1:
        return state
    if not 1 <= round <= len(state.past):
        raise Refusal("invalid", "no_such_round")
    return state.at_podium(state.past[round - 1].last_turn)


def amended(state: State, changes: Sequence[Event]) -> list[Event]:
    """These changes, and then what they make of a result that has been stored."""
    if not (changes and state.finished) or state.round.terms.rehearsal:
        return list(changes)
    trial = after(state, changes)
    teams = tuple(results.team_standings(trial))
    return [*changes, RoundAmended(results.standings(trial), teams, state.round.last_turn)]


def kick(state: State, player: Player) -> list[Event]:
    """At the podium the player keeps their score, and is placed among those who left."""
    kicked = events.PlayerLeft(player, kicked=True)
    return amended(state, [kicked]) if player in state.round.finalists else [kicked]


def undo_kick(state: State, player: Player) -> list[Event]:
    if player not in state.round.kicked:
        return []
    undone = events.KickUndone(player)
    return amended(state, [undone]) if player in state.round.struck_off else [undone]


def _in_the_past(state: State, podium: State, changes: list[Event]) -> list[Event]:
    """The running totals lose the round as it stood, and gain it as it stands."""
    if not changes:
        return []
    earlier = state.earlier
    for sign, each in ((-1, podium), (1, after(podium, changes))):
        earlier = night.added(earlier, results.standings(each), results.team_standings(each), sign)
    return [
        *(replace(change, podium=podium.round.last_turn) for change in changes),
        *amended(podium, changes)[len(changes) :],
        events.TotalsCorrected(earlier),
    ]


def _void(state: State, command: Void) -> list[Event]:
    number = command.number
    if not 1 <= number <= state.asked:
        raise Refusal("invalid", "not_asked", last=state.asked)
    if command.void == (number in state.round.void):
        return []
    # Later answers' streak bonuses depend on this question, so they are scored again too.
    last = state.asked if state.round.terms.streak else number
    corrected = replace(state, round=replace(state.round, void=state.round.void ^ {number}))
    points = {
        each: {who: new.points for who, new in marking.rescored(corrected, each).items()}
        for each in range(number, last + 1)
    }
    return [events.Voided(number, command.void, points)]


def _adjust(state: State, command: Adjust) -> list[Event]:
    round, points = state.round, command.points or 0
    if command.player is None:
        teams = [each.team for each in results.team_standings(state)]
        if command.team is None or command.team not in teams:
            raise Refusal("invalid", "no_such_team")
        _check_points(round.bonuses.get(command.team, 0) + points)
        return [events.BonusGiven(command.team, points)] if points else []
    if command.player not in (round.finalists if state.finished else state.players):
        raise Refusal("invalid", "not_in_round")
    _check_points(round.adjustments.get(command.player, 0) + points)
    return [events.Adjusted(command.player, points)] if points else []


def _write_score(state: State, podium: State, command: WriteScore) -> list[Event]:
    if command.player not in state.on_paper:
        raise Refusal("invalid", "not_on_paper")
    if podium.sheets_are_open:
        raise Refusal("wrong_phase", "sheets_still_open")
    _check_points(command.points)
    points, side = whole_if_possible(command.points), podium.side_of(command.player)
    # In a team, the joker is not this table's alone to take back.
    is_doubled = command.joker or (side in podium.round.jokers and command.player in state.teams)
    joker = night.joker(state, podium, command.player, played=is_doubled)
    worth = whole_if_possible(points * (1 + is_doubled))
    return [*joker, events.ScoreWritten(command.player, points, worth)]


def _check_points(points: Points) -> None:
    if abs(points) > MAX_ADJUSTMENT:
        raise Refusal("invalid", "adjustment_too_large", limit=MAX_ADJUSTMENT)
    if 2 * points % 1:
        raise Refusal("invalid", "not_in_halves")

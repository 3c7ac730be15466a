"""What outlasts a round: the rounds of one quiz, jokers, and the table of totals."""

from collections import Counter
from collections.abc import Iterable

from msgspec.structs import replace

from games.contract import Event, Player, Points, Refusal, Standing, TeamStanding

from . import events, results
from .commands import Context, ShowTable
from .state import Earlier, State

# Every screen gets the table.
TABLE_ROWS = 50


def file_round(state: State) -> list[Event]:
    """Add the round on the podium to the totals, and keep it so that it can still be marked."""
    earlier = added(state.earlier, results.standings(state), results.team_standings(state))
    return [events.RoundFiled(), events.CarriedOver(earlier, state.extra_time)]


def end_at_the_last_podium(state: State) -> list[Event]:
    last = state.at_podium(state.past[-1].last_turn)
    earlier = added(state.earlier, results.standings(last), results.team_standings(last), sign=-1)
    return [
        events.RoundUnfiled(),
        events.TotalsCorrected(earlier),
        cut_short(state, len(state.past)),
    ]


def cut_short(state: State, rounds: int) -> Event:
    return events.Planned(replace(state.plan, parts=state.plan.parts[:rounds]))


def added(
    earlier: Earlier, players: Iterable[Standing], teams: Iterable[TeamStanding], sign: int = 1
) -> Earlier:
    """With a round's standings added, or with a sign of -1 taken away."""
    scores = {each.player: sign * each.score for each in players if each.took_part}
    of_teams = {each.team: sign * each.score for each in teams if each.took_part}
    rounds = earlier.rounds + sign * bool(scores)
    return Earlier(rounds, _sum(earlier.players, scores), _sum(earlier.teams, of_teams))


def play_joker(state: State, context: Context) -> list[Event]:
    assert context.player is not None
    if state.phase != "intro":
        raise Refusal("wrong_phase", "joker_too_late")
    return joker(state, state, context.player, played=True)


def joker(state: State, podium: State, player: Player, *, played: bool) -> list[Event]:
    """In the round of `podium`. A teammate who plays it as well changes nothing."""
    side = podium.side_of(player)
    if played == (side in podium.round.jokers):
        return []
    if not podium.round.has_jokers:
        raise Refusal("invalid", "no_jokers")
    if played and side in state.spent_jokers:
        raise Refusal("invalid", "joker_spent")
    return [events.JokerTurned(side)]


def show_table(state: State, command: ShowTable) -> list[Event]:
    if not command.shown:
        return [events.TableShown(None)]
    rows = min(TABLE_ROWS, len(results.totals(state)))
    return [events.TableShown(rows if command.from_last else 0)]


def uncover_table(state: State) -> list[Event]:
    """One row more, and after the leader's the table goes."""
    return [events.TableShown(state.table_hides - 1 if state.table_hides else None)]


def _sum(*scores: dict[int, Points]) -> dict[int, Points]:
    total = Counter[int]()
    for each in scores:
        total.update(each)
    return dict(total)

"""The teams' standings."""

from msgspec import Struct

from .ranking import contenders, until_players_change
from .rules import results, scoring
from .rules.state import State, Team

LEADING = 5
# As in the browser, which draws the podium.
PODIUM_STEPS = 3
MEDALS = 3


class TeamRow(Struct, kw_only=True):
    team: Team
    score: int
    rank: int
    # False until one of its members has answered. Its rank then only sorts it last.
    placed: bool
    won: bool
    total: int
    total_rank: int


class Place(Struct):
    rank: int
    score: int
    team: Team


@until_players_change
def team_rows(state: State) -> list[TeamRow]:
    standings, earlier = results.team_standings(state), state.earlier.teams
    totals = {
        each.team: earlier.get(each.team, 0) + each.score
        for each in standings
        if each.took_part or each.team in earlier
    }
    teams_of = state.placed if state.phase == "finished" else state.teams
    stayed = {teams_of.get(player) for player in contenders(state)} if standings else set()
    merits = {team: (team in stayed, total) for team, total in totals.items()}
    rank_of = scoring.ranks(merits.values())
    rows = (
        TeamRow(
            team=each.team,
            score=each.score,
            rank=each.rank,
            placed=each.took_part,
            won=each.won and state.phase == "finished",
            total=totals.get(each.team, 0),
            total_rank=rank_of[merits[each.team]] if each.team in totals else len(totals) + 1,
        )
        for each in standings
    )
    return sorted(rows, key=lambda row: (row.rank, row.total_rank, row.team))


def leading(rows: list[TeamRow], *, on_podium: bool) -> set[Team]:
    """The best of this round and of the night. On their podiums, nobody who ties is left out."""
    this_round = [Place(row.rank, row.score, row.team) for row in rows]
    overall = [Place(row.total_rank, row.total, row.team) for row in rows]
    overall.sort(key=lambda place: place.rank)
    shown = this_round[:LEADING] + overall[:LEADING]
    if on_podium:
        shown += _on_steps(this_round) + _on_steps(overall)
    return {place.team for place in shown}


def _on_steps(places: list[Place]) -> list[Place]:
    placed = [place for place in places if place.rank <= MEDALS or place.score > 0]
    steps = sorted({place.rank for place in placed})[:PODIUM_STEPS]
    return [place for place in placed if place.rank in steps]

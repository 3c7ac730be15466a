"""The teams' standings."""

from msgspec import Struct

from .ranking import until_players_change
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
    total: int
    total_rank: int


class Place(Struct):
    rank: int
    score: int
    team: Team


@until_players_change
def team_rows(state: State) -> list[TeamRow]:
    scores = results.team_scores(state)
    totals = {team: state.earlier.teams.get(team, 0) + score for team, score in scores.items()}
    rank_of, total_rank_of = scoring.ranks(scores.values()), scoring.ranks(totals.values())
    rows = (
        TeamRow(
            team=team,
            score=score,
            rank=rank_of[score],
            total=totals[team],
            total_rank=total_rank_of[totals[team]],
        )
        for team, score in scores.items()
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

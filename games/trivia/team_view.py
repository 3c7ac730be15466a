"""The teams' standings."""

from msgspec import Struct

from .ranking import until_players_change
from .rules import results, scoring
from .rules.state import State, Team

LEADING = 5
PODIUM_STEPS = 3


class TeamRow(Struct, kw_only=True):
    team: Team
    score: int
    rank: int
    total: int
    total_rank: int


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
    """The best of this round and of the night. On the podium, nobody who ties is left out."""
    overall = sorted(rows, key=lambda row: row.total_rank)
    steps = sorted({row.rank for row in rows})[:PODIUM_STEPS] if on_podium else []
    placed = [
        row for row in rows if row.rank in steps and (row.rank <= PODIUM_STEPS or row.score > 0)
    ]
    return {row.team for row in rows[:LEADING] + overall[:LEADING] + placed}

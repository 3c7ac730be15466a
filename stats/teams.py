"""The teams of a round, which only trivia has."""

from collections.abc import Iterable

from games.rooms.models import Team
from games.trivia.models import Score, TeamScore

from .models import Result, Round


def standings(round: Round) -> list[TeamScore]:
    scores = TeamScore.objects.filter(room=round.room_id, turn=round.turn, rank__isnull=False)
    return list(scores.select_related("team").order_by("rank", "team"))


def played_for(round: Round, results: Iterable[Result]) -> dict[int, Team | None]:
    """By member, the team that each was in as the round finished."""
    members = [result.member_id for result in results]
    scores = Score.objects.filter(room=round.room_id, turn=round.turn, member__in=members)
    return {score.member_id: score.team for score in scores.select_related("team")}

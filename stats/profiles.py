"""One player's figures, ranked or not. They are added up from that player's own results."""

from django.db.models import F, QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404

from accounts.models import User

from . import permissions, teams
from .models import TALLY, Result, Round
from .paging import keys_on
from .totals import Tally


def find_player(user_id: int, viewer_id: int | None) -> User:
    """Only those who have played in public have a page for others, who learn of nobody else."""
    user = get_object_or_404(User, pk=user_id, is_active=True, deleted_at=None)
    if user.merged_into_id:
        return find_player(user.merged_into_id, viewer_id)
    if user.pk != viewer_id and not permissions.results_of(user.pk, viewer_id).exists():
        raise Http404
    return user


def tallies(results: QuerySet[Result]) -> dict[tuple[str, str], Tally]:
    """By game and variant, the most played first."""
    rows = results.values_list("round__game", "round__variant").annotate(**TALLY)
    rows = rows.order_by(F("played").desc(), "round__game", "round__variant")
    return {(game, variant): Tally(*figures) for game, variant, *figures in rows}


def history(results: QuerySet[Result]) -> QuerySet[Result]:
    return results.select_related("round").order_by("-round_id")


class Standings:
    """A round's results in order, to be sliced."""

    def __init__(self, round: Round) -> None:
        self.round = round

    def __len__(self) -> int:
        return self.round.players

    def __getitem__(self, page: slice) -> list[Result]:
        ordered = self.round.results.order_by("rank", "pk")
        ids = keys_on(page, ordered.values_list("pk", flat=True), len(self))
        results = Result.objects.select_related("member", "user").in_bulk(ids)
        played_for = teams.played_for(self.round, results.values())
        for result in results.values():
            result.team = played_for.get(result.member_id)
        return [results[id] for id in ids]


def result_in(round: Round, user_id: int | None) -> Result | None:
    return round.results.filter(user=user_id).first() if user_id else None

"""The statistics pages' data, for programs."""

from typing import Any

from django.db.models import QuerySet
from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404
from ninja import Query, Router
from ninja.errors import AuthenticationError
from ninja.responses import codes_4xx

from accounts import logins
from accounts.api import AUTH, OPTIONAL_AUTH
from accounts.errors import Error
from accounts.models import User
from games.contract import GAMES
from games.rounds.models import Participant

from . import permissions, profiles, schemas
from .rankings import Ranking, ranked_variants
from .totals import Tally

router = Router(tags=["statistics"], auth=OPTIONAL_AUTH)


@router.get(
    "/me/stats", auth=AUTH, response={200: dict[str, schemas.GameFigures], codes_4xx: Error}
)
def own_statistics(request: HttpRequest) -> dict[str, schemas.GameFigures]:
    """The caller's totals for each game, ranked or not."""
    user_id = _caller(request)
    assert user_id is not None
    return _by_game(permissions.results_of(user_id, user_id))


@router.get(
    "/stats/rankings/{game}/{variant}", response={200: schemas.RankingPage, codes_4xx: Error}
)
def rankings(
    request: HttpRequest, game: str, variant: str, query: Query[schemas.RankingQuery]
) -> dict[str, Any]:
    """A page of a table. `min_games` changes the ranks; `search` does not."""
    permissions.check_may_see_others(logins.from_request(request))
    if (game, variant) not in ranked_variants():
        raise Http404
    ranking = Ranking(game, variant, query.period, query.dict())
    ranking.sort = query.sort
    return {"count": ranking.count, "ranked_by": ranking.ranked_by, "players": ranking[query.rows]}


@router.get("/stats/players/{user}", response={200: schemas.Profile, codes_4xx: Error})
def profile(request: HttpRequest, user: int) -> dict[str, Any]:
    """A player's totals and accuracy by category. Others get those of public play alone."""
    player = _player(request, user)
    results = permissions.results_of(player.pk, _caller(request))
    return {
        "user": player.pk,
        "name": player.name,
        "guest": player.is_guest,
        "games": _by_game(results),
        "accuracy": profiles.accuracy(results),
    }


@router.get("/stats/players/{user}/results", response={200: schemas.HistoryPage, codes_4xx: Error})
def history(request: HttpRequest, user: int, window: Query[schemas.Window]) -> dict[str, Any]:
    """A player's games, the latest first. Others get those of public play alone."""
    player = _player(request, user)
    results = profiles.history(permissions.results_of(player.pk, _caller(request)))
    return {"count": results.count(), "results": list(results[window.rows])}


@router.get("/me/results", auth=AUTH, response={200: schemas.HistoryPage, codes_4xx: Error})
def own_history(request: HttpRequest, window: Query[schemas.Window]) -> dict[str, Any]:
    """The caller's games, the latest first."""
    user_id = _caller(request)
    assert user_id is not None
    return history(request, user_id, window)


@router.get("/stats/results/{id}", response={200: schemas.RoundPage, codes_4xx: Error})
def round_results(request: HttpRequest, id: int, window: Query[schemas.Window]) -> dict[str, Any]:
    """A page of a game's final standings and, for someone who played it, their answers."""
    login = logins.from_request(request)
    round = get_object_or_404(permissions.known_to(login), pk=id)
    if permissions.needs_login(round, login):
        raise AuthenticationError
    own, standings, teams = profiles.seen_by(login, round)
    return {
        "round": round,
        "standings": standings[window.rows],
        "teams": teams,
        "questions": profiles.sheet(own) if own else None,
    }


def _player(request: HttpRequest, user_id: int) -> User:
    if user_id != _caller(request):
        permissions.check_may_see_others(logins.from_request(request))
    return profiles.find_player(user_id, _caller(request))


def _caller(request: HttpRequest) -> int | None:
    login = logins.from_request(request)
    return login.user_id if login else None


def _by_game(results: QuerySet[Participant]) -> dict[str, schemas.GameFigures]:
    tallies = profiles.tallies(results)
    games = {}
    for game in GAMES:
        variants = {variant: tally for (of, variant), tally in tallies.items() if of == game}
        games[game] = schemas.GameFigures.from_orm(sum(variants.values(), Tally()))
        games[game].variants = {
            name: schemas.Figures.from_orm(tally) for name, tally in variants.items()
        }
    return games

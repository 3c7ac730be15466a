from typing import Any

from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.core.paginator import Page, Paginator
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.loader import select_template
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts import logins
from accounts.policy import may_see_others
from games.contract.game import title_of
from games.rooms.models import Room

from . import permissions, profiles
from .chart import Chart
from .rankings import Period, Ranking, ranked_variants, stamp
from .tables import RankingTable

ROWS_A_PAGE = 25
GAMES_IN_A_CHART = 50


@never_cache
@require_safe
@permissions.about_others
def rankings(request: HttpRequest, game: str = "", variant: str = "") -> HttpResponse:
    offered = ranked_variants()
    if not game:
        game, variant = offered[0]
    if (game, variant) not in offered:
        raise Http404
    # Before the table, so that a game that ends in between makes the page look again.
    seen = stamp(game, variant)
    period: Period = "week" if request.GET.get("period") == "week" else "all"
    ranking = Ranking(game, variant, period, request.GET)
    table = RankingTable(ranking)
    table.order_by = request.GET.get("sort", "rank")
    table.page = _page_of(table.rows, request)
    context = {
        "game": game,
        "variant": variant,
        "title": title_of(game, variant),
        "tabs": [(*each, title_of(*each)) for each in offered],
        "period": period,
        "ranking": ranking,
        "table": table,
        "stamp": seen,
    }
    return render(request, "stats/rankings.html", context)


@never_cache
@require_safe
@permissions.about_others
def latest_stamp(request: HttpRequest, game: str, variant: str) -> HttpResponse:
    return JsonResponse({"stamp": stamp(game, variant)})


@never_cache
@login_required
def own_profile(request: HttpRequest) -> HttpResponse:
    return redirect("stats:player", request.user.pk)


@never_cache
@require_safe
@permissions.about_others
def profile(request: HttpRequest, user_id: int) -> HttpResponse:
    player = profiles.find_player(user_id, request.user.pk)
    results = permissions.results_of(player.pk, request.user.pk)
    tallies, history = profiles.tallies(results), profiles.history(results)
    page = _page_of(history, request)
    context = {
        "player": player,
        "tallies": [("/".join(key), title_of(*key), tally) for key, tally in tallies.items()],
        "accuracy": profiles.accuracy(results),
        "page": page,
        "openable": permissions.openable(
            [each.round_id for each in page], logins.from_request(request)
        ),
    }
    if tallies:
        wanted = (key for key in tallies if "/".join(key) == request.GET.get("chart"))
        game, variant = next(wanted, next(iter(tallies)))
        recent = history.filter(round__game=game, round__variant=variant)[:GAMES_IN_A_CHART]
        if charted := list(recent):
            context |= {"chart": Chart(charted[::-1]), "charted": f"{game}/{variant}"}
    return render(request, "stats/profile.html", context)


@never_cache
@require_safe
def round_page(request: HttpRequest, round_id: int) -> HttpResponse:
    login = logins.from_request(request)
    round = get_object_or_404(permissions.known_to(login), pk=round_id)
    if permissions.needs_login(round, login):
        return redirect_to_login(request.get_full_path())
    own, standings, teams = profiles.seen_by(login, round)
    context = {
        "round": round,
        "page": _page_of(standings, request),
        "teams": teams,
        "own": own,
        "links_players": round.room and round.room.is_public_play and may_see_others(login),
        "detail": select_template([f"stats/details/{round.game}.html", "stats/details/none.html"]),
    }
    return render(request, "stats/round.html", context)


@never_cache
@require_safe
def latest_round(request: HttpRequest, room_id: int) -> HttpResponse:
    """By the room's id: an address with its code would let anyone try codes without limit."""
    # A lookup by primary key finds nothing for a huge number; one by foreign key overflows.
    room = get_object_or_404(Room, pk=room_id)
    round = (
        permissions.known_to(logins.from_request(request)).filter(room=room).order_by("turn").last()
    )
    if round is None:
        raise Http404
    return redirect(round)


def _page_of(rows: Any, request: HttpRequest) -> "Page[Any]":
    return Paginator(rows, ROWS_A_PAGE).get_page(request.GET.get("page"))

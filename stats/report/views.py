"""A report's page, and a host's list of them. They outlive the room."""

from collections import defaultdict
from collections.abc import Iterable
from functools import reduce
from operator import or_
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Page, Paginator
from django.db.models import Count, Exists, Min, OuterRef, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from accounts import logins
from accounts.api import caller
from accounts.rate_limits import address_of
from games.assignments.models import Assignment
from games.contract import Refusal
from games.live.errors import refusal_page
from games.live.lookups import find_room
from games.rooms.deletion import close_and_delete
from games.rooms.models import Room
from games.rooms.permissions import check_may_delete, may_report, owns
from games.rooms.reports import PARTS
from games.rounds.models import AskedQuestion, Participant, Round

from .report import Report, title_for_host

ROWS_A_PAGE = 100


@never_cache
@require_safe
def report_page(request: HttpRequest, code: str) -> HttpResponse:
    try:
        report = Report(subject_of(request, code))
    except Refusal as refusal:
        return refusal_page(request, refusal, "stats/report/refused.html")
    pages = {name: _page(getattr(report, name), request, name) for name in ("players", "questions")}
    login = logins.from_request(request)
    is_own = isinstance(report.subject, Room) and owns(report.subject, login, "rooms.delete_room")
    context = {"report": report, "may_delete": is_own, **pages}
    return render(request, "stats/report/report.html", context)


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
@login_required
def delete_report(request: HttpRequest, code: str) -> HttpResponse:
    try:
        room = room_to_delete(request, code)
        if request.method != "POST":
            return render(request, "stats/report/delete.html", {"room": room})
        close_and_delete(room, caller(request))
    except Refusal as refusal:
        return refusal_page(request, refusal, "stats/report/refused.html")
    messages.success(request, _("Deleted “%s”.") % room.code)
    return redirect("reports")


def room_to_delete(request: HttpRequest, code: str) -> Room:
    room = find_room(code, caller(request), address_of(request))
    check_may_delete(room, caller(request))
    return room


@never_cache
@require_safe
@login_required
def own_reports(request: HttpRequest) -> HttpResponse:
    assert request.user.pk is not None
    page = _page(rooms_with_reports(request.user.pk), request, "page")
    return render(request, "stats/report/list.html", {"page": page, "rooms": with_titles(page)})


def _page(rows: Any, request: HttpRequest, parameter: str) -> "Page[Any]":
    return Paginator(rows, ROWS_A_PAGE).get_page(request.GET.get(parameter))


def subject_of(request: HttpRequest, code: str) -> Room | Assignment:
    login = logins.from_request(request)
    if "/assignments/" in request.path:
        run = Assignment.objects.run_by(login.user_id if login else None)
        return get_object_or_404(run.typed(code))
    room = find_room(code, login, address_of(request))
    if not may_report(room, login):
        raise Refusal("forbidden", "host_only")
    return room


def rooms_with_reports(host_id: int) -> QuerySet[Room]:
    """The latest first."""
    rounds = Round.objects.with_questions().filter(room=OuterRef("pk"))
    were_asked = Exists(AskedQuestion.objects.filter(round=OuterRef("round")))
    players = Participant.objects.filter(were_asked, round__room=OuterRef("pk")).values(
        "round__room"
    )
    has_a_report = reduce(or_, (Q(pk__in=ids) for ids in PARTS.values()), Q(Exists(rounds)))
    rooms = Room.objects.filter(has_a_report, host=host_id).order_by("-pk")
    return rooms.annotate(
        round_count=rounds.values("room").annotate(count=Count("pk")).values("count"),
        player_count=players.annotate(count=Count("member", distinct=True)).values("count"),
    )


def with_titles(rooms: Iterable[Room]) -> list[tuple[Room, list[str]]]:
    """What each room played, in order and without repeats."""
    rooms = list(rooms)
    alike = (
        Round.objects.with_questions()
        .filter(room__in=rooms)
        .values("room", "quiz_title", "variant", "category")
    )
    firsts = Round.objects.filter(pk__in=alike.annotate(first=Min("pk")).values("first"))
    titles = defaultdict(list)
    for round in firsts.order_by("turn"):
        titles[round.room_id].append(title_for_host(round))
    return [(room, list(dict.fromkeys(titles[room.pk])) or [room.title]) for room in rooms]

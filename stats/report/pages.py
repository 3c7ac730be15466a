from typing import Any

from django.contrib.auth.decorators import login_required
from django.core.paginator import Page, Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.contract import Refusal
from games.live.statuses import refusal_page

from .access import room_to_report
from .listing import rooms_with_reports, with_titles
from .reading import Report

ROWS_A_PAGE = 100


@never_cache
@require_safe
def report_page(request: HttpRequest, code: str) -> HttpResponse:
    try:
        report = Report(room_to_report(request, code))
    except Refusal as refusal:
        return refusal_page(request, refusal, "stats/report/refused.html")
    pages = {name: _page(getattr(report, name), request, name) for name in ("players", "questions")}
    return render(request, "stats/report/report.html", {"report": report, **pages})


@never_cache
@require_safe
@login_required
def own_reports(request: HttpRequest) -> HttpResponse:
    assert request.user.pk is not None
    page = _page(rooms_with_reports(request.user.pk), request, "page")
    return render(request, "stats/report/list.html", {"page": page, "rooms": with_titles(page)})


def _page(rows: Any, request: HttpRequest, parameter: str) -> "Page[Any]":
    return Paginator(rows, ROWS_A_PAGE).get_page(request.GET.get(parameter))

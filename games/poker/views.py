"""A player's past hands. Every page starts from their own `Holding`, so shows only their cards."""

from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.http import content_disposition_header
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts import logins

from . import phh
from .models import Holding, PlayedHand

PAGE = 30
MAX_DOWNLOADED = 2_000


@never_cache
@require_safe
def hands(request: HttpRequest) -> HttpResponse:
    page = Paginator(_holdings(request), PAGE).get_page(request.GET.get("page"))
    return render(request, "poker/hands.html", {"page": page, "most": MAX_DOWNLOADED})


@never_cache
@require_safe
def hand(request: HttpRequest, pk: int) -> HttpResponse:
    own = _holding(request, pk)
    holdings, position = own.hand.holdings.all(), own.hand.position
    context = {
        "hand": own.hand,
        "rows": [(h, h.cards if h == own else position.shown(h.place)) for h in holdings],
        # In the shape of a frame's `hand`, for the script that words the log.
        "record": {
            **own.hand.outcome,
            "players": [{"name": h.member.name} for h in holdings],
            "starts": [h.stack for h in holdings],
            "ante": own.hand.ante,
        },
    }
    return render(request, "poker/hand.html", context)


@never_cache
@require_safe
def download(request: HttpRequest, pk: int) -> HttpResponse:
    return _attachment(f"hand-{pk}.phh", phh.one_hand(_holding(request, pk)))


@never_cache
@require_safe
def download_all(request: HttpRequest) -> HttpResponse:
    latest = list(_holdings(request).prefetch_related("hand__holdings__member")[:MAX_DOWNLOADED])
    return _attachment("hands.phhs", phh.many_hands(reversed(latest)))


def _holdings(request: HttpRequest) -> QuerySet[Holding]:
    login = logins.from_request(request)
    return Holding.objects.of(login.user_id) if login else Holding.objects.none()


def _holding(request: HttpRequest, pk: int) -> Holding:
    # Django checks a number's range in a lookup by primary key, but not by foreign key.
    holdings = _holdings(request).filter(hand__in=PlayedHand.objects.filter(pk=pk))
    return get_object_or_404(holdings.prefetch_related("hand__holdings__member"))


def _attachment(name: str, text: str) -> HttpResponse:
    headers = {"Content-Disposition": content_disposition_header(True, name)}
    return HttpResponse(text, content_type="text/plain; charset=utf-8", headers=headers)

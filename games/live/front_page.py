"""The front page: join by code, play now, or host."""

from typing import Any

from allauth.account.utils import get_next_redirect_url
from allauth.account.views import logout
from django.contrib import messages
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts import guests, logins, policy
from accounts.logins import Login
from accounts.models import User
from games.contract import Entrance, Refusal, Variant
from games.groups.models import Membership
from games.rooms import codes
from games.rooms.commands import Join
from games.rooms.engine.queue import act
from games.rooms.models import Room
from games.rooms.offers import offered_games
from games.rooms.opening import always_open_room, open_room, quick_match
from games.rooms.refusals import explain

from .directory import listings
from .errors import refusing
from .forms import HostForm, as_a_host, sign_in, variants
from .lookups import open_room_for

OTHER_CODES = {codes.ASSIGNMENT_LENGTH: "assignment", codes.PASS_LENGTH: "pass"}


@never_cache
@require_safe
def front_page(request: HttpRequest) -> HttpResponse:
    return _render(request)


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def host_page(request: HttpRequest) -> HttpResponse:
    form = HostForm(request.POST or None)
    # What was chosen before going off to register.
    form.initial["variant"] = request.GET.get("variant")
    if form.is_valid():
        try:
            return redirect(_host(request, **form.cleaned_data))
        except Refusal as refusal:
            game, _variant = variants()[form.cleaned_data["variant"]]
            form.add_error(None, explain(refusal, game.name))
    login = logins.from_request(request)
    has_account = login is not None and not login.guest
    usual: dict[str, tuple[str, Variant]] = {}
    for slug, (game, variant) in variants().items():
        if variant.stands_for and (has_account or not variant.needs_account):
            usual.setdefault(game.name, (slug, variant))
    refused = request.method == "POST" and not policy.may_host(login)
    context = {"has_account": has_account, "form": form, "usual": usual.values()}
    return render(request, "rooms/host.html", context, status=403 if refused else 200)


@never_cache
@require_safe
def join_by_code(request: HttpRequest) -> HttpResponse:
    code = request.GET.get("code", "")
    if page := OTHER_CODES.get(len(codes.read_code(code))):
        onward = {"next": request.GET["next"]} if "next" in request.GET else None
        return redirect(reverse(page, args=[codes.read_code(code)], query=onward))
    try:
        return redirect(open_room_for(request, code))
    except Refusal as refusal:
        problem = {"code": code, "code_error": explain(refusal)}
        return refusing(_render(request, problem), refusal)


@require_POST
def play_now(request: HttpRequest) -> HttpResponse:
    slug = request.POST.get("variant", "")
    if slug not in variants():
        raise Http404
    game, variant = variants()[slug]
    if variant.quick_match:
        return _quick_match(request, slug)
    if variant.standing is None:
        raise Http404
    room = always_open_room(slug, game, variant.standing)
    # A stranger gives their name in the room; anyone else is seated on the way.
    if login := logins.from_request(request):
        _try_to_seat(request, room, login)
    return redirect(room)


def _quick_match(request: HttpRequest, slug: str) -> HttpResponse:
    game, variant = variants()[slug]
    name = request.POST.get("name")
    context = {"slug": slug, "variant": variant, "name": name or ""}
    try:
        login = logins.from_request(request) if name is None else sign_in(request, name)
        if login:
            return redirect(quick_match(login, slug, game, variant.settings))
    except Refusal as refusal:
        context["problem"] = explain(refusal)
    return render(request, "rooms/quick_match.html", context)


def _host(
    request: HttpRequest, variant: str, name: str, answers: dict[str, Any], **flags: Any
) -> Room:
    game, chosen = variants()[variant]
    login = logins.from_request(request)
    if chosen.needs_account and (login is None or login.guest):
        raise Refusal("forbidden", "account_required")
    host = as_a_host(request, name)
    room = open_room(host, game, chosen.settings | answers, **flags)
    if chosen.seats_host:
        _try_to_seat(request, room, host, chosen.entrance)
    return room


def _try_to_seat(
    request: HttpRequest, room: Room, login: Login, entrance: Entrance | None = None
) -> None:
    try:
        act(room.code, entrance or Join(), login)
    except Refusal as refusal:
        if refusal.code != "kicked":  # The room's page says that by itself.
            messages.info(request, explain(refusal))


def _render(request: HttpRequest, extra: dict[str, Any] | None = None) -> HttpResponse:
    login = logins.from_request(request)
    context = {
        "variants": {slug: variant for slug, (_, variant) in variants().items()},
        "own_rooms": listings(_rooms_of(login)) if login else [],
        "shut_out": policy.shuts_out(login),
        "has_passes": User.objects.filter(pass_key__isnull=False).exists,
    }
    return render(request, "rooms/front_page.html", context | (extra or {}))


def _rooms_of(login: Login) -> QuerySet[Room]:
    """With their class's, which they have yet to join."""
    rooms = Room.objects.open().filter(game__in=offered_games())
    groups = Membership.objects.filter(user=login.user_id).values("group")
    return (rooms.of(login.user_id) | rooms.filter(group__in=groups)).order_by("-pk")


@require_POST
def hand_over(request: HttpRequest) -> HttpResponse:
    """A guest cannot log back in, so one stray tap must not cost them a seat or results."""
    guest = guests.guest_of(request)
    if guest and guests.has_belongings(guest):
        hosted = Room.objects.open().filter(host=guest).order_by("pk")
        context = {"rooms": hosted, "next": get_next_redirect_url(request) or "/"}
        return render(request, "accounts/hand_over.html", context)
    response: HttpResponse = logout(request)
    return response

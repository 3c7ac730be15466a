"""A room's page and its big screen. Each is a shell that the socket fills."""

import io
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import partial, wraps
from itertools import islice

import segno
from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.utils.translation import get_language
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from accounts import guests, logins, sso
from accounts.logins import Login
from accounts.names import numbered
from games.contract import GAMES, Refusal, Variant
from games.rooms import permissions
from games.rooms.actions import cohosts
from games.rooms.commands import MAX_TEAMS, MIN_TEAMS, AcceptInvitation, Claim, Join
from games.rooms.engine.queue import act
from games.rooms.models import Room
from games.rooms.offers import offered_games
from games.rooms.refusals import explain

from . import addresses
from .errors import refusal_page, refusing
from .forms import sign_in
from .lookups import open_room_for, watch

SHARED_SECONDS = 60
NAMESAKES = 3


def in_room(
    view: Callable[[HttpRequest, Room], HttpResponse], refused: str = "rooms/refused.html"
) -> Callable[..., HttpResponse]:
    """Finds the room for a view, and turns a refusal into a page that explains it."""

    @wraps(view)
    def with_room(request: HttpRequest, code: str) -> HttpResponse:
        try:
            return view(request, open_room_for(request, code))
        except Refusal as refusal:
            return refusal_page(request, refusal, refused)

    return with_room


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
@in_room
def room_page(request: HttpRequest, room: Room) -> HttpResponse:
    if request.method == "POST":
        return _join(request, room)
    if request.path != room.get_absolute_url():
        return redirect(room)
    login = logins.from_request(request)
    if _goes_through_the_provider(request, room, login):
        return redirect(sso.login_url(request.path))
    if login and (sso.is_arriving(request) or _is_a_pupils_first_visit(room, login)):
        _seat_on_arrival(room, login)
    return _render(request, room)


def _goes_through_the_provider(request: HttpRequest, room: Room, login: Login | None) -> bool:
    """Where that is the only way to a seat. Not from a page of ours: they may have logged out."""
    if not settings.OIDC_URL or settings.PASSWORDS or room.group_id:
        return False
    is_nobody = login is None or (login.guest and not login.by_pass)
    lacks_account = is_nobody and permissions.needs_account(room)
    return lacks_account and not (
        permissions.hosts(room, login) or sso.came_from_this_site(request)
    )


def _is_a_pupils_first_visit(room: Room, login: Login) -> bool:
    """They have no name to choose. Once they have left, it is for them to join again."""
    return bool(login.by_pass and room.group_id and not room.members.filter(user=login.user_id))


def _seat_on_arrival(room: Room, login: Login) -> None:
    """If it cannot be done, the page's own form says why."""
    if permissions.hosts(room, login) or room.teaming == Room.Teaming.TABLES:
        return
    for name in islice(numbered(login.name), NAMESAKES):
        with suppress(Refusal):
            act(room.code, Join(name), login)
            return


@require_safe
@in_room
def qr_code(request: HttpRequest, room: Room) -> HttpResponse:
    permissions.check_welcome(room, logins.from_request(request), member=None)
    image = io.BytesIO()
    segno.make_qr(_link(request, room)).save(
        image, kind="svg", border=2, light="#fff", omitsize=True
    )
    return HttpResponse(image.getvalue(), content_type="image/svg+xml")


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
@in_room
def cohost_invitation(request: HttpRequest, room: Room) -> HttpResponse:
    login, problem = logins.from_request(request), ""
    if request.method == "POST":
        try:
            login = login or sign_in(request, request.POST.get("name", ""))
            act(room.code, AcceptInvitation(request.GET.get("key", "")), login)
            return redirect(room)
        except Refusal as refusal:
            problem = explain(refusal)
    context = {"room": room, "problem": problem, "needs_name": login is None}
    return render(request, "rooms/cohost.html", context)


@never_cache
@require_safe
@in_room
def cohost_link(request: HttpRequest, room: Room) -> HttpResponse:
    if not permissions.hosts(room, logins.from_request(request)):
        raise Refusal("forbidden", "host_only")
    link = f"{_link(request, room)}/cohost?key={cohosts.invitation_key(room)}"
    code = segno.make_qr(link).svg_inline(border=2, light="#fff", omitsize=True)
    return render(request, "rooms/cohost_link.html", {"room": room, "link": link, "code": code})


def _join(request: HttpRequest, room: Room) -> HttpResponse:
    name = request.POST.get("name", "")
    try:
        login = sign_in(request, name)
        act(room.code, Claim(name) if "claim" in request.POST else Join(name), login)
    except Refusal as refusal:
        return _render(request, room, name, refusal)
    if "in_place" not in request.POST:
        return redirect(room)
    # For `joining.js`. A new guest's token lets the socket that the page has open log in.
    whoami = render_to_string("accounts/whoami.html", request=request)
    return JsonResponse({"whoami": whoami, "token": guests.new_token_of(request)})


def _render(
    request: HttpRequest, room: Room, name: str = "", refusal: Refusal | None = None
) -> HttpResponse:
    login = logins.from_request(request)
    game, owns = GAMES[room.game], permissions.owns(room, login)
    context = {
        "room": room,
        "seated": _is_seated(request, room, login),
        # For `{% cache %}`: most of the page is the same for all of a crowd, and slow to render.
        "shared_seconds": 0 if owns else SHARED_SECONDS,
        "shared_by": (owns, room.host_id, _link(request, room), get_language()),
        "owns": owns,
        "max_upload_bytes": settings.MAX_UPLOAD_BYTES,
        "next_games": next_games(room) if owns and room.host_id else [],
        "has_teams": game.has_teams and room.host_id is not None,
        "tables": game.has_teams and room.teaming == Room.Teaming.TABLES,
        "team_counts": range(MIN_TEAMS, MAX_TEAMS + 1),
        "needs_account": permissions.needs_account(room) and (login is None or login.guest),
        "name": name or (login.name if login else ""),
        **_group_door(room, login),
        "problem": explain(refusal) if refusal else None,
        "may_claim": refusal is not None and refusal.reason == "name_taken_by_absentee",
        **invitation(request, room),
        **game.page_context,
    }
    page = render(request, f"{room.game}/room.html", context)
    return refusing(page, refusal) if refusal else page


def _group_door(room: Room, login: Login | None) -> dict[str, object]:
    """What the join form says in a group's room."""
    if not room.group or permissions.hosts(room, login):
        return {}
    listed = login and room.group.memberships.filter(user=login.user_id).first()
    if listed:
        return {"name": listed.name, "is_listed": True, "needs_account": False}
    return {"takes_passes": True, "members_only": not room.group.open_door}


def _is_seated(request: HttpRequest, room: Room, login: Login | None) -> bool:
    """Raises Refusal if they may not watch. A stranger has no seat to ask the room about."""
    if login is None:
        permissions.check_in_group(room, login=None)
        permissions.check_welcome(room, login=None, member=None)
        return False
    return watch(request, room, lambda replica, _: bool(replica.roster.player_of(login.user_id)))


def invitation(request: HttpRequest, room: Room) -> dict[str, object]:
    """What `rooms/invitation.html` needs besides the room."""
    return {
        "link": _link(request, room),
        "site": addresses.site_url(request).partition("://")[2],
        "only_this_machine": addresses.only_this_machine_can_reach(request),
    }


def _link(request: HttpRequest, room: Room) -> str:
    return addresses.site_url(request) + room.get_absolute_url()


@never_cache
@require_safe
@partial(in_room, refused="projector/refused.html")
def projector(request: HttpRequest, room: Room) -> HttpResponse:
    watch(request, room, lambda replica, login: None)
    # A game with no big screen of its own still gets the invitation.
    templates = [f"projector/{room.game}.html", "projector/screen.html"]
    return render(request, templates, {"room": room, **invitation(request, room)})


@dataclass(frozen=True)
class Offer:
    game: str
    variants: Mapping[str, Variant]
    # If so, the room has settings to carry over.
    played: bool

    @property
    def templates(self) -> list[str]:
        """A game that has more to choose than a variant brings its own."""
        return [f"{self.game}/next_game.html", "rooms/next_variants.html"]


def next_games(room: Room) -> list[Offer]:
    played = set(room.matches.values_list("game", flat=True).distinct())
    return [
        Offer(game.name, game.variants, game.name in played) for game in offered_games().values()
    ]

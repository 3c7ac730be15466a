"""A room's big screen: a page that only watches, so that a venue's computer needs no login."""

from functools import partial

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.rooms.models import Room

from .room_page import in_room, invitation
from .watching import watch


@never_cache
@require_safe
@partial(in_room, refused="projector/refused.html")
def projector(request: HttpRequest, room: Room) -> HttpResponse:
    watch(request, room, lambda replica, login: None)
    # A game with no big screen of its own still gets the invitation.
    templates = [f"projector/{room.game}.html", "projector/screen.html"]
    return render(request, templates, {"room": room, **invitation(request, room)})

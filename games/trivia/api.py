"""What a trivia room offers its players besides its frames."""

from typing import Any

import msgspec
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from ninja import Router, Status
from ninja.responses import codes_4xx

from accounts.api import OPTIONAL_AUTH
from accounts.errors import Error
from accounts.logins import Login
from games.live.lookups import open_room_for, watch
from games.quizzes import clips, pictures
from games.quizzes.models import ClipFile
from games.rooms import permissions
from games.rooms.engine.replica import Replica
from games.rooms.models import Room

from .projections import has_shown, on_the_sheet
from .rules.state import State

PICTURE_SHARED_SECONDS = 5

router = Router(tags=["trivia"])


@router.get("/rooms/{code}/pictures/{id}", auth=OPTIONAL_AUTH, response={codes_4xx: Error})
def picture(request: HttpRequest, code: str, id: str) -> HttpResponseBase | Status[Any]:
    """The picture of a question that this round has already opened."""
    room = open_room_for(request, code)
    if _has_shown(request, room, id):
        response = pictures.response(id)
        if not (room.group_id or permissions.lacks_account(room, login=None)):
            # Anyone with the code may see it now, so one answer serves the whole room's phones.
            response["Cache-Control"] = f"max-age=3600, s-maxage={PICTURE_SHARED_SECONDS}"
        return response
    return Status(404, {"code": "not_found", "message": _("This room shows no such picture.")})


@router.get("/rooms/{code}/clips/{id}", auth=OPTIONAL_AUTH, response={codes_4xx: Error})
def clip(request: HttpRequest, code: str, id: str) -> HttpResponseBase:
    """The sound or video of a question that this round has already shown. It honours `Range`."""
    if not _has_shown(request, open_room_for(request, code), id):
        raise Http404
    return clips.response(request, get_object_or_404(ClipFile, pk=id))


def _has_shown(request: HttpRequest, room: Room, id: str) -> bool:
    def is_shown(replica: Replica, login: Login | None) -> bool:
        return isinstance(replica.state, State) and has_shown(replica.state, id)

    return watch(request, room, is_shown)


@router.get("/rooms/{code}/sheet", auth=OPTIONAL_AUTH, response={codes_4xx: Error})
def sheet(request: HttpRequest, code: str) -> HttpResponse:
    """While answer sheets are open, the round's questions so far, each as `game.question` was."""

    def encoded(replica: Replica, login: Login | None) -> bytes:
        asked = on_the_sheet(replica.state) if isinstance(replica.state, State) else []
        return msgspec.json.encode({"questions": asked})

    body = watch(request, open_room_for(request, code), encoded)
    return HttpResponse(body, "application/json", headers={"Cache-Control": "no-store"})

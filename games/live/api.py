"""Rooms over HTTP."""

from typing import Annotated, Any, Literal

import msgspec
from django.http import HttpRequest, HttpResponse, JsonResponse
from ninja import Field, Query, Router, Schema, Status
from ninja.responses import codes_4xx
from pydantic import StrictBool, StrictInt

from accounts.api import AUTH, OPTIONAL_AUTH, caller
from accounts.errors import Error
from accounts.logins import Login
from accounts.rate_limits import address_of
from games.contract import Refusal
from games.rooms import permissions
from games.rooms.actions.controls import game_named
from games.rooms.commands import MAX_TEAMS, MIN_TEAMS, SetUpTeams
from games.rooms.engine.replica import Replica
from games.rooms.opening import open_room, quick_match
from games.rooms.refusals import explain

from .errors import refusing
from .forms import variants
from .lookups import make_familiar, open_room_for, watch
from .schemas import json_reply
from .sockets.frames import StateFrames

MAX_PAGE = 200

router = Router(tags=["rooms"])


class NewTeams(Schema):
    mode: Literal["off", "pick", "dealt", "tables"]
    count: Annotated[StrictInt, Field(ge=MIN_TEAMS, le=MAX_TEAMS)] | None = None
    names: tuple[str, ...] = Field((), max_length=MAX_TEAMS)


class NewRoom(Schema):
    game: str
    settings: dict[str, Any] = Field({}, description="Any of the game's settings; see RoomView.")
    public: StrictBool = False
    accounts_only: StrictBool = False
    teams: NewTeams | None = None
    group: StrictInt | None = Field(None, description="One that the caller leads.")


class Seek(Schema):
    game: str


class OpenedRoom(Schema):
    code: str


class Page(Schema):
    offset: int = Field(0, ge=0)
    limit: int = Field(50, ge=1, le=MAX_PAGE)
    search: str = Field("", max_length=100)
    team: int | None = None


@router.post("/rooms", auth=AUTH, response={201: OpenedRoom, codes_4xx: Error})
def create_room(request: HttpRequest, body: NewRoom) -> Status[OpenedRoom]:
    """Open a room. The caller is its host, and plays only after `join`."""
    host = caller(request)
    room = open_room(
        host,
        game_named(body.game),
        body.settings,
        public=body.public,
        accounts_only=body.accounts_only,
        in_teams=SetUpTeams(**body.teams.dict()) if body.teams else None,
        group=body.group,
    )
    make_familiar(room, address_of(request))
    return Status(201, OpenedRoom(code=room.code))


@router.post("/quick-match", auth=AUTH, response={200: OpenedRoom, codes_4xx: Error})
def seek_opponent(request: HttpRequest, body: Seek) -> OpenedRoom:
    """Take a seat opposite whoever is waiting, or wait in a new room."""
    login = caller(request)
    for slug, (game, variant) in variants().items():
        if game.name == body.game and variant.quick_match:
            return OpenedRoom(code=quick_match(login, slug, game, variant.settings).code)
    raise Refusal("invalid", "no_quick_match")


@router.get(
    "/rooms/{code}",
    auth=OPTIONAL_AUTH,
    response={codes_4xx: Error},
    openapi_extra=json_reply("StateFrame"),
)
def room_state(request: HttpRequest, code: str) -> HttpResponse:
    """The `state` frame that the caller's socket would get."""
    room = open_room_for(request, code)
    return _json(watch(request, room, lambda replica, login: StateFrames(replica).frame_for(login)))


@router.get(
    "/rooms/{code}/board",
    auth=OPTIONAL_AUTH,
    response={codes_4xx: Error},
    openapi_extra=json_reply("BoardPage"),
)
def room_board(request: HttpRequest, code: str, page: Query[Page]) -> HttpResponse:
    """A page of the whole board, of which frames may hold only the top."""

    def rows(replica: Replica, login: Login | None) -> bytes:
        is_open = replica.game.permissions(replica.state).open_board
        if not is_open and not permissions.role_of(replica, login).in_control:
            raise Refusal("forbidden", "scores_hidden")
        wanted = page.search.strip().casefold()
        board = [row for row in replica.views.board() if wanted in row.name.casefold()]
        if page.team is not None:
            board = [row for row in board if replica.roster.by_id[row.player].team_id == page.team]
        shown = board[page.offset : page.offset + page.limit]
        return msgspec.json.encode({"count": len(board), "board": shown})

    return _json(watch(request, open_room_for(request, code), rows))


def refusal_response(request: HttpRequest, refusal: Any) -> HttpResponse:
    return refusing(JsonResponse({"code": refusal.code, "message": explain(refusal)}), refusal)


def _json(encoded: str | bytes) -> HttpResponse:
    return HttpResponse(
        encoded, content_type="application/json", headers={"Cache-Control": "no-store"}
    )

"""What the server sends. Each frame is JSON text."""

from typing import Any

import msgspec
from django.utils import translation
from msgspec import Raw, Struct

from accounts.logins import Login
from games.contract import Player, Refusal, TimedYou, You
from games.rooms import clock
from games.rooms.replica import Replica
from games.rooms.wording import explain


class TeamView(Struct):
    team: int
    name: str
    position: int
    players: int


class RoomView(Struct, kw_only=True):
    code: str
    game: str
    settings: Any
    players: int
    locked: bool
    paused: bool
    broken: bool
    underway: bool
    public: bool
    accounts_only: bool
    # A quick match that is still waiting for its second player.
    seeking: bool
    host: str | None
    # The name of the player who runs the room while the host is away.
    deputy: str | None
    # The controls that any player may use just now.
    player_controls: tuple[str, ...]
    # "pick", "dealt" or "tables". Null, and no `teams`, in a game that is not played in teams.
    teaming: str | None
    teams: list[TeamView]


class Kicked(Struct):
    player: Player
    name: str


class SeatClaim(Struct):
    player: Player
    seat: str


class Desk(Struct):
    """What awaits a decision by whoever runs the room."""

    kicked: list[Kicked]
    claims: list[SeatClaim]


class StateFrame(Struct, tag="state", kw_only=True):
    version: int
    now: int
    # A RoomView and the game's View, encoded once for all screens.
    room: Raw
    game: Raw
    you: You | None
    team: int | None
    can_control: bool
    desk: Desk | None
    # The name on the seat that this watcher has asked for.
    claiming: str | None


class Ack(Struct, tag="ack"):
    id: str | None
    version: int
    you: You | None
    # Whose `you` it is: an ack can come before the first state of a room's next game.
    game: str | None = None


class Error(Struct, tag="error"):
    id: str | None
    code: str
    message: str


class Ping(Struct, tag="ping", omit_defaults=True):
    now: int
    # The server's clock has just been moved, so what earlier frames said of it no longer holds.
    stepped: bool = False


def ack(id: str | None, replica: Replica, login: Login | None) -> str:
    return encode(Ack(id, replica.version, you_of(replica, login), replica.room.game))


def error(id: str | None, refusal: Refusal, language: str) -> str:
    with translation.override(language):
        return encode(Error(id, refusal.code, explain(refusal)))


def ping(*, stepped: bool = False) -> str:
    return encode(Ping(clock.wall_ms(), stepped))


def encode(frame: Struct) -> str:
    return msgspec.json.encode(frame).decode()


def you_of(replica: Replica, login: Login | None) -> You | None:
    member = replica.roster.player_of(login.user_id if login else None)
    you = replica.views.private(member.pk) if member else None
    if isinstance(you, TimedYou):
        you.deadline = replica.wall_time(you.deadline)
    return you

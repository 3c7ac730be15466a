"""What the server sends, and the building of a room's state frames. Each is JSON text."""

from typing import Any

import msgspec
from django.utils import translation
from msgspec import Raw, Struct
from msgspec.structs import replace

from accounts.logins import Login
from games.contract import Player, Refusal, Role, TeamedView, TimedYou, You
from games.rooms import permissions
from games.rooms.engine import clock
from games.rooms.engine.replica import Replica
from games.rooms.refusals import explain

# Above this many players, their phones are not told about every team.
CROWD = 50


class TeamView(Struct):
    team: int
    name: str
    position: int
    players: int


class Look(Struct):
    theme: str
    # Each of these is empty unless the host has chosen one. The last two are pictures' ids.
    colour: str
    logo: str
    background: str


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
    look: Look
    reactions: tuple[str, ...]


class Named(Struct):
    player: Player
    name: str


class SeatClaim(Struct):
    player: Player
    seat: str


class Desk(Struct):
    """What awaits a decision by whoever runs the room."""

    kicked: list[Named]
    claims: list[SeatClaim]
    cohosts: list[Named]
    # What the viewer is to the room: "host", "staff", "cohost" or "deputy".
    role: str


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
    if member is None:
        return None
    you = replica.views.private(member.pk)
    you.avatar = member.avatar
    if isinstance(you, TimedYou):
        you.deadline = replica.wall_time(you.deadline)
    return you


class StateFrames:
    """One version of a room, with what all its screens share encoded once."""

    def __init__(self, replica: Replica) -> None:
        self._replica = replica
        self._deputy = permissions.deputy(replica)
        self._game = replica.views.public().on_the_wall(replica.wall_time)
        self._room = self._room_view()
        self._whole = _raw(self._room), _raw(self._game)
        self._by_team: dict[frozenset[int | None], tuple[Raw, Raw]] = {}
        self._is_crowd_in_teams = replica.room.players > CROWD and bool(self._room.teams)

    def frame_for(self, login: Login | None) -> str:
        replica = self._replica
        member = replica.roster.by_user.get(login.user_id) if login else None
        role = permissions.role_given(replica, login, self._deputy)
        claimed = replica.roster.by_id.get(member.claims_id or 0) if member else None
        team = member.team_id if member and member.playing and replica.teaming else None
        you, (room, game) = you_of(replica, login), self._whole
        if self._is_crowd_in_teams and you and not role.in_control:
            own = frozenset((team, you.team))
            room, game = self._by_team.get(own) or self._encode_for(own)
        return encode(
            StateFrame(
                version=replica.version,
                now=clock.wall_ms(),
                room=room,
                game=game,
                you=you,
                team=team,
                can_control=role.in_control,
                desk=self._desk(role) if role.in_control else None,
                claiming=claimed.name if claimed else None,
            )
        )

    def _encode_for(self, own: frozenset[int | None]) -> tuple[Raw, Raw]:
        room, game = self._room, self._game
        assert isinstance(game, TeamedView)
        shown = game.leading_teams() | own
        game = replace(game, teams=[row for row in game.teams if row.team in shown])
        if room.underway:
            room = replace(room, teams=[each for each in room.teams if each.team in shown])
        self._by_team[own] = _raw(room), _raw(game)
        return self._by_team[own]

    def _room_view(self) -> RoomView:
        replica, room = self._replica, self._replica.room
        host = replica.roster.by_user.get(room.host_id or 0)
        return RoomView(
            code=room.code,
            game=room.game,
            settings=replica.state.settings,
            players=room.players,
            locked=room.locked,
            paused=room.paused,
            broken=replica.broken,
            underway=room.underway,
            public=room.public,
            accounts_only=room.accounts_only,
            seeking=bool(room.seeking),
            host=host.name if host else None,
            deputy=self._deputy.name if self._deputy else None,
            player_controls=replica.game.permissions(replica.state).player_controls,
            teaming=replica.teaming or None,
            teams=self._teams() if replica.teaming else [],
            look=Look(room.theme, room.colour, room.logo, room.background),
            reactions=room.emoji,
        )

    def _teams(self) -> list[TeamView]:
        roster = self._replica.roster
        return [
            TeamView(pk, team.name, team.position, roster.team_sizes[pk])
            for pk, team in roster.teams.items()
        ]

    def _desk(self, role: Role) -> Desk:
        roster = self._replica.roster
        return Desk(
            kicked=[Named(member.pk, member.name) for member in roster.kicked.values()],
            claims=[
                SeatClaim(member.pk, roster.by_id[member.claims_id or 0].name)
                for member in roster.claimants.values()
            ],
            cohosts=[Named(member.pk, member.name) for member in roster.cohosts.values()],
            role=role.value,
        )


def _raw(view: Struct) -> Raw:
    return Raw(msgspec.json.encode(view))

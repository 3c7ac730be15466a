"""Draws a room's state frames."""

import msgspec
from msgspec import Raw, Struct
from msgspec.structs import replace

from accounts.logins import Login
from games.contract import TeamedView
from games.rooms import access, clock
from games.rooms.replica import Replica

from .frames import Desk, Kicked, RoomView, SeatClaim, StateFrame, TeamView, encode, you_of

# Above this many players, their phones are not told about every team.
CROWD = 50


class Scene:
    """One version of a room, with what all its screens share encoded once."""

    def __init__(self, replica: Replica) -> None:
        self._replica = replica
        self._deputy = access.deputy(replica)
        view = replica.views.public()
        self._game = replace(view, deadline=replica.wall_time(view.deadline))
        self._room = self._room_view()
        self._whole = _raw(self._room), _raw(self._game)
        self._by_team: dict[frozenset[int | None], tuple[Raw, Raw]] = {}
        self._is_crowd_in_teams = replica.room.players > CROWD and bool(self._room.teams)

    def frame_for(self, login: Login | None) -> str:
        replica = self._replica
        member = replica.roster.by_user.get(login.user_id) if login else None
        in_control = access.owns(replica.room, login) or bool(member and member is self._deputy)
        claimed = replica.roster.by_id.get(member.claims_id or 0) if member else None
        team = member.team_id if member and member.playing and replica.teaming else None
        you, (room, game) = you_of(replica, login), self._whole
        if self._is_crowd_in_teams and you and not in_control:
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
                can_control=in_control,
                desk=self._desk() if in_control else None,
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
        )

    def _teams(self) -> list[TeamView]:
        roster = self._replica.roster
        return [
            TeamView(pk, team.name, team.position, roster.team_sizes[pk])
            for pk, team in roster.teams.items()
        ]

    def _desk(self) -> Desk:
        roster = self._replica.roster
        return Desk(
            kicked=[Kicked(member.pk, member.name) for member in roster.kicked.values()],
            claims=[
                SeatClaim(member.pk, roster.by_id[member.claims_id or 0].name)
                for member in roster.claimants.values()
            ],
        )


def _raw(view: Struct) -> Raw:
    return Raw(msgspec.json.encode(view))

"""Who may do what in a room."""

from django.conf import settings

from accounts.logins import Login
from games.contract import Control, Refusal

from .commands import Close, NextGame
from .models import Member, Room
from .replica import Replica


def check_open(room: Room) -> None:
    if room.closed_at and room.seeking:
        raise Refusal("room_closed", "search_stopped", seeking=room.seeking)
    if room.closed_at:
        raise Refusal("room_closed")


def check_may_watch(replica: Replica, login: Login | None) -> None:
    check_open(replica.room)
    member = replica.roster.by_user.get(login.user_id) if login else None
    _check_welcome(replica.room, login, member)


def check_may_look_back(room: Room, login: Login | None) -> None:
    """At its finished games. From rows, since a closed room has no replica."""
    member = room.members.filter(user_id=login.user_id).first() if login else None
    _check_welcome(room, login, member)


def _check_welcome(room: Room, login: Login | None, member: Member | None) -> None:
    if login is None and room.accounts_only:
        raise Refusal("login_required")
    check_not_kicked(member)


def check_not_kicked(member: Member | None) -> None:
    if member and member.kicked:
        reason = "kicked_by_staff" if member.kicked_by_staff else "kicked_by_host"
        raise Refusal("kicked", reason, note=member.kick_reason)


def needs_account(room: Room) -> bool:
    return room.accounts_only or not settings.GUESTS


def owns(room: Room, login: Login | None) -> bool:
    return login is not None and (login.staff or login.user_id == room.host_id)


def deputy(replica: Replica) -> Member | None:
    """The player who has been here longest, while the host has been away for a while."""
    host = replica.roster.by_user.get(replica.room.host_id or 0)
    if not host or host.attendance != Member.Attendance.LONG_AWAY:
        return None
    if not replica.game.permissions(replica.state).deputy:
        return None
    people = (member for member in replica.roster.playing_by_name.values() if not member.computer)
    present = (member for member in people if member.here)
    return min(present, key=lambda member: (member.here_since_ms, member.pk), default=None)


def in_control(replica: Replica, login: Login) -> bool:
    if owns(replica.room, login):
        return True
    stand_in = deputy(replica)
    return stand_in is not None and stand_in.user_id == login.user_id


def check_may_control(replica: Replica, login: Login, command: Control) -> None:
    if isinstance(command, Close | NextGame):
        allowed = owns(replica.room, login)
    else:
        allowed = in_control(replica, login) or _open_to_player(replica, login, command)
    if not allowed:
        raise Refusal("forbidden", "host_only")


def _open_to_player(replica: Replica, login: Login, command: Control) -> bool:
    controls = replica.game.permissions(replica.state).player_controls
    seated = replica.roster.player_of(login.user_id) is not None
    return seated and command.__struct_config__.tag in controls

"""Who may do what in a room."""

from django.conf import settings
from django.db.models import Exists, OuterRef, Q

from accounts import policy
from accounts.logins import Login
from games.contract import Command, Control, Refusal, Role
from games.groups.models import Group, GroupQuerySet, Membership

from .commands import Appoint, Close, Dress, NextGame
from .engine.replica import Replica
from .models import Member, Room, public_play
from .offers import offered_games

# Admin shows its list of rooms, which links to their reports, to staff with either.
VIEW_ANY_ROOM = ("rooms.view_room", "rooms.change_room")


def check_open(room: Room) -> None:
    if room.closed_at and room.seeking:
        raise Refusal("room_closed", "search_stopped", seeking=room.seeking)
    if room.closed_at:
        raise Refusal("room_closed")
    if room.game not in offered_games():
        raise Refusal("room_closed", "game_is_off")


def check_may_host(login: Login | None) -> None:
    if policy.may_host(login):
        return
    if login and login.by_pass:
        raise Refusal("forbidden", "only_a_pass")
    raise Refusal("forbidden", "not_approved" if login and not login.guest else "account_to_host")


def check_in_group(room: Room, login: Login | None) -> None:
    """A group's room shows its members' own names, so its code is not enough to watch it."""
    if room.group_id is None or owns(room, login) or (login and login.may(*VIEW_ANY_ROOM)):
        return
    welcome = Q(open_door=True, archived=False)
    if login:
        cohost = room.members.filter(user=login.user_id, cohost=True)
        listed = Membership.objects.filter(group=room.group_id, user=login.user_id)
        welcome |= Q(leaders=login.user_id) | Q(Exists(listed)) | Q(Exists(cohost))
    if not Group.objects.filter(welcome, pk=room.group_id).exists():
        raise Refusal("forbidden" if login else "login_required", "members_only")


def check_may_watch(replica: Replica, login: Login | None) -> None:
    check_open(replica.room)
    member = replica.roster.by_user.get(login.user_id) if login else None
    check_welcome(replica.room, login, member)


def check_welcome(room: Room, login: Login | None, member: Member | None) -> None:
    if lacks_account(room, login):
        raise Refusal("login_required")
    check_not_kicked(member)


def lacks_account(room: Room, login: Login | None) -> bool:
    """For a room or a site that is for accounts only. A guest who hosts one can still run it."""
    is_unwelcome = room.accounts_only and (login is None or login.guest)
    return (is_unwelcome or policy.shuts_out(login)) and not hosts(room, login)


def may_look_back(login: Login | None) -> Q:
    """Which finished games a viewer may open, of any model that has their `room` and `turn`.

    A private one is for those who were in the room by then. Its code is not enough, nor is joining
    afterwards: the code has been on a wall, and never changes.
    """
    public = public_play("room__") if policy.may_see_others(login) else Q(pk__in=[])
    if login is None:
        return public
    if login.may(*VIEW_ANY_ROOM):
        return Q(room__isnull=False)
    own = Member.objects.filter(room=OuterRef("room"), user=login.user_id)
    was_there = own.filter(first_turn__lte=OuterRef("turn")).exclude(status=Member.Status.KICKED)
    return public | Q(room__host=login.user_id) | Q(Exists(was_there))


def check_not_kicked(member: Member | None) -> None:
    if member and member.kicked:
        reason = "kicked_by_staff" if member.kicked_by_staff else "kicked_by_host"
        raise Refusal("kicked", reason, note=member.kick_reason)


def needs_account(room: Room) -> bool:
    return room.accounts_only or not settings.GUESTS


def hosts(room: Room, login: Login | None) -> bool:
    return login is not None and login.user_id == room.host_id


def owns(room: Room, login: Login | None, permission: str = Control.staff_permission) -> bool:
    return hosts(room, login) or (login is not None and login.may(permission))


def may_report(room: Room, login: Login | None) -> bool:
    if login is None:
        return False
    led = _groups_of(room).led_by(login.user_id)
    return hosts(room, login) or login.may(*VIEW_ANY_ROOM) or led.exists()


def check_may_delete(room: Room, login: Login) -> None:
    if login.may("rooms.delete_room"):
        return
    if not hosts(room, login):
        raise Refusal("forbidden", "host_only")
    if _groups_of(room).exclude(leaders=login.user_id).exists():
        raise Refusal("forbidden", "marks_of_a_group")
    # Or a host could keep only the games that they had won.
    if room.rounds.filter(ranked=True, participants__user=login.user_id).exists():
        raise Refusal("forbidden", "ranked_host")


def _groups_of(room: Room) -> GroupQuerySet:
    return Group.objects.filter(Q(pk=room.group_id or 0) | Q(pk__in=room.rounds.values("group")))


def deputy(replica: Replica) -> Member | None:
    """The player who has been here longest, while the host has been away for a while."""
    host = replica.roster.by_user.get(replica.room.host_id or 0)
    if not host or host.attendance != Member.Attendance.LONG_AWAY:
        return None
    if not replica.game.permissions(replica.state).deputy:
        return None
    people = (member for member in replica.roster.playing_by_name.values() if member.user_id)
    present = (member for member in people if member.here)
    return min(present, key=lambda member: (member.here_since_ms, member.pk), default=None)


def role_of(replica: Replica, login: Login | None) -> Role:
    return role_given(replica, login, deputy(replica))


def role_given(replica: Replica, login: Login | None, stand_in: Member | None) -> Role:
    """As `role_of`, for a caller that asks about a whole room and has found its deputy once."""
    if owns(replica.room, login):
        return Role.HOST if hosts(replica.room, login) else Role.STAFF
    member = replica.roster.by_user.get(login.user_id) if login else None
    if member is None or not member.playing:
        return Role.COHOST if member and member.cohost else Role.WATCHER
    return Role.DEPUTY if member is stand_in else Role.PLAYER


def check_may_control(replica: Replica, login: Login, command: Control) -> None:
    if owns(replica.room, login, command.staff_permission):
        return
    stand_in, member = deputy(replica), replica.roster.by_user.get(login.user_id)
    helps = member and (member.cohost or member is stand_in)
    is_for_the_host = isinstance(command, Close | NextGame | Appoint | Dress)
    if is_for_the_host or not (helps or open_to_player(replica, login, command)):
        raise Refusal("forbidden", "permission_needed" if login.permissions else "host_only")


def acts_as_staff(room: Room | None, login: Login, command: Command) -> bool:
    """Whether it is a control that their permissions allow, in a room that is not their own."""
    permitted = isinstance(command, Control) and login.may(command.staff_permission)
    return permitted and not (room and hosts(room, login))


def open_to_player(replica: Replica, login: Login, command: Control) -> bool:
    controls = replica.game.permissions(replica.state).player_controls
    seated = replica.roster.player_of(login.user_id) is not None
    return seated and command.__struct_config__.tag in controls

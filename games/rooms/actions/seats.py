"""Joining, leaving, and taking back a seat."""

from collections.abc import Callable, Sequence
from typing import Any

from django.conf import settings
from django.core.exceptions import ValidationError

from accounts.logins import Login
from accounts.models import User
from accounts.names import check_not_impersonating, fold
from games.contract import HandedOver, Joined, Left, Refusal
from games.groups.models import Group, Membership

from .. import permissions
from ..commands import AddTable, Claim, HandOver, Join
from ..engine.batch import Batch
from ..models import Member
from ..refusals import cleaned_name, refusal_for
from . import presence, teams

# Other apps' say in a player's name. Each returns the name to use, or raises Refusal.
NAME_POLICIES: list[Callable[[Batch, Login, str], str]] = []


def join(batch: Batch, login: Login, command: Join) -> None:
    member = batch.roster.by_user.get(login.user_id)
    _check_not_a_cohost(member)
    listed = None
    if member is None or not member.playing:
        if group_id := batch.room.group_id:
            listed = Membership.objects.filter(group=group_id, user=login.user_id).first()
        name = _admit(batch, login, login.name if command.name is None else command.name, listed)
        team = teams.for_newcomer(batch, member)
        member = enrol(batch, login, name, status=Member.Status.PLAYING, claims=None, team_id=team)
        if len(batch.roster.playing_by_name) > 1:
            batch.update_room(seeking="")
    introduce(batch, [member], listed.extra_time if listed else 1)


def _admit(batch: Batch, login: Login, wanted: str, listed: Membership | None) -> str:
    """The name under which they play. In a group's room, that is the one on its list."""
    if listed:
        if batch.roster.namesake_of(listed.name):
            raise Refusal("name_taken", name=listed.name)
        _check_has_room(batch, login)
        return listed.name
    _check_account(batch, login)
    # The name is checked first, so that someone locked out learns that they can claim it.
    name = _free_name(batch, login, wanted)
    _check_has_room(batch, login)
    if (group_id := batch.room.group_id) and not permissions.hosts(batch.room, login):
        _add_to_group(Group.objects.select_for_update(no_key=True).get(pk=group_id), login, name)
    return name


def _add_to_group(group: Group, login: Login, name: str) -> None:
    if login.by_pass or group.archived or not group.open_door or group.is_full:
        raise Refusal("forbidden", "members_only")
    if namesake := group.namesake_of(name):
        raise Refusal("name_taken", "listed_name", name=namesake.name)
    group.memberships.create(user_id=login.user_id, name=name)


def add_table(batch: Batch, command: AddTable) -> None:
    if not batch.replica.game.has_teams:
        raise Refusal("invalid", "game_without_teams")
    if batch.roster.teams:
        raise Refusal("invalid", "paper_in_teams")
    name = cleaned_name(command.name)
    if batch.roster.namesake_of(name):
        raise Refusal("name_taken", name=name)
    _check_not_full(batch)
    table = batch.add_member(
        name=name,
        folded_name=fold(name),
        guest=False,
        here_since_ms=batch.now,
        status=Member.Status.PLAYING,
    )
    introduce(batch, [table])


def restore(batch: Batch, member: Member) -> None:
    """Seat someone as they were, if they can still log in and their name and a place are free."""
    playing = batch.roster.playing_by_name
    if not User.objects.filter(memberships=member, is_active=True, merged_into=None).exists():
        return
    if not batch.roster.namesake_of(member.name) and len(playing) < settings.MAX_PLAYERS:
        team = teams.for_newcomer(batch, member)
        batch.update([member], status=Member.Status.PLAYING, team_id=team)
        introduce(batch, [member])


def introduce(batch: Batch, players: Sequence[Member], extra_time: float = 1) -> None:
    joined = (Joined(each.pk, each.computer, each.on_paper, extra_time) for each in players)
    teamed = teams.notices(batch, (member for member in players if member.team_id))
    batch.tell(*joined, *teamed, *presence.absences(players))


def leave(batch: Batch, login: Login) -> None:
    if member := batch.roster.by_user.get(login.user_id):
        unseat(batch, member, status=Member.Status.WATCHING)


def unseat(batch: Batch, member: Member, *, kicked: bool = False, **fields: Any) -> None:
    was_playing = member.playing
    batch.update([member], claims=None, **fields)
    # A kick is news to the game even after leaving: the name may still be on the podium.
    if was_playing or kicked:
        batch.tell(Left(member.pk, kicked))


def enrol(batch: Batch, login: Login, name: str, **fields: Any) -> Member:
    """Give the user their one member row in this room, or bring it up to date."""
    fields |= {"name": name, "folded_name": fold(name), "guest": login.guest}
    if member := batch.roster.by_user.get(login.user_id):
        batch.update([member], **fields, **presence.on_entering(batch, login.user_id))
        return member
    return batch.add_member(
        user_id=login.user_id, **fields, **presence.on_entering(batch, login.user_id)
    )


def claim(batch: Batch, login: Login, command: Claim) -> None:
    _check_account(batch, login)
    if batch.roster.player_of(login.user_id):
        raise Refusal("invalid", "already_playing")
    _check_not_a_cohost(batch.roster.by_user.get(login.user_id))
    seat = batch.roster.namesake_of(cleaned_name(command.name))
    if seat is None or not _claimable(batch, seat):
        raise Refusal("invalid", "seat_not_free")
    enrol(batch, login, login.name, status=Member.Status.WATCHING, claims=seat)


def hand_over(batch: Batch, command: HandOver) -> None:
    claimant = batch.roster.claimants.get(command.player)
    if claimant is None:
        raise Refusal("invalid", "no_such_claim")
    if not command.granted:
        batch.update([claimant], claims=None)
        return
    seat = batch.roster.by_id[claimant.claims_id or 0]
    if not _claimable(batch, seat):
        raise Refusal("invalid", "seat_not_free")
    if not batch.replica.game.permissions(batch.replica.state).handing_over:
        raise Refusal("wrong_phase", "hand_over_later")
    assert claimant.user_id is not None
    give_seat(batch, seat, claimant.user_id, guest=claimant.guest)
    batch.tell(HandedOver(seat.pk))


def give_seat(batch: Batch, seat: Member, user_id: int, *, guest: bool) -> None:
    """The player id stays, and with it the score; only the person behind it changes."""
    if own_row := batch.roster.by_user.get(user_id):
        batch.update([own_row], user_id=None, claims=None, cohost=False)
    rivals = [other for other in batch.roster.claimants.values() if other.claims_id == seat.pk]
    batch.update(rivals, claims=None)
    batch.update([seat], user_id=user_id, guest=guest)
    presence.review(batch, [user_id])


def _claimable(batch: Batch, seat: Member) -> bool:
    # In a group, a pass brings back its own seat on any phone.
    if batch.room.group_id or not batch.replica.game.permissions(batch.replica.state).seat_claims:
        return False
    # Not the host's own: a deputy could give it to anyone.
    host_can_decide = batch.room.host_id not in (None, seat.user_id)
    return host_can_decide and seat.playing and seat.guest and not seat.here


def _check_not_a_cohost(member: Member | None) -> None:
    if member and member.cohost:
        raise Refusal("forbidden", "cohosts_do_not_play")


def _check_account(batch: Batch, login: Login) -> None:
    if login.by_pass and batch.room.is_public_play:
        raise Refusal("forbidden", "only_a_pass")
    if login.guest and permissions.needs_account(batch.room):
        raise Refusal("forbidden", "account_required")


def _check_has_room(batch: Batch, login: Login) -> None:
    if batch.room.locked and not permissions.owns(batch.room, login):
        raise Refusal("locked")
    _check_not_full(batch)


def _check_not_full(batch: Batch) -> None:
    if len(batch.roster.playing_by_name) >= settings.MAX_PLAYERS:
        raise Refusal("room_full", limit=settings.MAX_PLAYERS)


def _free_name(batch: Batch, login: Login, wanted: str) -> str:
    name = cleaned_name(wanted)
    for policy in NAME_POLICIES:
        name = policy(batch, login, name)
    if holder := batch.roster.namesake_of(name):
        reason = "name_taken_by_absentee" if _claimable(batch, holder) else "name_taken"
        raise Refusal("name_taken", reason, name=holder.name)
    try:
        check_not_impersonating(name, login.user_id)
    except ValidationError as error:
        raise refusal_for(error, "name_taken") from error
    return name

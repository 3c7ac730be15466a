"""What a ban, a registration, a guest's login or a deletion means for the user's rooms.

The change itself only leaves a mark. A transaction locks one room at most, so the worker visits
the rooms afterwards, one by one.
"""

from typing import Any

from django.db.models import F, Q, QuerySet

from accounts.models import User
from accounts.names import fold
from accounts.personal_data import DELETED_NAME, forget_in_history

from ..commands import AccountChanged, Relisted
from ..engine.batch import Batch
from ..models import AccountChange, Member, Room, RoomQuerySet
from ..models.room import LOOK
from . import controls, seats

NAMELESS: dict[str, Any] = {"name": DELETED_NAME, "folded_name": fold(DELETED_NAME)}


def mark(user: User, **kwargs: Any) -> None:
    AccountChange.objects.create(user=user)


def forget_in_admin(user: User, **kwargs: Any) -> None:
    """Admin's history keeps the name of each player that staff acted on."""
    forget_in_history(user.memberships.all())


def has_rooms(user: User, **kwargs: Any) -> bool:
    """A seat in an open room, or any room as its host: a closed one may have a report."""
    return Room.objects.open().of(user.pk).exists() or user.hosted_rooms.exists()


def rooms_touched_by(change: AccountChange) -> RoomQuerySet:
    """A host who does not play is no member."""
    seats_held = Member.objects.filter(user=change.user_id)
    return Room.objects.filter(Q(host=change.user_id) | Q(pk__in=seats_held.values("room")))


def conclude(change: AccountChange) -> None:
    """Every open room has heard. The closed ones have no write path, and need none."""
    if change.user.deleted_at:
        anonymise(Member.objects.filter(user=change.user, room__closed_at__isnull=False))
    elif account_id := change.user.merged_into_id:
        change.user.hosted_rooms.filter(closed_at__isnull=False).update(host=account_id)
    change.delete()


def anonymise(members: QuerySet[Member]) -> None:
    """Only for members whom no screen shows."""
    forget_in_history(members)
    members.update(status=Member.Status.WATCHING, **NAMELESS)


def anonymise_former_seats(results: QuerySet[Any], **kwargs: Any) -> None:
    """A deleted user who was handed another seat has no other tie to the one that they had."""
    anonymise(Member.objects.filter(user=None, results__in=results))


def export_rooms(user: User, **kwargs: Any) -> dict[str, Any]:
    joined = user.memberships.order_by("pk")
    about = {"game": F("room__game"), "team_name": F("team__name")}
    return {
        "rooms_joined": list(
            joined.values("room", "name", "status", "cohost", "chosen_avatar", **about)
        ),
        "rooms_hosted": list(
            user.hosted_rooms.order_by("pk").values("code", "game", "created_at", *LOOK)
        ),
    }


def apply(batch: Batch, command: AccountChanged) -> None:
    user = User.objects.get(pk=command.user_id)
    if member := batch.roster.by_user.get(user.pk):
        _apply_to_member(batch, member, user)
    if batch.room.host_id == user.pk and user.deleted_at:
        controls.close(batch)
    elif batch.room.host_id == user.pk and user.merged_into_id:
        batch.update_room(host_id=user.merged_into_id)


def follow_register(batch: Batch, command: Relisted) -> None:
    """A result finds its member through its seat's user, so the seat must go with the line."""
    member = batch.roster.by_user.get(command.user_id)
    if member and command.successor_id:
        _merge(batch, member, User.objects.get(pk=command.successor_id))
    elif member:
        _forget(batch, member)


def _apply_to_member(batch: Batch, member: Member, user: User) -> None:
    if user.deleted_at:
        _forget(batch, member)
    elif user.merged_into:
        _merge(batch, member, user.merged_into)
    elif not user.is_active and not member.kicked:
        seats.unseat(batch, member, kicked=True, status=Member.Status.WATCHING)
    elif member.guest != user.is_guest:
        batch.update([member], guest=user.is_guest)


def _forget(batch: Batch, member: Member) -> None:
    seats.unseat(batch, member, status=Member.Status.WATCHING, cohost=False, **NAMELESS)


def _merge(batch: Batch, guest: Member, account: User) -> None:
    own = batch.roster.by_user.get(account.pk)
    if own is None or (guest.playing and own.status == Member.Status.WATCHING):
        seats.give_seat(batch, guest, account.pk, guest=account.is_guest)
    elif guest.kicked and not own.playing and batch.room.host_id not in (account.pk, guest.user_id):
        kick = ("status", "kicked_by_staff", "kick_reason", "kicked_until")
        batch.update([own], claims=None, **{field: getattr(guest, field) for field in kick})
    elif guest.playing:
        seats.unseat(batch, guest, status=Member.Status.WATCHING)

"""A co-host runs the room beside its host. They can see answers, so they have no seat."""

import secrets

from django.utils.crypto import constant_time_compare

from accounts.logins import Login
from games.contract import Refusal

from .. import permissions
from ..commands import AcceptInvitation, Appoint
from ..engine.batch import Batch
from ..models import Member, Room
from . import seats


def appoint(batch: Batch, command: Appoint) -> None:
    member = batch.roster.by_id.get(command.player)
    if not member or member.kicked or member.user_id in (None, batch.room.host_id):
        raise Refusal("invalid", "no_such_player")
    if command.role == "cohost":
        seats.unseat(batch, member, status=Member.Status.WATCHING, cohost=True)
    elif member.cohost:
        dismiss(batch, member)
        seats.restore(batch, member)


def invitation_key(room: Room) -> str:
    Room.objects.filter(pk=room.pk, cohost_key="").update(cohost_key=secrets.token_urlsafe(16))
    room.refresh_from_db(fields=["cohost_key"])
    return room.cohost_key


def accept_invitation(batch: Batch, login: Login, command: AcceptInvitation) -> None:
    # The key is no part of the room's versions, so this process's copy may be behind.
    key = Room.objects.values_list("cohost_key", flat=True).get(pk=batch.room.pk)
    if not key or not constant_time_compare(command.key, key):
        raise Refusal("forbidden", "invitation_lapsed")
    if not permissions.hosts(batch.room, login):
        member = batch.roster.by_user.get(login.user_id)
        member = member or seats.enrol(batch, login, login.name, status=Member.Status.WATCHING)
        appoint(batch, Appoint(member.pk, "cohost"))


def dismiss(batch: Batch, member: Member) -> None:
    """The link goes too, or they could simply open it again."""
    if member.cohost:
        batch.update([member], cohost=False)
        Room.objects.filter(pk=batch.room.pk).update(cohost_key="")

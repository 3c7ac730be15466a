"""A user's groups, as their account comes and goes."""

from functools import partial
from typing import Any

from django.db import transaction
from django.db.models import F

from accounts.models import User
from games.groups.models import Group

from . import members


def has_groups(user: User, **kwargs: Any) -> bool:
    return user.group_memberships.exists()


def follow_guest(user: User, **kwargs: Any) -> None:
    """A guest who has logged in takes their places along, where the account has none."""
    if account_id := user.merged_into_id:
        taken = Group.objects.filter(memberships__user=account_id)
        user.group_memberships.exclude(group__in=taken).update(user=account_id)


def export(user: User, **kwargs: Any) -> dict[str, Any]:
    return {
        "groups_joined": user.group_memberships.values("name", "extra_time", of=F("group__name")),
        "groups_led": user.led_groups.values("name", "created_at", "archived"),
    }


def forget(user: User, **kwargs: Any) -> None:
    """A group goes with its last leader, since nobody else could ever open it."""
    user.group_memberships.all().delete()
    led = list(user.led_groups.all())
    user.led_groups.clear()
    for group in led:
        if not group.leaders.exists():
            # Its rooms are closed by their own queues, which must not wait for this transaction.
            transaction.on_commit(partial(members.delete_group, group))

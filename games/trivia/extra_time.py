"""Who needs extra time says something about them, so it is kept no longer than it is of use."""

from typing import Any

from django.db.models import F

from accounts.models import User
from games.contract import Player
from games.groups.models import Membership

from .models import ExtraTime
from .rules.state import Factor


def granted_in(room_id: int) -> dict[Player, Factor]:
    """What a group remembers of its members, unless the host has said otherwise in this room."""
    remembered = Membership.objects.filter(
        group__rooms=room_id, user__memberships__room=room_id, extra_time__gt=1
    )
    granted = ExtraTime.objects.filter(member__room=room_id).values_list("member", "factor")
    return dict(remembered.values_list("user__memberships", "extra_time")) | dict(granted)


def keep(player: Player, factor: Factor) -> None:
    if factor == 1:
        ExtraTime.objects.filter(member=player).delete()
    else:
        ExtraTime(member_id=player, factor=factor).save()


def export(user: User, **kwargs: Any) -> dict[str, Any]:
    own = ExtraTime.objects.filter(member__user=user).order_by("member")
    return {"extra_time": own.values("factor", room=F("member__room"))}


def forget(user: User, **kwargs: Any) -> None:
    ExtraTime.objects.filter(member__user=user).delete()


def forget_closed_rooms() -> None:
    ExtraTime.objects.filter(member__room__closed_at__isnull=False).delete()

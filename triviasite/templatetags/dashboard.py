from typing import Any

from django import template
from django.conf import settings

from accounts.models import User
from games.rooms.models import Room
from games.rooms.permissions import VIEW_ANY_ROOM
from games.worker.models import Worker

from ..monitoring import free_bytes, health_problem

ROOMS_SHOWN = 10

register = template.Library()


@register.inclusion_tag("admin/dashboard.html")
def dashboard(staff: User) -> dict[str, Any]:
    """The top of admin's first page."""
    rooms = Room.objects.open().select_related("host").order_by("-broken", "-players", "-pk")
    return {
        "sees_rooms": any(map(staff.has_perm, VIEW_ANY_ROOM)),
        "may_invite": settings.REGISTRATION == "invited"
        and staff.has_perm("accounts.add_invitation"),
        "may_dress": staff.has_perm("triviasite.change_profile"),
        "rooms": rooms[:ROOMS_SHOWN],
        "room_count": rooms.count,
        "problem": health_problem(),
        "has_worker": any(worker.alive for worker in Worker.objects.all()),
        "free_bytes": free_bytes(),
    }

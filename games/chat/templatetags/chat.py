from django import template
from django.conf import settings

from accounts.models import User
from games.rooms.models import Room

from .. import nicknames, online
from ..models import Chat, Report

register = template.Library()


@register.simple_tag
def has_lobby_chat() -> bool:
    return bool(settings.LOBBY_CHAT)


@register.simple_tag
def count_online() -> int:
    return len(online.visitor_ids()) + online.count_in_rooms()


@register.simple_tag
def count_open_reports(staff: User) -> int:
    """None are counted for someone whom admin would not show them."""
    may_read = staff.has_perm("chat.view_report") or staff.has_perm("chat.change_report")
    return Report.objects.filter(handled_at=None).count() if may_read else 0


@register.simple_tag
def given_nickname(room: Room) -> str:
    """A nickname for a stranger, if the site gives them out in this room."""
    gives_them = Chat.objects.filter(code=room.code, nicknames=True).exists()
    return nicknames.random_nickname() if gives_them else ""

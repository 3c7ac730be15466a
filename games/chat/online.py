"""Who is online. Only people on the front page are named: those in rooms may be a class."""

from uuid import UUID

from accounts.models import User
from games.rooms.models import Heartbeat, Presence

from .frames import Online
from .models import LOBBY, Chat, Visitors
from .word_filter import WordFilter

NAMED = 50


def record(process: UUID, user_ids: set[int]) -> None:
    Visitors(process=process, user_ids=sorted(user_ids)).save()


def visitor_ids() -> set[int]:
    rows = Visitors.objects.filter(process__in=Heartbeat.objects.values("process"))
    return set().union(*rows.values_list("user_ids", flat=True))


def look() -> Online:
    user_ids = visitor_ids()
    users = User.objects.filter(pk__in=sorted(user_ids)[:NAMED], is_active=True, deleted_at=None)
    names = sorted((user.name for user in users), key=str.casefold)
    if Chat.at(LOBBY).word_filter:
        word_filter = WordFilter.load()
        names = [name for name in names if not word_filter.find(name)]
    return Online(len(user_ids), names, count_in_rooms())


def count_in_rooms() -> int:
    return Presence.objects.values("user").distinct().count()


def forget_lapsed() -> None:
    Visitors.objects.exclude(process__in=Heartbeat.objects.values("process")).delete()

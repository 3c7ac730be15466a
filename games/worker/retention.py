"""Deletes what is older than `TRIVIASITE_KEEP_DAYS`."""

from collections.abc import Callable
from datetime import datetime, timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import Exists, ForeignObjectRel, OuterRef, QuerySet

from accounts.models import User
from accounts.personal_data import forget_in_history
from games.rooms.commands import Close
from games.rooms.deletion import delete_room, parts_of
from games.rooms.engine import clock
from games.rooms.engine.queue import visit
from games.rooms.models import Room
from games.rounds.deletion import delete_rounds
from games.rounds.models import Round

# Other apps' part in it. Each deletes its own records from before the moment that it is given.
EXPIRIES: list[Callable[[datetime], None]] = []


def expire() -> None:
    if settings.KEEP_DAYS is None:
        return
    cutoff = clock.wall() - timedelta(days=settings.KEEP_DAYS)
    for expire_records in EXPIRIES:
        expire_records(cutoff)
    delete_rounds(Round.objects.filter(room__isnull=False, finished_at__lt=cutoff))
    # On a busy site these would keep every name that they had seen. The next player opens another.
    standing = Room.objects.open().exclude(always_open="")
    visit(standing.filter(created_at__lt=cutoff, presence=None), Close())
    for room in Room.objects.filter(closed_at__lt=cutoff).order_by("pk"):
        delete_room(room)
    for guests in parts_of(_unused_guests(cutoff)):
        with transaction.atomic():
            # Each query asks afresh whether they are unused, since one may just have taken a seat.
            User.objects.locked(guests.values_list("pk", flat=True))
            forget_in_history(guests)
            guests.delete()


def _unused_guests(cutoff: datetime) -> QuerySet[User]:
    """Those to whom nothing refers any more. What is left of a deleted account is a guest too."""
    guests = User.objects.filter(is_guest=True, date_joined__lt=cutoff)
    for field in User._meta.get_fields(include_hidden=True):
        if field.one_to_many and isinstance(field, ForeignObjectRel):
            rows = field.related_model._base_manager.filter(**{field.field.name: OuterRef("pk")})
            guests = guests.exclude(Exists(rows))
    return guests

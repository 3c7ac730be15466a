"""Deleting a room, with all that was played and said in it."""

import time
from contextlib import suppress
from typing import Any

from django.db import transaction
from django.db.models import ProtectedError, QuerySet

from accounts.personal_data import forget_in_history
from games.contract import Refusal
from games.rounds.answers import REST_SECONDS
from games.rounds.deletion import delete_rounds

from .commands import Close
from .engine.queue import visit
from .models import Room
from .signals import room_going

ROWS_AT_ONCE = 200


def delete_room(room: Room) -> None:
    # An open room holds its results in its game too, and stores its last round as it closes.
    if not visit(Room.objects.open().filter(pk=room.pk), Close()):
        raise Refusal("retry")
    delete_rounds(room.rounds.all())
    forget_in_history(room.members.all())
    delete_in_parts(room.members.all())
    room.matches.all().delete()
    with transaction.atomic():
        if Room.objects.select_for_update().filter(pk=room.pk).first():
            room_going.send(Room, room=room)
            # A message that was reported to staff keeps the empty room, which says where it was.
            with suppress(ProtectedError):
                Room.objects.filter(pk=room.pk).delete()


def delete_in_parts(rows: QuerySet[Any]) -> None:
    """A transaction each, because on SQLite every move waits for it."""
    while ids := list(rows.values_list("pk", flat=True)[:ROWS_AT_ONCE]):
        rows.filter(pk__in=ids).delete()
        if len(ids) == ROWS_AT_ONCE:
            time.sleep(REST_SECONDS)

"""Deleting a room, with all that was played and said in it."""

import time
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from django.db import transaction
from django.db.models import ProtectedError, QuerySet

from accounts.logins import Login
from accounts.personal_data import forget_in_history
from games.contract import Refusal
from games.rounds.answers import REST_SECONDS
from games.rounds.deletion import delete_rounds

from .commands import Close
from .engine.queue import act
from .models import Room
from .signals import room_going

ROWS_AT_ONCE = 200


def close_and_delete(room: Room, login: Login) -> None:
    try:
        # In their own name, so that they gain no more by it than by closing: in poker they fold.
        act(room.code, Close(), login)
    except Refusal as refusal:
        if refusal.code != "room_closed":
            raise
    if Room.objects.open().filter(pk=room.pk).exists():  # Its game is off.
        act(room.code, Close())
    Room.objects.filter(pk=room.pk).update(unwanted=True)
    delete_room(room)


def delete_unwanted_rooms() -> None:
    """Those whose deletion was interrupted, or had to wait."""
    for room in Room.objects.filter(unwanted=True):
        delete_room(room)


def delete_room(room: Room) -> None:
    """Of one that has closed. It can be begun again at any point."""
    delete_rounds(room.rounds.all())
    forget_in_history(room.members.all())
    for rows in (room.members, room.teams, room.matches):
        delete_in_parts(rows.all())
    with transaction.atomic():
        if Room.objects.select_for_update().filter(pk=room.pk).first():
            room_going.send(Room, room=room)
            # A message that was reported to staff keeps the empty room, which says where it was.
            with suppress(ProtectedError):
                Room.objects.filter(pk=room.pk).delete()


def delete_in_parts(rows: QuerySet[Any]) -> None:
    for part in parts_of(rows):
        part.delete()


def parts_of(rows: QuerySet[Any]) -> Iterator[Any]:
    """For a caller that deletes each. On SQLite every move waits for that, so they get a turn."""
    while ids := list(rows.values_list("pk", flat=True)[:ROWS_AT_ONCE]):
        yield rows.filter(pk__in=ids)
        if len(ids) == ROWS_AT_ONCE:
            time.sleep(REST_SECONDS)

"""State in play: a match's last snapshot, and the events after it."""

from collections.abc import Sequence
from datetime import timedelta
from typing import Any

import msgspec
from django.db.models import F, Q, QuerySet

from accounts import sql
from games.contract import Event, Game, State

from ..models import Entry, Snapshot
from . import clock, formats

KEPT_FOR = timedelta(days=1)


def appending(
    game: Game[Any], match_id: int, version: int, events: Sequence[Event]
) -> sql.Statement:
    return sql.Statement(
        "INSERT INTO rooms_entry (match_id, version, format, events, created_at)"
        " VALUES (%s, %s, %s, %s, %s)",
        (match_id, version, game.format, msgspec.json.encode(events).decode(), clock.wall()),
    )


def events_after(game: Game[Any], match_id: int, version: int) -> list[Event]:
    entries = Entry.objects.filter(match_id=match_id, version__gt=version).order_by("version")
    rows = entries.values_list("format", "events")
    return [event for format, text in rows for event in formats.read_events(game, format, text)]


def snapshot_version(match_id: int) -> int:
    return _snapshot(Snapshot.objects.defer("state"), match_id).version


def read_snapshot(game: Game[Any], match_id: int) -> tuple[State, int, int]:
    """The state, its version and its size as it is stored."""
    snapshot = _snapshot(Snapshot.objects.all(), match_id)
    state = formats.read_state(game, snapshot.format, snapshot.state)
    return state, snapshot.version, len(snapshot.state)


def write_snapshot(game: Game[Any], match_id: int, version: int, state: State) -> int:
    """Returns its size. It never replaces a later one, so it needs no lock."""
    text = msgspec.json.encode(state).decode()
    values = {"version": version, "format": game.format, "state": text}
    if not Snapshot.objects.filter(match_id=match_id, version__lte=version).update(**values):
        Snapshot.objects.get_or_create(match_id=match_id, defaults=values)
    return len(text)


def prune() -> None:
    cutoff = clock.wall() - KEPT_FOR
    spent = Q(version__lte=F("match__snapshot__version")) | Q(match__ended_at__isnull=False)
    Entry.objects.filter(spent, created_at__lt=cutoff).delete()
    Snapshot.objects.filter(match__ended_at__lt=cutoff).delete()


def _snapshot(snapshots: QuerySet[Snapshot], match_id: int) -> Snapshot:
    try:
        return snapshots.get(match_id=match_id)
    except Snapshot.DoesNotExist:
        raise formats.Unreadable("its snapshot is missing") from None

"""Who is here. Dropping is not leaving: a member without a socket fades, then counts as away."""

from collections.abc import Collection, Iterable, Sequence
from typing import Any

from games.contract import CameBack, WentAway

from ..commands import Connection, ProcessLapsed
from ..engine.batch import Batch
from ..engine.clock import SiteClock
from ..models import Member, Presence

AWAY_AFTER_MS = 5_000
LONG_AWAY_AFTER_MS = 60_000
AWAY_AFTER_OUTAGE_MS = 60_000
# A process that wakes from a suspension only then hears of the sockets that dropped meanwhile.
NOTICED_AFTER_OUTAGE_MS = 1_000

Attendance = Member.Attendance


def record_opened(batch: Batch, connections: Sequence[Connection]) -> None:
    """All of a batch's at once, since a whole venue drops and returns together."""
    rows = [Presence(room=batch.room, process=c.process, user_id=c.user_id) for c in connections]
    Presence.objects.bulk_create(rows, ignore_conflicts=True)
    _arrive(batch, list(_members(batch, [each.user_id for each in connections]).values()))


def record_closed(batch: Batch, connections: Sequence[Connection]) -> None:
    for process in {each.process for each in connections}:
        users = [each.user_id for each in connections if each.process == process]
        Presence.objects.filter(room=batch.room, process=process, user_id__in=users).delete()
    review(batch, [each.user_id for each in connections])


def lapse(batch: Batch, command: ProcessLapsed) -> None:
    rows = Presence.objects.filter(room=batch.room, process=command.process)
    user_ids = list(rows.values_list("user_id", flat=True))
    rows.delete()
    after_outage = batch.replica.clock.last_outage + AWAY_AFTER_OUTAGE_MS
    review(batch, user_ids, not_before=after_outage)


def review(batch: Batch, user_ids: Collection[int], *, not_before: int = 0) -> None:
    """Bring these users' attendance in line with their sockets."""
    members = _members(batch, user_ids)
    connected = _connected(batch, members)
    _arrive(batch, [members[user] for user in connected])
    gone = [member for user, member in members.items() if user not in connected]
    fresh = [member for member in gone if member.here and member.fades_ms is None]
    batch.update(fresh, fades_ms=max(batch.now + AWAY_AFTER_MS, not_before))


def on_entering(batch: Batch, user_id: int) -> dict[str, Any]:
    """Attendance for someone who has just acted, perhaps by a form, with no socket yet."""
    connected = user_id in batch.connected or _connected(batch, [user_id])
    fades_ms = None if connected else batch.now + AWAY_AFTER_MS
    return {"attendance": Attendance.HERE, "here_since_ms": batch.now, "fades_ms": fades_ms}


def absences(members: Iterable[Member]) -> list[WentAway]:
    return [WentAway(member.pk) for member in members if member.playing and not member.here]


def next_fade(batch: Batch) -> int | None:
    fading = batch.roster.fading.values()
    return min((_fades_at(member, batch.replica.clock) for member in fading), default=None)


def fade(batch: Batch) -> None:
    fading = batch.roster.fading.values()
    due = [member for member in fading if _fades_at(member, batch.replica.clock) <= batch.now]
    leaving = [member for member in due if member.here]
    batch.update([m for m in due if not m.here], attendance=Attendance.LONG_AWAY, fades_ms=None)
    batch.update(leaving, attendance=Attendance.AWAY, fades_ms=None)
    # Only the host's long absence matters, so nobody else gets a timer for it.
    host = [member for member in leaving if member.user_id == batch.room.host_id]
    batch.update(host, fades_ms=batch.now + LONG_AWAY_AFTER_MS - AWAY_AFTER_MS)
    batch.tell(*absences(leaving))


def _arrive(batch: Batch, members: Sequence[Member]) -> None:
    returning = [member for member in members if not member.here]
    batch.update(returning, attendance=Attendance.HERE, fades_ms=None, here_since_ms=batch.now)
    batch.update([member for member in members if member.fades_ms is not None], fades_ms=None)
    batch.tell(*(CameBack(member.pk) for member in returning if member.playing))


def _members(batch: Batch, user_ids: Iterable[int]) -> dict[int, Member]:
    by_user = batch.roster.by_user
    return {user: by_user[user] for user in user_ids if user in by_user}


def _connected(batch: Batch, user_ids: Collection[int]) -> set[int]:
    rows = Presence.objects.filter(room=batch.room, user_id__in=user_ids)
    return set(rows.values_list("user_id", flat=True))


def _fades_at(member: Member, clock: SiteClock) -> int:
    assert member.fades_ms is not None
    dropped_at = member.fades_ms - AWAY_AFTER_MS
    in_outage = dropped_at < clock.last_outage + NOTICED_AFTER_OUTAGE_MS
    return clock.last_outage + AWAY_AFTER_OUTAGE_MS if in_outage else member.fades_ms

"""Site time: the wall clock less every outage, so that downtime is charged to no player.

An outage is a gap between web processes' heartbeats. Recording one changes a single row, which
moves every deadline of every room at once.
"""

import time
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from uuid import UUID

from django.db import transaction

from accounts import sql

from .models import Heartbeat, Uptime

OUTAGE_MS = 3_000
UPTIME_FIELDS = ("last_beat_ms", "downtime_ms", "outage_began_ms", "outage_ended_ms")
UPTIME_COLUMNS = ", ".join(UPTIME_FIELDS)


def wall_ms() -> int:
    return time.time_ns() // 1_000_000


def wall() -> datetime:
    return datetime.fromtimestamp(wall_ms() / 1000, UTC)


@dataclass(frozen=True)
class SiteClock:
    uptime: Uptime

    @classmethod
    def read(cls) -> "SiteClock":
        rows = sql.run(f"SELECT {UPTIME_COLUMNS} FROM rooms_uptime")
        return cls.of(rows[0] if rows else ())

    @classmethod
    def of(cls, columns: Sequence[int | None]) -> "SiteClock":
        """Until the site's first heartbeat there is nothing in them."""
        if not any(columns):
            return cls(Uptime(last_beat_ms=wall_ms()))
        return cls(Uptime(**dict(zip(UPTIME_FIELDS, columns, strict=True))))

    @property
    def site_is_down(self) -> bool:
        return wall_ms() - self.uptime.last_beat_ms > OUTAGE_MS

    @property
    def downtime(self) -> int:
        return self.uptime.downtime_ms

    @property
    def last_outage(self) -> int:
        """The site time at which the latest outage both began and ended."""
        return self.uptime.outage_ended_ms - self.downtime

    def now(self) -> int:
        return self.site_time(wall_ms())

    def site_time(self, wall_time: int) -> int:
        uptime = self.uptime
        if wall_time - uptime.last_beat_ms > OUTAGE_MS:
            return uptime.last_beat_ms - self.downtime
        if wall_time < uptime.outage_ended_ms:
            return self.last_outage - max(0, uptime.outage_began_ms - wall_time)
        return wall_time - self.downtime


@transaction.atomic
def beat(process: UUID, *, after_outage: bool = False) -> SiteClock:
    """Say that this process serves, and take the gap out of site time if none did."""
    rows = Uptime.objects.select_for_update()
    uptime, first_ever = rows.get_or_create(pk=1, defaults={"last_beat_ms": wall_ms()})
    now = max(wall_ms(), uptime.last_beat_ms)
    gap = now - uptime.last_beat_ms
    if not first_ever and (after_outage or gap > OUTAGE_MS):
        uptime.downtime_ms += gap
        uptime.outage_began_ms, uptime.outage_ended_ms = uptime.last_beat_ms, now
    uptime.last_beat_ms = now
    uptime.save()
    Heartbeat(process=process, wall_ms=now).save()
    return SiteClock(uptime)

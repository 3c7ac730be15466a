"""Site time: the wall clock less every outage, so that downtime is charged to no player.

An outage is a gap between web processes' heartbeats. Recording one changes a single row, which
moves every deadline of every room at once. A step of the wall clock, in either direction, is taken
out in the same way.
"""

import socket
import time
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from uuid import UUID

from django.db import transaction
from django.db.models import F

from accounts import sql

from ..models import Heartbeat, Uptime

OUTAGE_MS = 3_000
# Anything less is drift, or the coarseness of Windows' clocks.
SMALLEST_STEP_MS = 100
UPTIME_FIELDS = (
    "last_beat_ms",
    "downtime_ms",
    "outage_began_ms",
    "outage_ended_ms",
    "machine",
    "boot_ms",
)
UPTIME_COLUMNS = ", ".join(UPTIME_FIELDS)

# Processes on one machine share its monotonic clock, even in containers with names of their own.
_BOOT_ID = Path("/proc/sys/kernel/random/boot_id")
MACHINE = _BOOT_ID.read_text().strip() if _BOOT_ID.exists() else socket.gethostname()


def wall_ms() -> int:
    return time.time_ns() // 1_000_000


def wall() -> datetime:
    return datetime.fromtimestamp(wall_ms() / 1000, UTC)


def boot_ms() -> int:
    """When the monotonic clock began, by the wall clock. It moves when that clock is stepped."""
    while True:
        before, now, after = time.monotonic_ns(), time.time_ns(), time.monotonic_ns()
        # A thread that was held up between the readings would see a step where there was none.
        if after - before < 1_000_000:
            return (now - after) // 1_000_000


def step_since(earlier_boot_ms: int) -> int:
    """How far this machine's wall clock has been moved since `boot_ms()` gave that."""
    step = boot_ms() - earlier_boot_ms
    return step if abs(step) >= SMALLEST_STEP_MS else 0


@dataclass(frozen=True)
class SiteClock:
    uptime: Uptime

    @classmethod
    def read(cls) -> "SiteClock":
        rows = sql.run(f"SELECT {UPTIME_COLUMNS} FROM rooms_uptime")
        return cls.of(rows[0] if rows else ())

    @classmethod
    def of(cls, columns: Sequence[int | str | None]) -> "SiteClock":
        """Until the site's first heartbeat there is nothing in them."""
        if not any(columns):
            return cls(Uptime(last_beat_ms=wall_ms()))
        return cls(Uptime(**dict(zip(UPTIME_FIELDS, columns, strict=True))))

    @property
    def step(self) -> int:
        """How far the wall clock has been moved since the last heartbeat, which will record it."""
        uptime = self.uptime
        step = step_since(uptime.boot_ms) if uptime.machine == MACHINE else 0
        # On another machine, or after a reboot, only a heartbeat from the future gives it away.
        since_beat = wall_ms() - uptime.last_beat_ms
        return since_beat if since_beat - step < -OUTAGE_MS else step

    @property
    def site_is_down(self) -> bool:
        return wall_ms() - self.step - self.uptime.last_beat_ms > OUTAGE_MS

    @property
    def awaits_a_heartbeat(self) -> bool:
        """Until that has recorded an outage or a step, nothing can be judged by its age."""
        return self.site_is_down or self.step != 0

    @property
    def downtime(self) -> int:
        """What the wall clock is ahead of site time. Steps back can make it negative."""
        return self.uptime.downtime_ms + self.step

    @property
    def last_outage(self) -> int:
        """The site time at which the latest outage both began and ended."""
        return self.uptime.outage_ended_ms - self.uptime.downtime_ms

    def now(self) -> int:
        return self.site_time(wall_ms())

    def site_time(self, wall_time: int) -> int:
        uptime, wall_time = self.uptime, wall_time - self.step
        if wall_time - uptime.last_beat_ms > OUTAGE_MS:
            return uptime.last_beat_ms - uptime.downtime_ms
        if wall_time < uptime.outage_ended_ms:
            return self.last_outage - max(0, uptime.outage_began_ms - wall_time)
        return wall_time - uptime.downtime_ms


@transaction.atomic
def beat(process: UUID, *, after_outage: bool = False) -> SiteClock:
    """Say that this process serves, and take the gap out of site time if none did."""
    rows = Uptime.objects.select_for_update()
    uptime, first_ever = rows.get_or_create(pk=1, defaults={"last_beat_ms": wall_ms()})
    # A step between these readings would be recorded wrongly, so then they are taken again.
    while True:
        boot, step, now = boot_ms(), SiteClock(uptime).step, wall_ms()
        if not step_since(boot):
            break
    if step:
        _record_step(uptime, step)
    now = max(now, uptime.last_beat_ms)
    gap = now - uptime.last_beat_ms
    if not first_ever and (after_outage or gap > OUTAGE_MS):
        uptime.downtime_ms += gap
        uptime.outage_began_ms, uptime.outage_ended_ms = uptime.last_beat_ms, now
    elif abs(step) > OUTAGE_MS:
        # A machine that slept looks the same, and its players need time to return.
        uptime.outage_began_ms = uptime.outage_ended_ms = now
    uptime.last_beat_ms, uptime.machine, uptime.boot_ms = now, MACHINE, boot
    uptime.save()
    Heartbeat(process=process, wall_ms=now).save()
    return SiteClock(uptime)


def _record_step(uptime: Uptime, step: int) -> None:
    """Restate stored times by the stepped clock, which leaves site time as it was."""
    Heartbeat.objects.update(wall_ms=F("wall_ms") + step)
    uptime.last_beat_ms += step
    uptime.downtime_ms += step
    uptime.outage_began_ms += step
    uptime.outage_ended_ms += step

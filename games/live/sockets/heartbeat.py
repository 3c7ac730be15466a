"""This process's heartbeat, and the name under which its sockets count as present."""

from collections.abc import Callable
from uuid import uuid4

from django.conf import settings

from games.rooms.engine import clock
from games.rooms.engine.tasks import heartbeats


class ProcessHeartbeat:
    def __init__(self, on_new_name: Callable[[], None]) -> None:
        self.process = uuid4()
        self.downtime = 0
        self._on_new_name = on_new_name
        self._last_beat_ms: int | None = None
        self._doubted = False

    def doubt(self) -> None:
        """What is stored about this process's sockets may be wrong."""
        self._doubted = True

    async def beat(self) -> None:
        """After a gap or a failed write, take a new name and let the old one's rows lapse.

        Nothing has to be reconciled that way, and nothing races with a worker that has already
        given this process up.
        """
        began, previous = clock.wall_ms(), self._last_beat_ms
        # Without Redis there is no other process, so however quick the restart, all were cut off.
        alone_again = previous is None and not settings.REDIS_URL
        name = uuid4() if self._doubted else self.process
        site = await heartbeats.run(lambda: clock.beat(name, after_outage=alone_again))
        self._last_beat_ms, self.downtime = began, site.downtime
        if name != self.process:
            self.process, self._doubted = name, False
            self._on_new_name()
        elif previous is not None and clock.wall_ms() - previous > clock.OUTAGE_MS:
            self.doubt()
            await self.beat()

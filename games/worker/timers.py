"""Fires rooms' timers. Any number of workers may: under the room's lock, a timer fires once."""

import time
from functools import partial

from accounts import sql
from games.contract import Refusal
from games.rooms.commands import Request, Tick
from games.rooms.engine.clock import SiteClock
from games.rooms.engine.metrics import TIMER_LATENESS
from games.rooms.engine.queue import queue_for
from games.rooms.engine.replica import Replica
from games.rooms.engine.tasks import readers

LOOK_AGAIN_MS = 250


def upcoming() -> dict[str, int]:
    """The rooms whose timers fall due before the next look, with the milliseconds left."""
    clock = SiteClock.read()
    if clock.site_is_down:
        return {}
    now = clock.now()
    rooms = sql.run("SELECT code, wake_ms FROM rooms_room WHERE wake_ms <= %s", now + LOOK_AGAIN_MS)
    return {code: wake_ms - now for code, wake_ms in rooms}


class Timers:
    def __init__(self) -> None:
        self._firing: set[str] = set()

    async def step(self) -> float:
        """Fire what is due, waiting for no room. Returns the seconds until the next look."""
        busy = set(self._firing)
        timers = await readers.run(upcoming)
        for code, left in timers.items():
            if left <= 0 and code not in busy:
                self._firing.add(code)
                queue_for(code).submit(
                    Request(Tick()), partial(self._fired, code, time.monotonic() + left / 1000)
                )
        return min((left for left in timers.values() if left > 0), default=LOOK_AGAIN_MS) / 1000

    def _fired(self, code: str, due: float, outcome: Replica | Refusal) -> None:
        TIMER_LATENESS.observe(time.monotonic() - due)
        self._firing.discard(code)

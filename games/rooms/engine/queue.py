"""Each room's queue in this process.

One task a room alternates committing all that is queued and letting others read the replica, so
a burst of moves shares one transaction and nobody reads what is not committed.
"""

import asyncio
import logging
import time
from collections.abc import Callable
from contextlib import suppress
from itertools import islice
from typing import TypeAlias, TypeVar

from asgiref.sync import async_to_sync
from django.conf import settings
from django.utils.translation import get_language

from accounts.connections import hand_back
from accounts.logins import Login
from games.contract import Command, Refusal

from ..commands import ComputerMove, Connection, Join, Look, Request, Tick
from ..models import RoomQuerySet
from . import broadcast, clock, commit, metrics
from .replica import Replica
from .tasks import DATABASE_UNAVAILABLE, spawn, surviving, writers

logger = logging.getLogger(__name__)

# Called once a request is committed or refused. The replica may be read only during the call.
Reply: TypeAlias = Callable[[Replica | Refusal], None]
Seen = TypeVar("Seen")

MAX_BATCH = 2_000
# Each takes queries of its own, and on SQLite every other room waits for this one's commit.
MAX_JOINS_IN_A_BATCH = 50
IDLE_SECONDS = 30
REST_SECONDS = 1
# Players resend a refused move every second. A load balancer may send them elsewhere once the
# health check fails, so a failure that is not repeated must be forgotten.
FAILURE_REMEMBERED_SECONDS = 3

_queues: dict[str, "RoomQueue"] = {}


metrics.ROOMS_LOADED.set_function(lambda: len(_queues))


class RoomQueue:
    # For the whole process: until when its last failure to reach the database counts.
    failing_until = 0.0

    def __init__(self, code: str) -> None:
        self.code = code
        self.version = -1
        # Told after each commit and each `nudge`. The queue lives at least as long as it has one.
        self.watcher: Callable[[Replica], None] | None = None
        self._replica = Replica()
        self._pending: dict[Request, Reply] = {}
        # The requests of this turn. Each gets its reply, however the turn ends.
        self._unanswered: dict[Request, Reply] = {}
        self._work = asyncio.Event()
        self._broadcasting: asyncio.Task[None] | None = None
        spawn(self._run()).add_done_callback(lambda _: self._retire())

    def submit(self, request: Request, reply: Reply = lambda outcome: None) -> None:
        self._pending[request] = reply
        self.nudge()

    def nudge(self) -> None:
        self._work.set()

    async def _run(self) -> None:
        while await self._has_work():
            self._unanswered = self._next_batch()
            if self._pending:
                self.nudge()
            with surviving(f"room {self.code}"):
                await self._take_turn()
            self._answer(list(self._unanswered), Refusal("retry"))
        self._retire()

    async def _take_turn(self) -> None:
        if self._unanswered:
            await self._commit(list(self._unanswered))
        if self._replica.version >= 0:
            await self._draw()
            await self._snapshot()

    def _next_batch(self) -> dict[Request, Reply]:
        batch, joins = {}, 0
        for request in list(islice(self._pending, MAX_BATCH)):
            joins += isinstance(request.command, Join)
            if joins > MAX_JOINS_IN_A_BATCH:
                break
            batch[request] = self._pending.pop(request)
        return batch

    async def _has_work(self) -> bool:
        """Waits for some, unless nobody has a use for this room any more."""
        while not self._work.is_set():
            if not self.watcher and (self._replica.version < 0 or self._replica.room.closed_at):
                return False
            with suppress(TimeoutError):
                async with asyncio.timeout(IDLE_SECONDS):
                    await self._work.wait()
            if not self.watcher and not self._work.is_set():
                return False
        self._work.clear()
        return True

    async def _commit(self, requests: list[Request]) -> None:
        try:
            refusals = await writers.run(commit.commit, self.code, self._replica, requests)
        except Exception as error:
            self._replica = Replica()
            await self._recover(requests, error)
            return
        self._announce()
        _measure([request for request in requests if request.id])
        for request in requests:
            self._answer([request], refusals.get(request, self._replica))

    async def _recover(self, requests: list[Request], error: Exception) -> None:
        if isinstance(error, DATABASE_UNAVAILABLE):
            logger.warning("room %s: the database is unavailable: %s", self.code, error)
            RoomQueue.failing_until = time.monotonic() + FAILURE_REMEMBERED_SECONDS
            self._answer(requests, Refusal("retry"))
        elif len(requests) > 1:
            for request in requests:
                await self._commit([request])
        else:
            [request] = requests
            logger.error("room %s: %s failed", self.code, type(request.command), exc_info=error)
            # These would come again and again, and no player could do anything about it.
            if isinstance(request.command, Tick | ComputerMove | Connection):
                await self._set_aside()
            self._answer(requests, Refusal("server_error"))

    async def _draw(self) -> None:
        if not self._tell(self.watcher, self._replica) and not self._replica.broken:
            await self._set_aside()

    async def _set_aside(self) -> None:
        self.submit(Request(Look()))
        with surviving(f"room {self.code}: setting it aside"):
            await writers.run(commit.set_aside, self.code)
            return
        # Otherwise the look would fail to draw the room and come back here without a pause.
        await asyncio.sleep(REST_SECONDS)

    async def _snapshot(self) -> None:
        if self._replica.room.closed_at or not self._replica.snapshot_is_due:
            return
        # Without a snapshot the room's events still hold it.
        with surviving(f"room {self.code}: taking a snapshot"):
            await writers.run(self._replica.take_snapshot)

    def _announce(self) -> None:
        if self._replica.version > self.version:
            self.version = self._replica.version
            # Without Redis there is no other process to tell.
            if settings.REDIS_URL and (self._broadcasting is None or self._broadcasting.done()):
                self._broadcasting = spawn(self._broadcast())

    async def _broadcast(self) -> None:
        """Beside the queue, so that a slow channel layer delays no move."""
        sent = -1
        while sent < self.version:
            sent = self.version
            await broadcast.room_changed(self.code, sent)

    def _answer(self, requests: list[Request], outcome: Replica | Refusal) -> None:
        for request in requests:
            self._tell(self._unanswered.pop(request), outcome)

    def _tell(self, reply: Callable[[Seen], None] | None, outcome: Seen) -> bool:
        with surviving(f"room {self.code}: drawing it"):
            if reply:
                reply(outcome)
            return True
        return False

    def _retire(self) -> None:
        if _queues.get(self.code) is self:
            del _queues[self.code]


def _measure(from_clients: list[Request]) -> None:
    if from_clients:
        metrics.COMMANDS.inc(len(from_clients))
        metrics.COMMIT_SECONDS.observe((clock.wall_ms() - from_clients[0].arrived_wall_ms) / 1000)


def queue_for(code: str) -> RoomQueue:
    if code not in _queues:
        _queues[code] = RoomQueue(code)
    return _queues[code]


def is_failing_to_save() -> bool:
    return time.monotonic() < RoomQueue.failing_until


def loaded_codes() -> list[str]:
    return list(_queues)


async def ask(code: str, request: Request, read: Callable[[Replica], Seen]) -> Seen:
    """Commit a request and return what `read` sees right afterwards, or raise its Refusal."""
    answer: asyncio.Future[Seen] = asyncio.get_running_loop().create_future()

    def reply(outcome: Replica | Refusal) -> None:
        if answer.cancelled():
            return
        try:
            if isinstance(outcome, Refusal):
                raise outcome
            answer.set_result(read(outcome))
        except Exception as error:
            answer.set_exception(error)

    queue_for(code).submit(request, reply)
    return await answer


def ask_and_wait(code: str, request: Request, read: Callable[[Replica], Seen]) -> Seen:
    """`ask` for views, admin and jobs. Call it outside any transaction: it waits for its own."""
    hand_back()
    return async_to_sync(ask)(code, request, read)


def act(code: str, command: Command, login: Login | None = None) -> None:
    ask_and_wait(code, Request(command, login, language=get_language()), lambda replica: None)


def look(code: str, read: Callable[[Replica], Seen]) -> Seen:
    return ask_and_wait(code, Request(Look()), read)


def visit(rooms: RoomQuerySet, command: Command) -> bool:
    """Tell each open room something, one by one. False if it is worth telling them again."""
    codes = list(rooms.open().values_list("code", flat=True))
    missed = [code for code in codes if not _reaches(code, command)]
    return not missed


def _reaches(code: str, command: Command) -> bool:
    try:
        act(code, command)
    except Refusal as refusal:
        return refusal.code != "retry"
    return True


async def drain() -> None:
    """Wait until everything queued so far has been answered."""
    looks = [ask(code, Request(Look()), lambda replica: None) for code in loaded_codes()]
    await asyncio.gather(*looks, return_exceptions=True)

"""One chat in this process: its screens, and the commands that wait to be stored.

One task alternates writing and reading, on threads of chat's own, and rests after each turn. So
however much is sent, chat costs the process a few queries at a time.
"""

import asyncio
import itertools
import logging

from django.conf import settings

from games.contract import Refusal
from games.live.sockets.extensions import Done
from games.live.sockets.screen import Screen
from games.rooms.commands import Request
from games.rooms.engine import broadcast
from games.rooms.engine.tasks import DATABASE_UNAVAILABLE, DatabaseThreads, spawn, surviving

from . import commit, reading
from .reading import Mark, Reader

logger = logging.getLogger(__name__)

CHANGED = "chat.changed"
REST_SECONDS = 0.05
COMMANDS_A_TURN = 500
NEWCOMERS_A_TURN = 200
GREETED_AT_ONCE_UP_TO = 50
# Writing to a thousand sockets in one go would hold up every answer that arrives meanwhile.
SCREENS_AT_ONCE = 20
SECONDS_BETWEEN_SCREENS = 0.008

threads = DatabaseThreads("chat", settings.CHAT_THREADS)


class Feed:
    def __init__(self, code: str) -> None:
        self.code = code
        self.screens: dict[Screen, Reader] = {}
        self._mark: Mark | None = None
        self._pending: dict[Request, Done] = {}
        self._denials: dict[Request, Refusal] = {}
        self._wanted = False
        self._task: asyncio.Task[None] | None = None

    def add(self, screen: Screen) -> None:
        assert screen.login is not None
        self.screens[screen] = Reader(screen.login)
        # A crowd's newcomers share the read that `compare` brings within a second.
        if len(self.screens) <= GREETED_AT_ONCE_UP_TO:
            self.nudge()

    def submit(self, request: Request, done: Done, denial: Refusal | None = None) -> None:
        self._pending[request] = done
        if denial:
            self._denials[request] = denial
        self._start()

    def hear(self, version: int) -> None:
        if self._mark is None or version > self._mark.version:
            self.nudge()

    def compare(self, mark: Mark) -> None:
        """Catch up after a lost broadcast, or a read that failed."""
        if mark != self._mark or any(reader.status is None for reader in self.screens.values()):
            self.nudge()

    def nudge(self) -> None:
        self._wanted = True
        self._start()

    def _start(self) -> None:
        if self._task is None or self._task.done():
            self._task = spawn(self._run())

    async def _run(self) -> None:
        while self._wanted or self._pending:
            wrote = bool(self._pending) and await self._write()
            with surviving(f"room {self.code}: reading its chat"):
                if wrote or self._wanted:
                    await self._read(announce=wrote)
            await asyncio.sleep(REST_SECONDS)

    async def _write(self) -> bool:
        requests = list(itertools.islice(self._pending, COMMANDS_A_TURN))
        denials = {each: self._denials.pop(each) for each in requests if each in self._denials}
        try:
            refusals = await threads.run(commit.commit, self.code, requests, denials)
        except DATABASE_UNAVAILABLE:
            refusals = dict.fromkeys(requests, Refusal("retry"))
        except Exception:
            logger.exception("room %s: chat could not be written", self.code)
            refusals = dict.fromkeys(requests, Refusal("server_error"))
        for request in requests:
            with surviving(f"room {self.code}: answering in its chat"):
                self._pending.pop(request)(refusals.get(request))
        return len(refusals) < len(requests)

    async def _read(self, *, announce: bool) -> None:
        screens = {reader: screen for screen, reader in self.screens.items()}
        known = [reader for reader in screens if reader.status]
        waiting = [reader for reader in screens if not reader.status]
        self._wanted = len(waiting) > NEWCOMERS_A_TURN
        newcomers = waiting[:NEWCOMERS_A_TURN]
        news = await threads.run(reading.read, self.code, self._mark, known, newcomers)
        self._mark = news.mark
        if announce:
            group, version = broadcast.room_group(self.code), news.mark.version
            await broadcast.send(group, {"type": CHANGED, "code": self.code, "version": version})
        for served, (reader, frames) in enumerate(news.outbox.items(), start=1):
            reader.status = news.statuses.get(reader, reader.status)
            for frame in frames:
                screens[reader].send(frame)
            if served % SCREENS_AT_ONCE == 0:
                await asyncio.sleep(SECONDS_BETWEEN_SCREENS)

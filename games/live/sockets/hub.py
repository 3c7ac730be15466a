"""Everything that one web process does for its sockets, once rather than once a socket."""

import asyncio
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any
from uuid import UUID

from accounts import logins
from accounts.logins import Login
from games.contract import Refusal
from games.rooms.commands import Connection, Look, Request
from games.rooms.engine import broadcast, clock, queue
from games.rooms.engine.replica import Replica
from games.rooms.engine.tasks import DATABASE_UNAVAILABLE, readers, repeat, spawn
from games.rooms.models import Room

from ..directory import Directory
from . import extensions, frames
from .audience import Audience
from .heartbeat import ProcessHeartbeat
from .listener import Listener
from .screen import Screen

PING_SECONDS = 10
PING_GROUPS = 40


class PingGroups:
    """A process's screens, in groups whose turns are spread evenly over `PING_SECONDS`."""

    seconds_between_groups = PING_SECONDS / PING_GROUPS

    def __init__(self) -> None:
        self._groups: deque[set[Screen]] = deque(set() for _ in range(PING_GROUPS))

    def __iter__(self) -> Iterator[Screen]:
        return chain(*self._groups)

    def __len__(self) -> int:
        return sum(map(len, self._groups))

    def add(self, screen: Screen) -> None:
        min(reversed(self._groups), key=len).add(screen)

    def discard(self, screen: Screen) -> None:
        for group in self._groups:
            group.discard(screen)

    def next_group(self) -> list[Screen]:
        self._groups.rotate(-1)
        return list(self._groups[-1])


class Hub:
    def __init__(self) -> None:
        self.screens = PingGroups()
        self.directory = Directory()
        self._audiences: dict[str, Audience] = {}
        self._heartbeat = ProcessHeartbeat(on_new_name=self._report_everyone)
        self._listener = Listener(self._groups, self._hear)
        self._tasks: list[asyncio.Task[None]] = []
        self._starting = asyncio.Lock()
        self._boot_ms = clock.boot_ms()
        self.stopping = False

    @property
    def process(self) -> UUID:
        """The name of this process's heartbeat."""
        return self._heartbeat.process

    async def start(self) -> None:
        async with self._starting:
            if self._tasks:
                return
            await self._heartbeat.beat()
            self._tasks = [
                spawn(repeat(self._heartbeat.beat, every=1)),
                spawn(repeat(self.directory.refresh, every=1)),
                spawn(repeat(self._listener.check, every=5)),
                spawn(repeat(self._compare_versions, every=2)),
                spawn(repeat(self._visit_some, every=self.screens.seconds_between_groups)),
                *(spawn(repeat(each.catch_up, every=1)) for each in extensions.EXTENSIONS),
            ]

    async def stop(self) -> None:
        """Nobody is reported gone: their presence lapses, which gives them time to return."""
        self.stopping = True
        await queue.drain()
        for screen in self.screens:
            screen.dismiss(Refusal("restarting"))
        await asyncio.gather(*(screen.closed.wait() for screen in self.screens))
        self._listener.stop()
        for task in self._tasks:
            task.cancel()

    async def enter(self, code: str, screen: Screen) -> None:
        """Returns once the screen's first frame is on its way. Whatever happens, `leave` after."""
        is_new = code not in self._audiences
        audience = self._audiences[code] = self._audiences.get(code) or Audience(code)
        audience.add(screen)
        if is_new:
            # Before the room is loaded, so that no change falls between the two.
            await self._listener.sync()
        user_id = screen.user_id
        command = Look() if user_id is None else Connection(self._heartbeat.process, user_id, True)
        await queue.ask(code, Request(command), lambda replica: audience.seat(screen))

    def log_in(self, code: str, screen: Screen, login: Login | None) -> None:
        """For an anonymous screen, which must then `enter` again."""
        self._audiences[code].remove(screen)
        screen.login = login
        self._audiences[code].add(screen)

    def leave(self, code: str, screen: Screen) -> None:
        audience = self._audiences[code]
        audience.remove(screen)
        if screen.user_id and screen.user_id not in audience.screens and not self.stopping:
            self._report(audience, screen.user_id, is_open=False)
        if not audience.screens:
            audience.disband()
            del self._audiences[code]

    def peek(self, code: str, reply: queue.Reply) -> None:
        """Read this process's copy of a room between commits, without asking the database."""
        if audience := self._audiences.get(code):
            audience.peeking.append(reply)
            audience.queue.nudge()

    def _report(self, audience: Audience, user_id: int, *, is_open: bool) -> None:
        def reply(outcome: Replica | Refusal) -> None:
            if isinstance(outcome, Refusal) and outcome.code == "retry":
                self._heartbeat.doubt()

        audience.queue.submit(Request(Connection(self._heartbeat.process, user_id, is_open)), reply)

    def _report_everyone(self) -> None:
        for audience in self._audiences.values():
            for user_id in filter(None, audience.screens):
                self._report(audience, user_id, is_open=True)

    def _groups(self) -> set[str]:
        others = (group for extension in extensions.EXTENSIONS for group in extension.groups)
        return {broadcast.LOGINS_GROUP, *map(broadcast.room_group, self._audiences), *others}

    def _hear(self, message: dict[str, Any]) -> None:
        if message["type"] == "login.changed":
            audiences = self._audiences.values()
            if theirs := [
                s for each in audiences for s in each.screens.get(message["user_id"], ())
            ]:
                spawn(self._check_logins(theirs))
        elif extension := extensions.hearing(message):
            extension.hear(message)
        elif (audience := self._audiences.get(message["code"])) and (
            message["version"] > audience.queue.version
        ):
            audience.queue.submit(Request(Look()))

    async def _compare_versions(self) -> None:
        """Catch up on lost broadcasts, and move deadlines on screen after an outage."""
        if not self._audiences:
            return
        rooms = Room.objects.filter(code__in=list(self._audiences)).values_list("code", "version")
        for code, version in await readers.run(lambda: list(rooms)):
            audience = self._audiences.get(code)
            # After a failed commit a waiting `peek` has no replica to read, and a look loads one.
            if audience and (
                audience.drawn != (version, self._heartbeat.downtime) or audience.peeking
            ):
                audience.queue.submit(Request(Look()))

    async def _check_logins(self, screens: Iterable[Screen]) -> None:
        known = {screen: screen.login for screen in screens if screen.login}
        try:
            lapsed = await readers.run(logins.lapsed, known.values()) if known else {}
        except DATABASE_UNAVAILABLE:
            return  # Their turn comes round again, and meanwhile every write checks for itself.
        for screen, login in known.items():
            if login in lapsed:
                screen.dismiss(Refusal(lapsed[login]))

    async def _visit_some(self) -> None:
        """Ping screens and check their logins, a group at a time: all at once would stall moves."""
        self._announce_any_step()
        due = self.screens.next_group()
        frame = frames.ping()
        for screen in due:
            screen.send(frame)
        spawn(self._check_logins(due))

    def _announce_any_step(self) -> None:
        """Screens count down by the server's clock, so they need its new time and new deadlines."""
        if step := clock.step_since(self._boot_ms):
            self._boot_ms += step
            frame = frames.ping(stepped=True)
            for screen in self.screens:
                screen.send(frame)
            for audience in self._audiences.values():
                audience.queue.nudge()


hub = Hub()

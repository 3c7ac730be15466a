"""Players' reactions. They are counted and passed on, and never stored, so any may be lost."""

import asyncio
from collections import Counter, defaultdict
from functools import partial
from typing import Any

from msgspec import Struct, json

from games.contract import Command, Refusal, Role
from games.rooms import permissions
from games.rooms.commands import Request
from games.rooms.engine import broadcast
from games.rooms.engine.replica import Replica
from games.rooms.engine.tasks import spawn

from . import frames
from .extensions import Done
from .hub import hub
from .screen import Screen

MERGED_FOR_SECONDS = 0.3
EACH_A_SECOND = 3


class React(Command, frozen=True, tag="react"):
    emoji: str


class Reacted(Struct, tag="reactions"):
    counts: dict[str, int]


class Reactions:
    commands: tuple[type[Command], ...] = (React,)
    message_type = "room.reactions"
    groups: frozenset[str] = frozenset()

    def __init__(self) -> None:
        self._screens: dict[str, set[Screen]] = defaultdict(set)
        self._waiting: dict[str, Counter[str]] = {}
        self._sent_by = Counter[int]()

    def greet(self, code: str, screen: Screen) -> None:
        self._screens[code].add(screen)

    def part(self, code: str, screen: Screen) -> None:
        self._screens[code].discard(screen)
        if not self._screens[code]:
            del self._screens[code]

    def take(self, code: str, request: Request, done: Done, denial: Refusal | None = None) -> None:
        def count(room: Replica | Refusal) -> None:
            done(room if isinstance(room, Refusal) else self._count(room, request))

        hub.peek(code, count)

    def hear(self, message: dict[str, Any]) -> None:
        frame = frames.encode(Reacted(json.decode(message["counts"])))
        hub.peek(message["code"], partial(self._pass_on, frame))

    async def catch_up(self) -> None:
        self._sent_by.clear()

    def _count(self, room: Replica, request: Request) -> Refusal | None:
        assert request.login is not None
        assert isinstance(request.command, React)
        user, code = request.login.user_id, room.room.code
        if not room.roster.player_of(user):
            return Refusal("forbidden", "not_playing")
        if request.command.emoji not in room.room.emoji:
            return Refusal("invalid", "no_such_reaction")
        if not room.game.permissions(room.state).reactions:
            return Refusal("wrong_phase", "not_now")
        if self._sent_by[user] >= EACH_A_SECOND:
            return Refusal("rate_limited", limit=EACH_A_SECOND)
        self._sent_by[user] += 1
        if code not in self._waiting:
            self._waiting[code] = Counter()
            asyncio.get_running_loop().call_later(MERGED_FOR_SECONDS, self._send, code)
        self._waiting[code][request.command.emoji] += 1
        return None

    def _send(self, code: str) -> None:
        counts = json.encode(dict(self._waiting.pop(code))).decode()
        message: dict[str, str | int] = {"type": self.message_type, "code": code, "counts": counts}
        spawn(broadcast.send(broadcast.room_group(code), message))

    def _pass_on(self, frame: str, room: Replica | Refusal) -> None:
        """A crowd's phones are spared them: there they are for the big screen."""
        if isinstance(room, Refusal):
            return
        is_a_crowd = room.room.players > frames.CROWD
        for screen in self._screens.get(room.room.code, ()):
            role = permissions.role_given(room, screen.login, stand_in=None)
            if not is_a_crowd or role is not Role.PLAYER:
                screen.send(frame)

"""Chat on this process's sockets: those of rooms, and the front page's own."""

import time
from functools import partial
from typing import Any
from uuid import UUID

from django.conf import settings
from django.urls import re_path

from accounts import logins, policy
from accounts.logins import Login
from games.contract import Control, Refusal
from games.live.sockets import frames, handshake, parsing
from games.live.sockets.consumers import ScreenConsumer
from games.live.sockets.extensions import Done
from games.live.sockets.frames import encode
from games.live.sockets.hub import hub
from games.live.sockets.screen import Screen
from games.rooms.commands import Request
from games.rooms.engine import broadcast
from games.rooms.engine.tasks import readers
from games.rooms.models import Room

from . import online
from .commands import COMMANDS, refusal
from .feed import CHANGED, Feed, threads
from .models import LOBBY, Chat
from .reading import Mark

# In a crowd the list never stops changing, and each change goes to the whole crowd.
SECONDS_PER_VISITOR = 0.005


class VisitorList:
    def __init__(self) -> None:
        self._screens: set[Screen] = set()
        self._recorded: tuple[UUID, set[int]] | None = None
        self._frame: str | None = None
        self._next_look = 0.0

    def add(self, screen: Screen) -> None:
        self._screens.add(screen)
        if self._frame:
            screen.send(self._frame)

    def remove(self, screen: Screen) -> None:
        self._screens.discard(screen)

    async def refresh(self) -> None:
        await self._record({screen.user_id for screen in self._screens if screen.user_id})
        if not self._screens:
            self._frame = None
        elif time.monotonic() >= self._next_look:
            self._next_look = time.monotonic() + SECONDS_PER_VISITOR * len(self._screens)
            self._show(encode(await threads.run(online.look)))

    async def _record(self, user_ids: set[int]) -> None:
        latest = (hub.process, user_ids) if user_ids else None
        if latest != self._recorded:
            await threads.run(online.record, hub.process, user_ids)
            self._recorded = latest

    def _show(self, frame: str) -> None:
        if frame != self._frame:
            self._frame = frame
            for screen in self._screens:
                screen.send(frame)


class ChatExtension:
    commands = COMMANDS
    message_type = CHANGED
    groups = frozenset({broadcast.room_group(LOBBY)})

    def __init__(self) -> None:
        self.visitors = VisitorList()
        self._feeds: dict[str, Feed] = {}

    def greet(self, code: str, screen: Screen) -> None:
        if screen.login:
            self._feeds.setdefault(code, Feed(code)).add(screen)

    def part(self, code: str, screen: Screen) -> None:
        if feed := self._feeds.get(code):
            feed.screens.pop(screen, None)
            if not feed.screens:
                del self._feeds[code]

    def take(self, code: str, request: Request, done: Done, denial: Refusal | None = None) -> None:
        # The sender may have gone while this waited behind their other commands.
        (self._feeds.get(code) or Feed(code)).submit(request, done, denial)

    def hear(self, message: dict[str, Any]) -> None:
        if feed := self._feeds.get(message["code"]):
            feed.hear(message["version"])

    async def catch_up(self) -> None:
        marks = await threads.run(_marks, list(self._feeds)) if self._feeds else {}
        for code, mark in marks.items():
            if feed := self._feeds.get(code):
                feed.compare(mark)
        await self.visitors.refresh()


def _marks(codes: list[str]) -> dict[str, Mark]:
    rooms = Room.objects.filter(code__in=codes).values_list("code", "chat__version", "variant")
    marks = {code: Mark(version or 0, variant) for code, version, variant in rooms}
    if LOBBY in codes:
        marks[LOBBY] = Mark(Chat.at(LOBBY).version, None)
    return marks


chat = ChatExtension()


class LobbyConsumer(ScreenConsumer):
    async def admit(self) -> None:
        if not settings.LOBBY_CHAT:
            raise refusal("no_lobby")
        self.login = self.screen.login = await readers.run(self._identify)
        self.cleanup.callback(chat.part, LOBBY, self.screen)
        self.cleanup.callback(chat.visitors.remove, self.screen)
        chat.greet(LOBBY, self.screen)
        chat.visitors.add(self.screen)

    async def take(self, id: str | None, text: str | None) -> None:
        command = parsing.one_of(COMMANDS, text)
        allowed = not isinstance(command, Control) or self.login.may(command.staff_permission)
        denial = None if allowed else refusal("staff_only")
        chat.take(LOBBY, Request(command, self.login, id), partial(self._answer, id), denial)

    def _identify(self) -> Login:
        try:
            login = logins.from_session_key(handshake.session_key_of(self.scope))
        except logins.Banned:
            raise Refusal("banned") from None
        if login is None:
            raise Refusal("login_required", "name_required")
        if policy.shuts_out(login):
            raise Refusal("login_required", "account_required")
        if login.by_pass:
            raise Refusal("forbidden", "only_a_pass")
        return login

    def _answer(self, id: str | None, refused: Refusal | None) -> None:
        if refused:
            self.refuse(id, refused)
        else:
            self.screen.send(frames.encode(frames.Ack(id, version=0, you=None)))


urlpatterns: list[Any] = [re_path(r"^ws/chat/?$", LobbyConsumer.as_asgi())]

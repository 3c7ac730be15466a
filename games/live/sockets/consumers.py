"""The sockets. They parse, limit and pass on; rooms decide, and the hub sends the frames."""

from contextlib import ExitStack, suppress
from functools import partial
from typing import Any

from channels.consumer import get_handler_name
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings

from accounts import logins, policy
from games.contract import Control, Refusal
from games.rooms import permissions
from games.rooms.commands import Look, Request
from games.rooms.engine import clock
from games.rooms.engine.queue import Reply, queue_for
from games.rooms.engine.replica import Replica
from games.rooms.engine.tasks import DATABASE_UNAVAILABLE, readers, spawn

from . import extensions, frames, handshake, parsing
from .extensions import Extension
from .handshake import identifier
from .hub import hub
from .screen import CLOSE_CODES, Screen

# So many bursts of refused frames, without a rest in between, are a flood.
FLOOD_BURSTS = 4


class TokenBucket:
    """How fast one socket may send. It refills steadily."""

    def __init__(self) -> None:
        self._tokens = float(settings.FRAME_BURST)
        self._refused = 0
        self._counted_ms = clock.wall_ms()

    def spend(self) -> None:
        if not settings.RATE_LIMITS:
            return
        self._refill()
        if self._tokens >= 1:
            self._tokens -= 1
            return
        self._refused += 1
        flooding = self._refused > FLOOD_BURSTS * settings.FRAME_BURST
        raise Refusal("flooding" if flooding else "rate_limited", limit=settings.FRAMES_PER_SECOND)

    def _refill(self) -> None:
        now = clock.wall_ms()
        earned = max(0, now - self._counted_ms) * settings.FRAMES_PER_SECOND / 1000
        self._tokens, self._counted_ms = min(self._tokens + earned, settings.FRAME_BURST), now
        if self._tokens == settings.FRAME_BURST:
            self._refused = 0


class ScreenConsumer(AsyncWebsocketConsumer):
    """Accepts first, so that a refusal can reach a browser as a frame and a close code."""

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        """Channels' own loop starts a task and waits for Django's sync thread for every frame.

        It also gives each socket a channel, where the hub needs one for the whole process.
        """
        self.scope, self.base_send = scope, send
        self.screen = Screen(handshake.language_of(scope))
        self.tokens = TokenBucket()
        with ExitStack() as self.cleanup:
            self.cleanup.callback(self.screen.closed.set)
            while (message := await receive())["type"] != "websocket.disconnect":
                await getattr(self, get_handler_name(message))(message)

    async def connect(self) -> None:
        await self.accept()
        writing = spawn(self._write())
        writing.add_done_callback(lambda _: self.screen.closed.set())
        self.cleanup.callback(writing.cancel)
        hub.screens.add(self.screen)
        self.cleanup.callback(hub.screens.discard, self.screen)
        try:
            if hub.stopping:
                raise Refusal("restarting")
            await hub.start()
            await self.admit()
        except Refusal as refusal:
            self.screen.dismiss(refusal)
        except DATABASE_UNAVAILABLE:
            self.screen.dismiss(Refusal("retry"))

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if self.screen.close_code or hub.stopping:
            return
        id = parsing.id_of(text_data)
        try:
            self.tokens.spend()
            await self.take(id, text_data)
        except Refusal as refusal:
            self.refuse(id, refusal)

    async def admit(self) -> None:
        raise Refusal("no_such_room")

    async def take(self, id: str | None, text: str | None) -> None:
        raise Refusal("invalid", "listen_only")

    def refuse(self, id: str | None, refusal: Refusal) -> None:
        if refusal.code in CLOSE_CODES:
            self.screen.dismiss(refusal, id)
        else:
            self.screen.send(frames.error(id, refusal, self.screen.language))

    async def _write(self) -> None:
        # The client may be gone before `receive` has said so.
        with suppress(OSError):
            while (frame := await self.screen.next_frame()) is not None:
                await self.base_send({"type": "websocket.send", "text": frame})
            await self.close(self.screen.close_code)


class DirectoryConsumer(ScreenConsumer):
    async def admit(self) -> None:
        if policy.is_closed():
            key = handshake.session_key_of(self.scope) or ""
            found = (await readers.run(logins.from_session_keys, [key])).get(key)
            if not isinstance(found, logins.Login) or policy.shuts_out(found):
                raise Refusal("login_required", "account_required")
        self.cleanup.callback(hub.directory.remove, self.screen)
        await hub.directory.add(self.screen)


class RoomConsumer(ScreenConsumer):
    _queued = 0

    async def admit(self) -> None:
        self.screen.login, room = await identifier.identify(self.scope)
        self.code = room.code
        self.cleanup.callback(hub.leave, self.code, self.screen)
        for extension in extensions.EXTENSIONS:
            self.cleanup.callback(extension.part, self.code, self.screen)
        await self._enter()

    async def _enter(self) -> None:
        await hub.enter(self.code, self.screen)
        for extension in extensions.EXTENSIONS:
            extension.greet(self.code, self.screen)

    async def _log_in(self, id: str | None, token: str) -> None:
        """Go on as if the socket had been opened with this token, unless it has a login."""
        try:
            if self.screen.login is None:
                login, _room = await identifier.identify(handshake.with_token(self.scope, token))
                hub.log_in(self.code, self.screen, login)
                await self._enter()
        except (Refusal, *DATABASE_UNAVAILABLE) as error:
            # It may be half-way in. A new socket starts afresh.
            self.screen.dismiss(error if isinstance(error, Refusal) else Refusal("retry"), id)
        else:
            hub.peek(self.code, partial(self._answer, id))

    async def take(self, id: str | None, text: str | None) -> None:
        command = parsing.command_in(text)
        if isinstance(command, parsing.LogIn):
            await self._log_in(id, command.token)
            return
        if self.screen.login is None:
            raise Refusal("forbidden", "name_required")
        request = Request(
            command, self.screen.login, id, over_socket=True, language=self.screen.language
        )
        if (extension := extensions.taking(command)) is None:
            self._queue(request, partial(self._answer, id))
        elif self._queued or isinstance(command, Control):
            # It must not overtake this socket's own `join`, and only the room knows who runs it.
            self._queue(Request(Look()), partial(self._authorise, extension, request))
        else:
            extension.take(self.code, request, partial(self._conclude, id))

    def _queue(self, request: Request, reply: Reply) -> None:
        def counted(outcome: Replica | Refusal) -> None:
            self._queued -= 1
            reply(outcome)

        self._queued += 1
        queue_for(self.code).submit(request, counted)

    def _authorise(self, extension: Extension, request: Request, room: Replica | Refusal) -> None:
        if isinstance(room, Refusal):
            self.refuse(request.id, room)
            return
        denial = None
        try:
            if request.login and isinstance(request.command, Control):
                permissions.check_may_control(room, request.login, request.command)
        except Refusal as refusal:
            denial = refusal
        extension.take(self.code, request, partial(self._conclude, request.id), denial)

    def _conclude(self, id: str | None, refusal: Refusal | None) -> None:
        if refusal:
            self.refuse(id, refusal)
        else:
            hub.peek(self.code, partial(self._answer, id))

    def _answer(self, id: str | None, outcome: Replica | Refusal) -> None:
        if isinstance(outcome, Refusal):
            self.refuse(id, outcome)
        else:
            self.screen.has_acted = True
            self.screen.send(frames.ack(id, outcome, self.screen.login))

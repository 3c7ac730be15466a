"""Daphne, embedded, with the bounds and the orderly stop that it lacks.

Importing this module installs Twisted's reactor, so only `serve` does. Neither Daphne nor Twisted
has public hooks for most of this, so this module alone uses their private parts.
"""

import asyncio
import time
from collections.abc import Coroutine
from contextlib import suppress
from io import BytesIO
from typing import IO, Any

# This comes first: it chooses the reactor that the other imports would otherwise pick by default.
from daphne.server import Server, twisted_loop  # isort: skip

from daphne.http_protocol import HTTPFactory, WebRequest
from daphne.ws_protocol import WebSocketProtocol
from twisted.internet import reactor, tcp
from twisted.internet.error import CannotListenError
from websockets.frames import Frame, Opcode

from .bounds import BACKLOG, MAX_UNREAD_BYTES, PING_SECONDS, max_message_bytes
from .middleware import Application, Message, body_limit

LINGER_SECONDS = 5
MAX_WAITING_FRAMES = 8
READ_AGAIN_SECONDS = 0.01

# Twisted's timers follow the wall clock, so a step of it would fire or stall every time-out.
reactor.seconds = time.monotonic


class Daphne(Server):
    def __init__(self, application: Application) -> None:
        super().__init__(
            application,
            endpoints=["see listen()"],
            signal_handlers=False,
            ready_callable=self._set_up_sockets,
            ping_interval=PING_SECONDS,
            ping_timeout=PING_SECONDS,
            websocket_timeout=-1,
            websocket_max_message_size=max_message_bytes(),
            websocket_max_frame_size=max_message_bytes(),
        )
        # Daphne insists on an endpoint, but would serve it with its own unbounded requests.
        self.endpoints: list[str] = []
        self.stopping = False

    def _set_up_sockets(self) -> None:
        self.ws_factory.protocol = _Socket
        # By default a closing socket is reset at the clock's next whole second, which may be at
        # once. A slow client then never learns why it was closed.
        self.ws_factory.closeHandshakeTimeout = LINGER_SECONDS

    def listen(self, host: str, port: int) -> int:
        """Take the port and return its number. Connections wait until `run_until_complete`."""
        try:
            self._listener = reactor.listenTCP(port, _Factory(self), BACKLOG, host)
        except CannotListenError as error:
            raise error.socketError from None
        self._listener.transport = _Connection
        return int(self._listener.getHost().port)

    def run_until_complete(self, main: Coroutine[Any, Any, None]) -> None:
        with asyncio.Runner(loop_factory=lambda: twisted_loop) as runner:
            task = runner.get_loop().create_task(main)
            task.add_done_callback(lambda _: self.stop())
            self.run()
            task.result()

    def stop_listening(self) -> None:
        self.stopping = True
        self._listener.stopListening()

    async def drain(self, seconds: float) -> None:
        """Give the requests and sockets that are still open this long to finish."""
        deadline = time.monotonic() + seconds
        if unfinished := self._unfinished():
            await asyncio.wait(unfinished, timeout=seconds)
        # Twisted writes on a later turn of the loop, and has no event for having done so.
        with suppress(TimeoutError):
            async with asyncio.timeout(deadline - time.monotonic()):
                while reactor.getWriters():  # noqa: ASYNC110
                    await asyncio.sleep(0.01)

    async def handle_reply(self, protocol: Any, message: Message) -> None:
        if message["type"] == "websocket.send":
            protocol.send_text(message["text"])
        else:
            await super().handle_reply(protocol, message)
            if message.get("more_body"):
                await protocol.drained()

    def create_application(self, protocol: Any, scope: dict[str, Any]) -> Any:
        stored = {"stored_body": protocol.take_body()} if scope["type"] == "http" else {}
        return super().create_application(protocol, scope | stored)

    def kill_all_applications(self) -> None:
        """Daphne's own version fails on a connection that has no application yet."""
        for task in self._unfinished():
            task.cancel()

    def _unfinished(self) -> list[asyncio.Task[None]]:
        tasks = (details.get("application_instance") for details in self.connections.values())
        return [task for task in tasks if task and not task.done()]


class _Connection(tcp.Server):
    """Twisted asks the selector before each write, and tells it after: three system calls for one.

    This tries the write first, at the end of the loop's turn so that several can share it.
    """

    _flush_is_due = False

    @property
    def unsent(self) -> int:
        return int(len(self.dataBuffer) - self.offset + self._tempDataLen)

    def startWriting(self) -> None:
        if not self._flush_is_due:
            self._flush_is_due = True
            twisted_loop.call_soon(self._flush)

    def _flush(self) -> None:
        self._flush_is_due = False
        if not self.connected or self._aborting:
            return
        # The reactor deals with a connection that is closing, has failed or is full.
        if self.disconnecting or self.doWrite() or self.unsent:
            super().startWriting()


class _Socket(WebSocketProtocol):
    """Daphne reads frames as fast as they come, and queues any number for the application."""

    def send_text(self, text: str) -> None:
        """Round Autobahn's layers for masks, fragments and compression, which the site lacks."""
        # Nothing may follow a close frame, which the application hears of only later.
        if self.state == self.STATE_OPEN:
            self.transport.write(Frame(Opcode.TEXT, text.encode()).serialize(mask=False))
            if self.transport.unsent > MAX_UNREAD_BYTES:
                self.dropConnection(abort=True)

    def dataReceived(self, data: bytes) -> None:
        super().dataReceived(data)
        if self._is_behind():
            self.transport.pauseProducing()
            self._resume_when_caught_up()

    def _resume_when_caught_up(self) -> None:
        if self._is_behind():
            reactor.callLater(READ_AGAIN_SECONDS, self._resume_when_caught_up)
        else:
            self.transport.resumeProducing()

    def _is_behind(self) -> bool:
        waiting = getattr(self, "application_queue", None)
        is_closed = self.state == self.STATE_CLOSED
        return waiting is not None and not is_closed and waiting.qsize() > MAX_WAITING_FRAMES


class _Request(WebRequest):
    """Twisted stores a whole body, of any size, before ASGI middleware sees its first byte."""

    content: Any
    received = 0
    refused = False

    def gotLength(self, length: int | None) -> None:
        super().gotLength(length)
        # Twisted would parse an upload for nobody to read, while every socket waits.
        self._parsePOSTFormSubmission = False
        # The request itself is told its path only once the body is in.
        self.limit = body_limit(self.channel._path.decode("latin-1"))
        if length and length > self.limit.size:
            self.requestHeaders.removeHeader(b"Expect")
            self._refuse()

    def handleContentChunk(self, data: bytes) -> None:
        if self.refused:
            return
        self.received += len(data)
        if self.received > self.limit.size:
            self._refuse()
        else:
            super().handleContentChunk(data)

    def process(self) -> None:
        if self.refused or self.server.stopping:
            self.channel.loseConnection()
        else:
            super().process()

    def take_body(self) -> IO[bytes]:
        """Twisted has a long one on disk, and Daphne would read all of it into memory."""
        body: IO[bytes] = self.content
        self.content = BytesIO()
        body.seek(0)
        return body

    async def drained(self) -> None:
        """Daphne never waits for a slow client, so a long download would pile up in memory."""
        while self.channel and self.channel._waitingForTransport:  # noqa: ASYNC110
            await asyncio.sleep(0.01)

    def _refuse(self) -> None:
        self.refused = True
        body = self.limit.refusal()
        self.transport.write(
            b"HTTP/1.1 413 Content Too Large\r\nConnection: close\r\n"
            b"Content-Type: application/json\r\nContent-Length: %d\r\n\r\n%s" % (len(body), body)
        )
        # Closing on a client that is still sending would reset it before it reads the reply.
        reactor.callLater(LINGER_SECONDS, self.transport.abortConnection)


class _Factory(HTTPFactory):
    def buildProtocol(self, address: object) -> Any:
        protocol = super().buildProtocol(address)
        protocol.requestFactory = _Request
        return protocol

"""Uvicorn, embedded, with the same bounds and the same orderly stop as Daphne.

It is the default on Windows. Elsewhere it is the optional extra `fast`, so only `serve` imports
this, and only when asked.
"""

import asyncio
import logging
import socket
from collections.abc import Coroutine, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

from uvicorn import Config, Server
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.frames import Frame, Opcode
from websockets.protocol import State

from .bounds import BACKLOG, MAX_UNREAD_BYTES, PING_SECONDS, max_message_bytes
from .middleware import Application

# Longer than a proxy keeps an idle connection, or it could reuse one just as it closes.
KEEP_ALIVE_SECONDS = 130
ACCEPT_AGAIN_SECONDS = 0.01

logger = logging.getLogger(__name__)


class Uvicorn(Server):
    def __init__(self, application: Application) -> None:
        config = Config(
            application,
            interface="asgi3",
            lifespan="off",
            backlog=BACKLOG,
            timeout_keep_alive=KEEP_ALIVE_SECONDS,
            ws=_Socket,
            ws_max_size=max_message_bytes(),
            ws_ping_interval=PING_SECONDS,
            ws_ping_timeout=PING_SECONDS,
            # A compressor for each socket would take more memory than all the rest of it.
            ws_per_message_deflate=False,
            # The site works out client addresses itself, from its count of trusted proxies.
            proxy_headers=False,
            log_config=None,
            access_log=False,
        )
        super().__init__(config)

    def listen(self, host: str, port: int) -> int:
        """Take the port and return its number. Connections wait until `run_until_complete`."""
        self._listener = socket.create_server(
            (host, port),
            family=socket.AF_INET6 if ":" in host else socket.AF_INET,
            backlog=BACKLOG,
            dualstack_ipv6=host == "::" and socket.has_dualstack_ipv6(),
        )
        self._listener.setblocking(False)
        return int(self._listener.getsockname()[1])

    def run_until_complete(self, main: Coroutine[Any, Any, None]) -> None:
        with asyncio.Runner(loop_factory=self.config.get_loop_factory()) as runner:
            runner.get_loop().set_exception_handler(_report_unless_a_phone_dropped)
            self._serving = runner.get_loop().create_task(self.serve(sockets=[]))
            self._accepting = runner.get_loop().create_task(self._accept())
            runner.run(main)

    def stop_listening(self) -> None:
        self._accepting.cancel()

    async def _accept(self) -> None:
        """On Windows, asyncio's own server stops listening for good when one accept fails.

        A phone that drops while it connects is enough (python/cpython#93821).
        """
        loop = asyncio.get_running_loop()
        was_failing = False
        with self._listener:
            async with asyncio.TaskGroup() as arrivals:
                while True:
                    try:
                        connection, _ = await loop.sock_accept(self._listener)
                    except OSError as error:
                        if not was_failing:
                            logger.warning("A connection could not be accepted: %s", error)
                        was_failing = True
                        # An error that lasts, such as too many open files, must not hog the loop.
                        await asyncio.sleep(ACCEPT_AGAIN_SECONDS)
                    else:
                        was_failing = False
                        arrivals.create_task(self._take_over(connection))

    async def _take_over(self, connection: socket.socket) -> None:
        http: Any = self.config.http_protocol_class
        protocol = partial(
            http, config=self.config, server_state=self.server_state, app_state=self.lifespan.state
        )
        try:
            connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
            await asyncio.get_running_loop().connect_accepted_socket(protocol, connection)
        except Exception as error:
            logger.warning("A connection was lost as it began: %r", error)
            connection.close()

    async def drain(self, seconds: float) -> None:
        """Give the requests and sockets that are still open this long to finish."""
        self.should_exit = True
        await asyncio.wait([self._serving], timeout=seconds)
        # It would print a traceback for each request that is now cut short.
        logging.getLogger("uvicorn.error").disabled = True

    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        """`serve` handles them, so that sockets hear that the site is restarting."""
        yield


def _report_unless_a_phone_dropped(
    loop: asyncio.AbstractEventLoop, context: dict[str, Any]
) -> None:
    """On Windows, asyncio prints a traceback when it accepts or closes a reset connection."""
    source = repr(context.get("handle") or context.get("future"))
    is_routine = "_call_connection_lost" in source or "accept_coro" in source
    if not (is_routine and isinstance(context.get("exception"), OSError)):
        loop.default_exception_handler(context)


class _Socket(WebSocketsSansIOProtocol):
    def connection_made(self, transport: Any) -> None:
        super().connection_made(transport)
        transport.set_write_buffer_limits(MAX_UNREAD_BYTES)

    async def send(self, message: Any) -> None:
        is_open = self.conn.state is State.OPEN and not self.disconnected
        if is_open and "text" in message:
            self.transport.write(Frame(Opcode.TEXT, message["text"].encode()).serialize(mask=False))
        else:
            await super().send(message)

    def pause_writing(self) -> None:
        self.disconnected = True
        self.transport.abort()

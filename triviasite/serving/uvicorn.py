"""Uvicorn, embedded, with the same bounds and the same orderly stop as Daphne.

It is the optional extra `fast`, so only `serve --server uvicorn` imports this.
"""

import asyncio
import logging
import socket
from collections.abc import Coroutine, Iterator
from contextlib import contextmanager
from typing import Any

from uvicorn import Config, Server
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.protocol import State

from .bounds import BACKLOG, MAX_UNREAD_BYTES, PING_SECONDS, max_message_bytes
from .framing import text_frame
from .guards import Application

# Longer than a proxy keeps an idle connection, or it could reuse one just as it closes.
KEEP_ALIVE_SECONDS = 130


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
        self._listener = socket.create_server((host, port), backlog=BACKLOG)
        return int(self._listener.getsockname()[1])

    def run_until_complete(self, main: Coroutine[Any, Any, None]) -> None:
        with asyncio.Runner(loop_factory=self.config.get_loop_factory()) as runner:
            self._serving = runner.get_loop().create_task(self.serve([self._listener]))
            runner.run(main)

    def stop_listening(self) -> None:
        for server in getattr(self, "servers", ()):
            server.close()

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


class _Socket(WebSocketsSansIOProtocol):
    def connection_made(self, transport: Any) -> None:
        super().connection_made(transport)
        transport.set_write_buffer_limits(MAX_UNREAD_BYTES)

    async def send(self, message: Any) -> None:
        is_open = self.conn.state is State.OPEN and not self.disconnected
        if is_open and "text" in message:
            self.transport.write(text_frame(message["text"]))
        else:
            await super().send(message)

    def pause_writing(self) -> None:
        self.disconnected = True
        self.transport.abort()

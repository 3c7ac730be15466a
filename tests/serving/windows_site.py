"""The real site, as near to how it runs on Windows as another system allows.

It lacks the packages that Windows does not get, and runs on Python's own Proactor loop. Only the
completion port under that loop is a stand-in. While the data folder holds a file called `drop`,
the next connection fails as it does there when a phone drops before it has been accepted.
"""

import errno
import selectors
import sys
from asyncio.proactor_events import BaseProactorEventLoop
from functools import partial

from django.conf import settings

from tests.support.site import CHECKOUT
from triviasite.__main__ import main

OPTIONS = {"program": [sys.executable, "-m", __name__], "env": {"PYTHONPATH": str(CHECKOUT)}}


class CompletionPort:
    """Carries out each operation once its socket is ready, and completes its future."""

    def __init__(self):
        self._waiting = {}

    def set_loop(self, loop):
        self._loop = loop

    def accept(self, listener):
        return self._when(listener, selectors.EVENT_READ, partial(_accept, listener))

    def recv(self, sock, size):
        return self._when(sock, selectors.EVENT_READ, partial(sock.recv, size))

    def recv_into(self, sock, buffer):
        return self._when(sock, selectors.EVENT_READ, partial(sock.recv_into, buffer))

    def send(self, sock, data):
        return self._when(sock, selectors.EVENT_WRITE, partial(_send, sock, bytes(data)))

    def select(self, timeout):
        self._waiting = {
            (sock, event): (future, operation)
            for (sock, event), (future, operation) in self._waiting.items()
            if not future.done() and sock.fileno() != -1
        }
        events = {}
        for sock, event in self._waiting:
            events[sock] = events.get(sock, 0) | event
        with selectors.PollSelector() as selector:
            for sock, mask in events.items():
                selector.register(sock, mask)
            ready = {key.fileobj: mask for key, mask in selector.select(timeout)}
        for (sock, event), (future, operation) in self._waiting.items():
            if ready.get(sock, 0) & event:
                try:
                    future.set_result(operation())
                except OSError as error:
                    future.set_exception(error)
        return []

    def close(self, *_):
        pass

    _stop_serving = close

    def _when(self, sock, event, operation):
        future = self._loop.create_future()
        self._waiting[sock, event] = future, operation
        return future


def _accept(listener):
    connection, address = listener.accept()
    if (drop := settings.DATA_DIR / "drop").exists():
        connection.close()
        drop.unlink()
        raise OSError(errno.EINVAL, "The specified network name is no longer available")
    return connection, address


def _send(sock, data):
    sock.setblocking(True)
    sock.sendall(data)
    return len(data)


class ProactorLoop(BaseProactorEventLoop):
    def __init__(self):
        super().__init__(CompletionPort())
        self.call_soon(self._loop_self_reading)


if __name__ == "__main__":
    sys.modules |= dict.fromkeys(["httptools", "psycopg", "uvloop"])
    from uvicorn.loops import asyncio as loops

    loops.asyncio_loop_factory = lambda use_subprocess: ProactorLoop
    main()

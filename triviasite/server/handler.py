"""Django's views on a fixed set of threads.

Django's own ASGI handler starts a thread and a database connection for each request, and crosses
to it and back twice for each middleware. That took more time than the views, which are all sync.
"""

import asyncio
import os
import re
from collections.abc import AsyncIterator
from concurrent.futures import ThreadPoolExecutor
from tempfile import SpooledTemporaryFile
from typing import IO, Any

from asgiref.sync import sync_to_async
from django.conf import settings
from django.core import signals
from django.core.exceptions import RequestAborted
from django.core.handlers.asgi import ASGIHandler
from django.http import HttpResponseBase, StreamingHttpResponse

from .middleware import Scope

PASSWORD_PATHS = re.compile(r"/(accounts|_allauth)/(.+/)?(login|signup|password/change|delete)/?")


class PooledHandler(ASGIHandler):
    def __init__(self) -> None:
        self.load_middleware(is_async=False)
        self._threads = ThreadPoolExecutor(settings.HTTP_THREADS, "http")
        # Hashing is slow on purpose. A wave of logins queues here, and leaves a core for games.
        cores_for_hashing = min(max(1, (os.cpu_count() or 1) - 1), settings.PASSWORD_THREADS)
        self._password_threads = ThreadPoolExecutor(cores_for_hashing, "password")
        # These wait for the provider of single sign-on, which may not answer.
        self._sso_threads = ThreadPoolExecutor(settings.SSO_THREADS, "sso")

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        try:
            body = scope.get("stored_body") or await self.read_body(receive)
        except RequestAborted:
            return
        threads = self._threads_for(scope)
        with body:
            respond = sync_to_async(self._respond, thread_sensitive=False, executor=threads)
            response = await respond(scope, body)
        if response.streaming:
            await self._stream(response, receive, send)
        else:
            await self.send_response(response, send)

    def _threads_for(self, scope: Scope) -> ThreadPoolExecutor:
        if scope["path"].startswith("/accounts/oidc/"):
            return self._sso_threads
        hashes = scope["method"] == "POST" and PASSWORD_PATHS.fullmatch(scope["path"])
        return self._password_threads if hashes else self._threads

    async def _stream(self, response: HttpResponseBase, receive: Any, send: Any) -> None:
        """A player drops a clip whenever it seeks, and the rest need not be read."""

        async def until_gone() -> None:
            while (await receive())["type"] != "http.disconnect":
                pass
            sending.cancel()

        async with asyncio.TaskGroup() as tasks:
            sending = tasks.create_task(self.send_response(response, send))
            listening = tasks.create_task(until_gone())
            sending.add_done_callback(lambda _task: listening.cancel())

    def _respond(self, scope: Scope, body: Any) -> HttpResponseBase:
        signals.request_started.send(sender=type(self), scope=scope)
        request, refusal = self.create_request(scope, body)
        response = self.get_response(request) if request else refusal
        assert response is not None
        try:
            holds_a_thread = isinstance(response, StreamingHttpResponse) and not response.is_async
            return _read_out(response) if holds_a_thread else response
        finally:
            response.close()


def _read_out(streaming: Any) -> StreamingHttpResponse:
    """Onto disk if it is long, so that a slow download holds no memory, thread or connection."""
    spool = SpooledTemporaryFile(settings.FILE_UPLOAD_MAX_MEMORY_SIZE)  # noqa: SIM115
    # Not writelines, which moves to disk only once it has written everything.
    for piece in streaming:
        spool.write(piece)
    response = StreamingHttpResponse(_chunks(spool), status=streaming.status_code)
    response.headers, response.cookies = streaming.headers, streaming.cookies
    response.headers.setdefault("Content-Length", str(spool.tell()))
    return response


async def _chunks(spool: IO[bytes]) -> AsyncIterator[bytes]:
    with spool:
        spool.seek(0)
        while chunk := spool.read(ASGIHandler.chunk_size):
            yield chunk
            await asyncio.sleep(0)  # Sockets get a turn, however fast the client reads.

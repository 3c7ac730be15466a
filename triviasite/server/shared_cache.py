"""Answers from memory what a whole hall asks for at once: static files, words and pictures.

Django makes each answer once. Its `Cache-Control` says whether it may be shared, and for how long.
"""

import asyncio
import re
import time
from typing import Any, NamedTuple

from .middleware import Application, Message, Receive, Scope, Send

PATHS = re.compile(r"/static/.*|/logo|/[a-z-]+/words-\w+\.js|/api/v1/rooms/\w+/pictures/\w+")
SHARED_SECONDS = re.compile(rb"\bs-maxage=(\d+)")
# A program is told when its token is bad. A request with a body could stall all who wait for it.
UNSHARED_HEADERS = frozenset((b"authorization", b"content-length", b"transfer-encoding"))
MAX_BYTES = 64 * 1024 * 1024

# The path, and whether the browser takes gzip.
Key = tuple[str, bool]


class Answer(NamedTuple):
    start: Message
    body: bytes
    expires: float


class SharedCache:
    def __init__(self, app: Application) -> None:
        self.app = app
        self._answers: dict[Key, Answer] = {}
        self._being_made: dict[Key, asyncio.Event] = {}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers = dict(scope["headers"])
        is_plain = scope["method"] == "GET" and UNSHARED_HEADERS.isdisjoint(headers)
        if not is_plain or not PATHS.fullmatch(scope["path"]):
            return await self.app(scope, receive, send)
        key = scope["path"], b"gzip" in headers.get(b"accept-encoding", b"")
        if being_made := self._being_made.get(key):
            await being_made.wait()
        answer = self._answers.get(key)
        if answer is None or answer.expires < time.monotonic():
            if being_made:
                # That answer could not be shared, so each who waited asks Django alone.
                return await self.app(scope, receive, send)
            answer = await self._make(key, scope, receive)
        if answer:
            await send(answer.start)
            await send({"type": "http.response.body", "body": answer.body})
        return None

    async def _make(self, key: Key, scope: Scope, receive: Receive) -> Answer | None:
        """It is gathered whole, so that a slow phone holds up none of those who wait for it."""
        messages: list[Any] = []

        async def gather(message: Message) -> None:
            messages.append(message)

        # However this asker spelt it, the answer must be encoded as its key says.
        headers = [each for each in scope["headers"] if each[0] != b"accept-encoding"]
        headers.append((b"accept-encoding", b"gzip" if key[1] else b"identity"))
        self._being_made[key] = asyncio.Event()
        try:
            await self.app({**scope, "headers": headers}, receive, gather)
        finally:
            self._being_made.pop(key).set()
        if not messages:
            return None
        start, body = messages[0], b"".join(each.get("body", b"") for each in messages[1:])
        answer = Answer(start, body, time.monotonic() + (seconds := _seconds_to_share(start)))
        if seconds:
            self._keep(key, answer)
        return answer

    def _keep(self, key: Key, answer: Answer) -> None:
        now = time.monotonic()
        self._answers = {k: each for k, each in self._answers.items() if each.expires > now}
        if sum(len(each.body) + 1024 for each in self._answers.values()) > MAX_BYTES:
            self._answers.clear()
        self._answers[key] = answer


def _seconds_to_share(start: Message) -> int:
    headers = {name.lower(): value for name, value in start["headers"]}
    found = SHARED_SECONDS.search(headers.get(b"cache-control", b""))
    return int(found[1]) if found and start["status"] == 200 and b"set-cookie" not in headers else 0

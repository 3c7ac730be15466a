"""ASGI middleware: the limit on a request's body, and whether the browser used HTTPS."""

import json
from collections.abc import Awaitable, Callable, Mapping
from typing import Any, NamedTuple

from django.conf import settings

Scope = dict[str, Any]
Message = Mapping[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]
Application = Callable[..., Awaitable[None]]

# What a form wraps round a file, so that a file of exactly the limit gets through.
FORM_BYTES = 16 * 1024


class Limit(NamedTuple):
    subject: str
    configured: int
    wrapping: int = 0

    @property
    def size(self) -> int:
        return self.configured + self.wrapping

    def refusal(self) -> bytes:
        """The body of a 413 reply."""
        message = f"{self.subject} may be at most {self.configured:,} bytes."
        return json.dumps({"code": "too_large", "message": message}).encode()


def body_limit(path: str) -> Limit:
    if path == settings.IMPORT_PATH:
        return Limit("An upload", settings.MAX_ZIP_BYTES, FORM_BYTES)
    if path == settings.CLIP_PATH:
        return Limit("A clip", settings.MAX_CLIP_BYTES, FORM_BYTES)
    if path.startswith(settings.UPLOAD_PATHS):
        return Limit("An upload", settings.MAX_UPLOAD_BYTES, FORM_BYTES)
    return Limit("A request body", settings.MAX_BODY_BYTES)


class BodyLimit:
    """Refuses an oversized body. It keeps none of it: the handler stores a large one on disk."""

    def __init__(self, app: Application, limit_for: Callable[[str], Limit]) -> None:
        self.app = app
        self.limit_for = limit_for

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        limit = self.limit_for(scope["path"])
        declared = dict(scope["headers"]).get(b"content-length", b"")
        if declared.isdigit() and int(declared) > limit.size:
            return await self._refuse(send, limit)
        received = 0

        async def counting() -> Message:
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            if received <= limit.size:
                return message
            await self._refuse(send, limit)
            # The handler reads a whole body before it answers, and gives up on this.
            return {"type": "http.disconnect"}

        return await self.app(scope, counting, send)

    async def _refuse(self, send: Send, limit: Limit) -> None:
        headers = [(b"content-type", b"application/json")]
        await send({"type": "http.response.start", "status": 413, "headers": headers})
        await send({"type": "http.response.body", "body": limit.refusal()})


class BrowserScheme:
    """Takes a trusted proxy's word, or else the public URL's. Never the client's.

    SECURE_PROXY_SSL_HEADER would redirect for ever behind a proxy that sends no such header,
    and would redirect a health check that came through none.
    """

    def __init__(self, app: Application) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await self.app(scope | {"scheme": "https" if _secure(scope) else "http"}, receive, send)


def _secure(scope: Scope) -> bool:
    said = b",".join(value for name, value in scope["headers"] if name == b"x-forwarded-proto")
    if not (said and settings.TRUSTED_PROXIES):
        return settings.PUBLIC_URL.startswith("https:")
    from_proxies = said.split(b",")[-settings.TRUSTED_PROXIES :]
    return from_proxies[0].strip().lower() == b"https"

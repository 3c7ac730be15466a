"""The real site, plus a slow view, a long download and a socket that says too much."""

import asyncio
import os
import sys
from contextlib import suppress

import django
from django.conf import settings
from django.http import HttpResponse, StreamingHttpResponse
from django.urls import path

from tests.support import wait_until
from tests.support.site import CHECKOUT
from triviasite.__main__ import main

OPTIONS = {"program": [sys.executable, "-m", __name__], "env": {"PYTHONPATH": str(CHECKOUT)}}
FLOOD_FRAMES = 1000
DOWNLOAD_BYTES = 60_000_000


def slow(request):
    (settings.DATA_DIR / "entered").touch()
    wait_until((settings.DATA_DIR / "released").exists, timeout=120)
    return HttpResponse("finished")


def download(request):
    return StreamingHttpResponse(bytes(10_000) for _ in range(DOWNLOAD_BYTES // 10_000))


async def flood(scope, receive, send):
    await receive()
    await send({"type": "websocket.accept"})
    with suppress(OSError):  # How Uvicorn says that the client is gone.
        for _ in range(FLOOD_FRAMES):
            await send({"type": "websocket.send", "text": "x" * 64 * 1024})
            await asyncio.to_thread(int)  # Lets the server write what the client will take.
    (settings.DATA_DIR / "flooded").touch()


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "triviasite.settings"
    django.setup()
    from games.live.sockets import routing
    from triviasite import urls

    urls.urlpatterns.insert(0, path("slow", slow))
    urls.urlpatterns.insert(0, path("download", download))
    routing.urlpatterns.insert(0, path("flood", flood))
    main()

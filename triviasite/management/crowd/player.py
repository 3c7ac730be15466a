"""One scripted player: a guest on a real socket, who takes a moment over each move."""

import asyncio
import json
import random
from collections.abc import AsyncGenerator
from contextlib import aclosing, suppress
from typing import cast
from uuid import uuid4

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed

from triviasite.server.process import cancel

from .moves import Json, move_for
from .site import LocalSite, Refused

Sockets = AsyncGenerator[ClientConnection, None]

# Other refusals come of being slow or unlucky, as a person may be.
FATAL = {"locked", "room_full", "name_taken", "forbidden", "kicked", "banned"}
FINAL_CLOSE_CODES = {4401, 4403, 4404}


class Player:
    def __init__(self, name: str, seconds: float) -> None:
        self.name = name
        self._seconds = seconds
        self._frame: Json = {}
        self._changed = asyncio.Event()

    async def play(self, site: LocalSite, code: str) -> None:
        """Comes back after a restart of the site. Raises Refused when it is sent away."""
        await self._think()
        headers = await asyncio.to_thread(site.log_in_guest, self.name)
        connections = connect(site.socket_url(code), additional_headers=headers, proxy=None)
        # Closed here, or asyncio complains of each one at Ctrl-C.
        async with aclosing(cast(Sockets, aiter(connections))) as sockets:
            async for socket in sockets:
                await self._use(socket)
                if socket.close_code in FINAL_CLOSE_CODES:
                    return

    async def _use(self, socket: ClientConnection) -> None:
        moving = asyncio.create_task(self._move(socket))
        try:
            with suppress(ConnectionClosed):
                await self._listen(socket)
        finally:
            await cancel(moving)

    async def _listen(self, socket: ClientConnection) -> None:
        await _send(socket, {"type": "join"})
        async for message in socket:
            frame = json.loads(message)
            if frame["type"] == "state":
                self._frame = frame
                self._changed.set()
            elif frame["type"] == "error" and frame["code"] in FATAL:
                raise Refused(frame["message"])

    async def _move(self, socket: ClientConnection) -> None:
        with suppress(ConnectionClosed):
            while await self._changed.wait():
                self._changed.clear()
                if move_for(self._frame):
                    await self._think()
                    # Afresh, because the game may have moved on.
                    if move := move_for(self._frame):
                        await _send(socket, move)

    async def _think(self) -> None:
        await asyncio.sleep(self._seconds * random.uniform(0.25, 1.75))


async def _send(socket: ClientConnection, command: Json) -> None:
    await socket.send(json.dumps({"id": uuid4().hex, **command}))

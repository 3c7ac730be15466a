"""This process's one subscription to the channel layer."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from typing import Any

from channels.layers import get_channel_layer
from redis import RedisError

from games.rooms.engine.broadcast import PATIENCE_SECONDS
from games.rooms.engine.tasks import spawn, surviving

logger = logging.getLogger(__name__)

ECHO = {"type": "echo"}


def _is_news(record: logging.LogRecord) -> bool:
    """The layer logs a traceback for each second without Redis. `Listener` says it once."""
    return not (record.exc_info and isinstance(record.exc_info[1], RedisError))


logging.getLogger("channels_redis.pubsub").addFilter(_is_news)


class Listener:
    """Follows groups as far as the layer allows. When it is down, `check` tries again later."""

    def __init__(self, wanted: Callable[[], set[str]], hear: Callable[[Any], None]) -> None:
        self._wanted, self._hear = wanted, hear
        self._groups: set[str] = set()
        self._channel: str | None = None
        self._receiving: asyncio.Task[None] | None = None
        self._lock = asyncio.Lock()
        self._awaiting_echo = False
        self._unavailable = False

    async def sync(self) -> None:
        await self._attempt(self._sync)

    async def check(self) -> None:
        """A subscription can die without a word, so talk to ourselves and expect to be heard."""
        if await self._attempt(self._check) and self._unavailable:
            self._unavailable = False
            logger.info("The channel layer is back.")

    def stop(self) -> None:
        if self._receiving:
            self._receiving.cancel()

    async def _attempt(self, step: Callable[[Any], Awaitable[None]]) -> bool:
        try:
            async with asyncio.timeout(PATIENCE_SECONDS), self._lock:
                await step(get_channel_layer())
        except Exception as error:
            if not self._unavailable:
                # A time-out has no text, and redis-py's repr has no cause.
                cause = str(error) or type(error).__name__
                logger.warning("The channel layer is unavailable, so news will be late: %s", cause)
            self._unavailable = True
            return False
        return True

    async def _check(self, layer: Any) -> None:
        if self._channel:
            is_deaf, self._awaiting_echo = self._awaiting_echo, True
            # This raises while the layer is down, when subscribing afresh would be of no use.
            await layer.send(self._channel, ECHO)
            if is_deaf:
                await self._forget(layer)
        await self._sync(layer)

    async def _forget(self, layer: Any) -> None:
        # A time-out ends the Redis layer's receiver for good, and every flush would raise it again.
        for shard in getattr(layer, "_shards", ()):
            if shard._receive_task and shard._receive_task.done():
                shard._receive_task = None
        self.stop()
        self._groups, self._channel, self._receiving = set(), None, None
        self._awaiting_echo = False
        await layer.flush()

    async def _sync(self, layer: Any) -> None:
        self._channel = self._channel or await layer.new_channel()
        if self._receiving is None or self._receiving.done():
            self._receiving = spawn(self._receive(layer))
        wanted = self._wanted()
        for group in wanted - self._groups:
            await layer.group_add(group, self._channel)
            self._groups.add(group)
        for group in self._groups - wanted:
            await layer.group_discard(group, self._channel)
            self._groups.discard(group)

    async def _receive(self, layer: Any) -> None:
        while True:
            if (message := await layer.receive(self._channel)) == ECHO:
                self._awaiting_echo = False
            else:
                with surviving("Acting on a broadcast"):
                    self._hear(message)

"""Redis as a cache, and going on without it: it holds nothing that a login or a game needs."""

import functools
import logging
import time
from collections.abc import Callable
from typing import Any, TypeVar

from django.core.cache.backends.base import BaseCache
from django.core.cache.backends.locmem import LocMemCache
from django.core.cache.backends.redis import RedisCache
from redis import RedisError
from redis.backoff import NoBackoff
from redis.retry import Retry

T = TypeVar("T")

# The one retry replaces a connection that a restart of Redis has broken.
IMPATIENT: dict[str, Any] = {
    "socket_connect_timeout": 0.5,
    "socket_timeout": 0.5,
    "retry": Retry(NoBackoff(), retries=1),
}
REST_SECONDS = 5

logger = logging.getLogger(__name__)


class Breaker:
    """Leaves Redis alone after a failure, so that a crowd does not queue for its time-outs."""

    def __init__(self, consequence: str) -> None:
        self._consequence = consequence
        self._next_try = 0.0

    def call(self, attempt: Callable[[], T], otherwise: Callable[[], T]) -> T:
        if time.monotonic() >= self._next_try:
            try:
                return attempt()
            except RedisError as error:
                self._next_try = time.monotonic() + REST_SECONDS
                logger.warning("Redis is unavailable, so %s: %s", self._consequence, error)
        return otherwise()


def _wherever_it_works(operation: str) -> Callable[..., Any]:
    def perform(self: "RedisOrMemoryCache", *args: Any, **kwargs: Any) -> Any:
        return self.breaker.call(
            lambda: getattr(self.redis, operation)(*args, **kwargs),
            otherwise=lambda: getattr(self.memory, operation)(*args, **kwargs),
        )

    return perform


class RedisOrMemoryCache(BaseCache):
    """While Redis is down each process counts alone, so guessing a password stays slow."""

    def __init__(self, location: str, params: dict[str, Any]) -> None:
        super().__init__(params)
        self.redis, self.breaker = _shared(location)
        self.memory = LocMemCache(location, params)

    add = _wherever_it_works("add")
    get = _wherever_it_works("get")
    set = _wherever_it_works("set")
    touch = _wherever_it_works("touch")
    incr = _wherever_it_works("incr")
    delete = _wherever_it_works("delete")
    clear = _wherever_it_works("clear")


@functools.cache
def _shared(url: str) -> tuple[RedisCache, Breaker]:
    """Under ASGI Django makes a backend for each request, and each would connect afresh."""
    return RedisCache(url, {"OPTIONS": IMPATIENT}), Breaker("each process counts logins alone")

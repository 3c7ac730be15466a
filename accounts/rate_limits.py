"""Counts over a stretch of time, shared by all processes when there is a Redis.

These calls may wait for Redis, so async code makes them in a thread.
"""

import functools
import math
import time
from collections.abc import Callable
from dataclasses import dataclass

from django.conf import settings
from limits import RateLimitItemPerSecond
from limits.storage import MemoryStorage, RedisStorage
from limits.strategies import FixedWindowRateLimiter

from .redis_outage import IMPATIENT, Breaker


@dataclass(frozen=True)
class Quota:
    """So many of something in so many seconds for each key, such as an address or a user's id.

    Both methods return the seconds to wait, for Retry-After, or 0 for "go ahead". They say 0
    when rate limits are off, and while Redis is down.
    """

    name: str
    amount: int
    seconds: int

    def hit(self, key: str | int, cost: int = 1) -> int:
        """Count one, or `cost`."""
        return self._ask(FixedWindowRateLimiter.hit, str(key), cost)

    def test(self, key: str | int, cost: int = 1) -> int:
        """What `hit` would say, without counting."""
        return self._ask(FixedWindowRateLimiter.test, str(key), cost)

    def _ask(self, allows: Callable[..., bool], key: str, cost: int) -> int:
        if not settings.RATE_LIMITS:
            return 0
        limiter, breaker = _counters(settings.REDIS_URL)
        rate = RateLimitItemPerSecond(self.amount, self.seconds, namespace=self.name)

        def wait() -> int:
            if allows(limiter, rate, key, cost=cost):
                return 0
            left = limiter.get_window_stats(rate, key).reset_time - time.time()
            if left > self.seconds + 1:
                # The clock has been put back, and this count would last for as long again.
                limiter.clear(rate, key)
                return wait()
            return max(1, math.ceil(left))

        return breaker.call(wait, otherwise=lambda: 0)


class Limit(Quota):
    """A quota by the minute."""

    def __init__(self, name: str, per_minute: int) -> None:
        super().__init__(name, per_minute, seconds=60)

    @property
    def per_minute(self) -> int:
        return self.amount


def reset() -> None:
    """Forget every count."""
    limiter, _ = _counters(settings.REDIS_URL)
    limiter.storage.reset()


@functools.cache
def _counters(redis_url: str) -> tuple[FixedWindowRateLimiter, Breaker]:
    storage = RedisStorage(redis_url, **IMPATIENT) if redis_url else MemoryStorage()
    return FixedWindowRateLimiter(storage), Breaker("rate limits are lifted")

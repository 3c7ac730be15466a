"""Counts over a stretch of time, shared by all processes when there is a Redis.

These calls may wait for Redis, so async code makes them in a thread.
"""

import functools
import math
import time
from collections.abc import Callable
from dataclasses import dataclass
from ipaddress import IPv6Address, ip_address, ip_network

from django.conf import settings
from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.utils.translation import gettext as _
from limits import RateLimitItemPerSecond
from limits.storage import MemoryStorage, RedisStorage
from limits.strategies import FixedWindowRateLimiter

from .cache import IMPATIENT, Breaker

# In seconds. Each of allauth's limits that answers 429 counts by the minute.
RETRY_AFTER = 60


@dataclass(frozen=True)
class Quota:
    """So many of something in so many seconds for each key, such as an address or a user's id.

    Both methods return the seconds to wait, for Retry-After, or 0 for "go ahead". They say 0
    when rate limits are off. While Redis is down, each process counts alone.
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
        rate = RateLimitItemPerSecond(self.amount, self.seconds, namespace=self.name)

        def wait(limiter: FixedWindowRateLimiter) -> int:
            if allows(limiter, rate, key, cost=cost):
                return 0
            left = limiter.get_window_stats(rate, key).reset_time - time.time()
            if left > self.seconds + 1:
                # The clock has been put back, and this count would last for as long again.
                limiter.clear(rate, key)
                return wait(limiter)
            return max(1, math.ceil(left))

        shared, breaker = _counters(settings.REDIS_URL)
        return breaker.call(lambda: wait(shared), otherwise=lambda: wait(_counters("")[0]))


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
    return FixedWindowRateLimiter(storage), Breaker("each process counts rate limits alone")


class TooManyArrivals(ValidationError):
    def __init__(self, retry_after: int) -> None:
        message = _("At most %d guests a minute can join from one address. Try again shortly.")
        super().__init__(message % settings.ARRIVALS_PER_MINUTE, code="rate_limited")
        self.retry_after = retry_after


def client_address(forwarded_for: str, peer: str) -> str:
    """The address that limits count against, from X-Forwarded-For and the connection's far end.

    Each trusted proxy appends one entry, and whatever precedes theirs is the client's invention.
    Several such headers must be joined with commas first, as Django does.
    """
    hops = [*forwarded_for.split(","), peer]
    try:
        return _subscriber(hops[-1 - settings.TRUSTED_PROXIES])
    except (IndexError, ValueError):
        return peer  # It did not come through the proxies.


def address_of(request: HttpRequest) -> str:
    forwarded_for = request.headers.get("X-Forwarded-For", "")
    return client_address(forwarded_for, request.META.get("REMOTE_ADDR", ""))


def _subscriber(text: str) -> str:
    """An IPv6 subscriber has a whole /64 to choose from, so it counts as one address."""
    address = ip_address(text.strip())
    if isinstance(address, IPv6Address):
        return str(address.ipv4_mapped or ip_network((address, 64), strict=False).network_address)
    return str(address)


def count_arrival(request: HttpRequest) -> None:
    """Count a new guest, or raise TooManyArrivals.

    allauth's limiter takes a lock for each hit and refuses whoever waits a second for it, as a
    crowd might. A counter needs no lock.
    """
    if wait := Limit("guests", settings.ARRIVALS_PER_MINUTE).hit(address_of(request)):
        raise TooManyArrivals(retry_after=wait)


def limit_reached(request: HttpRequest) -> str:
    """Words for allauth's bare 429."""
    if request.path.rstrip("/").endswith(("/login", "/signup")):
        message = _("One address can log in or register %d times a minute. Try again in a minute.")
        return message % settings.ARRIVALS_PER_MINUTE
    return _("Too many password changes or resets. Try again in a minute.")

import socket
import time

import pytest
from django.test import Client

from accounts.rate_limits import Limit, client_address

from .support import log_in, sign_up

PEER = "10.0.0.2"


@pytest.fixture(params=["refuses", "never answers"])
def broken_redis(request, settings):
    with socket.socket() as port:
        port.bind(("127.0.0.1", 0))
        if request.param == "never answers":
            port.listen()
        settings.REDIS_URL = f"redis://127.0.0.1:{port.getsockname()[1]}"
        backend = {"BACKEND": "accounts.cache.RedisOrMemoryCache", "LOCATION": settings.REDIS_URL}
        settings.CACHES = {"default": backend}
        yield


def test_a_limit_counts_hits_but_not_tests_and_keeps_names_and_keys_apart():
    limit = Limit("codes", 2)
    assert [limit.test(7), limit.hit(7), limit.test(7), limit.hit(7)] == [0, 0, 0, 0]
    assert 0 < limit.test(7) <= 60
    assert 0 < limit.hit(7) <= 60
    assert limit.hit(8) == Limit("rooms", 2).hit(7) == 0


def test_a_limit_starts_afresh_after_the_wait_that_it_named(settings, monkeypatch):
    settings.REDIS_URL = ""  # Redis keeps its own time.
    limit = Limit("waited", 1)
    limit.hit("ada")
    later = limit.hit("ada") + time.time()
    monkeypatch.setattr(time, "time", lambda: later)
    assert limit.hit("ada") == 0


def test_a_step_back_of_the_clock_does_not_prolong_a_limit(settings, monkeypatch):
    settings.REDIS_URL = ""
    limit = Limit("stepped", 1)
    limit.hit("ada")
    earlier = time.time() - 3600
    monkeypatch.setattr(time, "time", lambda: earlier)
    assert [limit.hit("ada"), limit.hit("ada")] == [0, 60]


def test_limits_can_be_switched_off(settings):
    settings.RATE_LIMITS = False
    assert [Limit("codes", 1).hit(7) for _ in range(3)] == [0, 0, 0]


def test_without_redis_limits_are_counted_in_memory_and_it_is_not_asked_each_time(
    broken_redis, settings, caplog
):
    limit = Limit(f"alone at {settings.REDIS_URL}", 1)
    assert [bool(limit.hit(7)) for _ in range(3)] == [False, True, True]
    assert caplog.text.count("Redis is unavailable") == 1


def test_without_redis_people_get_in_and_guessing_is_still_limited(broken_redis, db):
    assert Client().post("/api/v1/guests", {"name": "Sam"}, "application/json").status_code == 201
    assert sign_up(Client(), "Ada").status_code == log_in(Client(), "Ada").status_code == 302
    for _ in range(10):
        log_in(Client(), "Ada", "a guess")
    assert "Too many wrong passwords" in log_in(Client(), "Ada").text


@pytest.mark.parametrize(
    ("proxies", "forwarded_for", "address"),
    [
        (0, "192.0.2.1", PEER),
        (1, "", PEER),
        (1, "192.0.2.1", "192.0.2.1"),
        (1, "192.0.2.66, 192.0.2.1", "192.0.2.1"),
        (2, "192.0.2.66,192.0.2.1, 10.0.0.1", "192.0.2.1"),
        (2, "192.0.2.66", PEER),
        (1, "unknown", PEER),
        (1, "::ffff:192.0.2.1", "192.0.2.1"),
        (1, "2001:db8:1:2:3:4:5:6", "2001:db8:1:2::"),
    ],
)
def test_only_trusted_proxies_can_name_the_client(settings, proxies, forwarded_for, address):
    settings.TRUSTED_PROXIES = proxies
    assert client_address(forwarded_for, PEER) == address

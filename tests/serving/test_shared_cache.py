import asyncio

import pytest

from triviasite.server import shared_cache
from triviasite.server.shared_cache import SharedCache

PICTURE = "/api/v1/rooms/ABCD/pictures/1f"
SHARED = (b"Cache-Control", b"max-age=60, s-maxage=5")


class Behind:
    """An application that numbers its answers."""

    def __init__(self, status=200, headers=(SHARED,)):
        self.start = {"type": "http.response.start", "status": status, "headers": headers}
        self.asked = 0

    async def __call__(self, scope, receive, send):
        self.asked += 1
        self.headers = scope["headers"]
        body = str(self.asked).encode()
        await asyncio.sleep(0)
        await send(self.start)
        await send({"type": "http.response.body", "body": body})


def ask(cache, count=1, path=PICTURE, headers=()):
    """The bodies that so many requests, made at once, receive."""

    async def one():
        messages = asyncio.Queue()
        await cache({"method": "GET", "path": path, "headers": headers}, None, messages.put)
        await messages.get()
        return (await messages.get())["body"]

    async def together():
        return await asyncio.gather(*(one() for _ in range(count)))

    return asyncio.run(together())


def test_a_crowd_that_asks_at_once_shares_one_answer_until_it_expires(monkeypatch):
    cache = SharedCache(Behind())
    assert set(ask(cache, 100) + ask(cache)) == {b"1"}
    later = shared_cache.time.monotonic() + 6
    monkeypatch.setattr(shared_cache.time, "monotonic", lambda: later)
    assert set(ask(cache, 100)) == {b"2"}


@pytest.mark.parametrize(
    ("behind", "request_"),
    [
        ({"status": 403}, {}),
        ({"headers": [(b"Cache-Control", b"private, max-age=60")]}, {}),
        ({"headers": [SHARED, (b"Set-Cookie", b"sessionid=1")]}, {}),
        ({}, {"path": "/api/v1/me"}),
        ({}, {"headers": [(b"authorization", b"Bearer a")]}),
        ({}, {"headers": [(b"content-length", b"1")]}),
    ],
)
def test_what_may_be_for_one_person_is_never_shared(behind, request_):
    cache = SharedCache(Behind(**behind))
    assert len(set(ask(cache, 5, **request_) + ask(cache, **request_))) == 6


def test_a_compressed_answer_goes_only_to_those_who_take_one():
    cache = SharedCache(behind := Behind())
    packed = ask(cache, headers=[(b"accept-encoding", b"gzip, br")])
    assert behind.headers == [(b"accept-encoding", b"gzip")]
    undecided = [(b"accept-encoding", b"gzip"), (b"accept-encoding", b"identity")]
    assert ask(cache, headers=undecided) == ask(cache) != packed
    assert behind.headers == [(b"accept-encoding", b"identity")]


def test_it_holds_no_more_than_its_limit(monkeypatch):
    monkeypatch.setattr(shared_cache, "MAX_BYTES", 5000)
    cache = SharedCache(Behind())
    first = ask(cache)
    for number in range(10):
        ask(cache, path=f"/static/{number}")
    assert ask(cache) != first

import asyncio
import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from http.client import HTTPConnection

import psutil
import pytest
import requests
from django.conf import settings
from django.core.exceptions import RequestAborted
from django.core.handlers.asgi import ASGIHandler
from websockets.exceptions import ConnectionClosedError
from websockets.sync.client import connect

from tests.serving import awkward_site
from tests.support import wait_until
from triviasite.server.bounds import max_message_bytes
from triviasite.server.middleware import BodyLimit, Limit

pytestmark = [pytest.mark.on_both_servers, pytest.mark.once]

LIMIT = settings.MAX_BODY_BYTES


@pytest.fixture
def upload(site):
    """A POST whose headers are still open."""
    with closing(HTTPConnection("127.0.0.1", site.port, timeout=10)) as connection:
        connection.putrequest("POST", "/no-such-page")
        yield connection


def test_a_body_at_the_limit_reaches_the_site(site):
    assert requests.post(f"{site.url}/no-such-page", data=bytes(LIMIT)).status_code == 404


def test_a_body_over_the_limit_is_refused_with_the_limit(site):
    response = requests.post(f"{site.url}/no-such-page", data=bytes(8 * LIMIT))

    assert response.status_code == 413
    assert response.json() == {
        "code": "too_large",
        "message": "A request body may be at most 1,048,576 bytes.",
    }


@pytest.mark.parametrize(("uploads", "status"), [(1, 403), (2, 413)])
def test_an_upload_has_a_larger_limit(site, uploads, status):
    file = bytes(uploads * settings.MAX_UPLOAD_BYTES)
    response = requests.post(f"{site.url}/quizzes/upload/picture", files={"file": file})

    assert response.status_code == status
    assert ("An upload may be at most 10,485,760 bytes." in response.text) == (status == 413)


@pytest.mark.parametrize(("limit", "cut_off"), [(2**14, 2**20), (2**22, 2**23)])
def test_the_server_cuts_off_only_frames_far_over_the_sites_limit(settings, limit, cut_off):
    settings.MAX_FRAME_BYTES = limit
    assert max_message_bytes() == cut_off


def test_a_body_declared_too_large_is_refused_before_it_is_sent(upload):
    upload.putheader("Content-Length", LIMIT + 1)
    upload.endheaders()

    assert upload.getresponse().status == 413


def test_a_body_of_unknown_length_is_refused_before_it_ends(upload):
    upload.putheader("Transfer-Encoding", "chunked")
    upload.endheaders()
    upload.send(b"%x\r\n%s\r\n" % (LIMIT + 1, bytes(LIMIT + 1)))

    assert upload.getresponse().status == 413


async def echo(scope, receive, send):
    with suppress(RequestAborted), await ASGIHandler().read_body(receive) as body:
        await send({"type": "http.response.start", "status": 200})
        await send({"type": "http.response.body", "body": body.read()})


def post(app, chunks, headers=()):
    inbox, outbox = asyncio.Queue(), asyncio.Queue()
    for chunk in chunks:
        inbox.put_nowait({"type": "http.request", "body": chunk, "more_body": True})
    inbox.put_nowait({"type": "http.request"})
    asyncio.run(app({"type": "http", "path": "/", "headers": headers}, inbox.get, outbox.put))
    return outbox.get_nowait()["status"], outbox.get_nowait()["body"]


def test_the_middleware_hands_on_a_body_whole():
    assert post(BodyLimit(echo, lambda path: Limit("A body", 4)), [b"ab", b"cd"]) == (200, b"abcd")


@pytest.mark.parametrize(
    ("chunks", "headers"), [([b"abc", b"de"], []), ([], [(b"content-length", b"5")])]
)
def test_the_middleware_keeps_the_limit_under_any_server(chunks, headers):
    status, body = post(BodyLimit(echo, lambda path: Limit("A body", 4)), chunks, headers)

    assert (status, json.loads(body)["code"]) == (413, "too_large")


def test_a_crowd_of_requests_shares_a_fixed_number_of_threads(new_site):
    site = new_site()
    with ThreadPoolExecutor(60) as crowd:
        replies = list(crowd.map(requests.get, [f"{site.url}/healthz"] * 200))

    assert {reply.status_code for reply in replies} == {200}
    assert psutil.Process(site.process.pid).num_threads() < 30


def test_a_socket_that_does_not_read_is_dropped_rather_than_buffered_for(new_site):
    site = new_site(**awkward_site.OPTIONS)

    with connect(f"ws://127.0.0.1:{site.port}/flood", max_queue=1, proxy=None) as client:
        wait_until((site.data_dir / "flooded").exists)
        with pytest.raises(ConnectionClosedError):
            [client.recv(timeout=10) for _ in range(awkward_site.FLOOD_FRAMES)]

    assert "Traceback" not in site.log

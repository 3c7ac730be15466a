"""Open Trivia DB over HTTP. Each call is one request, and raises `Unavailable` if it fails."""

import time
from collections.abc import Mapping
from http import HTTPStatus

import requests
import urllib3
from django.conf import settings
from django.db import connection

from .replies import Batch, Unavailable, read_batch, read_token

SILENCE_SECONDS = 5.0
TOTAL_SECONDS = 10.0
MAX_REPLY_BYTES = 1024 * 1024


def get_token() -> str:
    return read_token(_get("api_token.php", {"command": "request"}))


def get_questions(*, amount: int, category: int, difficulty: str, token: str) -> Batch:
    optional: dict[str, str | int] = {
        "category": category,
        "difficulty": difficulty,
        "token": token,
    }
    params = {name: value for name, value in optional.items() if value}
    return read_batch(_get("api.php", {"amount": amount, "type": "multiple", **params}), category)


def _get(path: str, params: Mapping[str, str | int]) -> bytes:
    connection.close()  # Back to the pool, rather than idle while the network takes its time.
    deadline = time.monotonic() + TOTAL_SECONDS
    try:
        with requests.get(
            f"{settings.OPENTDB_URL}/{path}",
            params=params,
            timeout=SILENCE_SECONDS,
            stream=True,
            allow_redirects=False,  # Following a redirect would be a second request.
        ) as response:
            if response.status_code != HTTPStatus.OK:
                raise Unavailable(f"HTTP {response.status_code}")
            return _read_body(response, deadline)
    except (requests.RequestException, urllib3.exceptions.HTTPError) as error:
        # These errors quote the address, token and all.
        raise Unavailable(type(error).__name__) from None


def _read_body(response: requests.Response, deadline: float) -> bytes:
    # iter_content() waits for whole chunks, so a trickle would never meet the deadline.
    body = bytearray()
    while chunk := response.raw.read1(64 * 1024, decode_content=True):
        body += chunk
        if len(body) > MAX_REPLY_BYTES:
            raise Unavailable("the reply is too large")
        if time.monotonic() > deadline:
            raise Unavailable("the reply is too slow")
    return bytes(body)

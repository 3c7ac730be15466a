import socket
import time
from contextlib import suppress

import pytest
from websockets.client import ClientProtocol
from websockets.uri import parse_uri

from tests.support.programs import PATIENCE

pytestmark = pytest.mark.once


def test_a_refused_socket_has_seconds_to_read_why(site):
    """This client never answers the close, and a reset would discard what it had yet to read."""
    client = ClientProtocol(parse_uri(f"ws://127.0.0.1:{site.port}/ws/chat/"))
    began, received = time.monotonic(), b""
    with socket.create_connection(("127.0.0.1", site.port), timeout=PATIENCE) as slow:
        slow.sendall(client.connect().serialize())
        with suppress(ConnectionResetError):
            while chunk := slow.recv(4096):
                received += chunk
    assert b"login_required" in received
    assert time.monotonic() - began > 3

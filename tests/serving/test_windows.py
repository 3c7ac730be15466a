"""What Windows does differently, as far as it can be tried elsewhere."""

import socket
import struct
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest
import requests

from tests.serving import windows_site
from tests.support import wait_until
from tests.support.programs import guest
from triviasite.management.commands import serve
from triviasite.server.process import raise_open_file_limit

pytestmark = pytest.mark.once


@pytest.fixture
def server():
    return "uvicorn"


@pytest.mark.parametrize(("platform", "name"), [("win32", "uvicorn"), ("darwin", "daphne")])
def test_the_default_server_is_one_that_can_hold_a_class(monkeypatch, platform, name):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", platform)
        parser = serve.Command().create_parser("triviasite", "serve")
    assert parser.get_default("server") == name


def test_a_class_of_100_plays_on_the_proactor_loop_after_phones_drop_while_connecting(new_site):
    site = new_site(**windows_site.OPTIONS)
    address = "127.0.0.1", site.port
    drop = site.data_dir / "drop"

    for _ in range(2):
        drop.touch()
        with socket.create_connection(address):
            wait_until(lambda: not drop.exists())
        assert requests.get(f"{site.url}/healthz", timeout=20).status_code == 200

    with socket.create_connection(address) as rude:
        rude.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))  # A reset.

    raise_open_file_limit()
    host = guest(site, "Host")
    code = host.open_room()
    with ThreadPoolExecutor(20) as pool:
        phones = list(pool.map(lambda n: guest(site, f"Pupil {n}").join(code), range(100)))
    host = host.watch(code)
    with ExitStack() as idle:
        # With the phones' sockets, these are more than the 512 that Windows' other loop can hold.
        for _ in range(420):
            idle.enter_context(socket.create_connection(address))
        assert requests.get(f"{site.url}/healthz", timeout=20).status_code == 200
        host.do("start")
        for phone in phones:
            phone.reach("question")

    assert site.stop() == 0
    assert "Traceback" not in site.log

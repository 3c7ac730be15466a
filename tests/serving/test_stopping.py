import signal
import socket
from concurrent.futures import ThreadPoolExecutor

import pytest
import requests

from tests.serving import awkward_site
from tests.support import wait_until

pytestmark = pytest.mark.on_both_servers


def refuses_connections(site):
    with socket.socket() as client:
        return client.connect_ex(("127.0.0.1", site.port)) != 0


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGINT], ids=["SIGTERM", "Ctrl-C"])
def test_a_signal_stops_it_cleanly_even_with_a_request_half_sent(new_site, stop):
    site = new_site()

    with socket.create_connection(("127.0.0.1", site.port)) as client:
        client.sendall(b"GET / HTTP/1.1\r\n")
        requests.get(f"{site.url}/healthz")
        site.process.send_signal(stop)
        status = site.process.wait(timeout=30)

    assert status == 0
    assert "Traceback" not in site.log


def test_a_request_in_flight_is_answered_before_it_stops(new_site):
    site = new_site(**awkward_site.OPTIONS)

    with ThreadPoolExecutor() as pool:
        response = pool.submit(requests.get, f"{site.url}/slow")
        wait_until((site.data_dir / "entered").exists)
        site.process.terminate()
        wait_until(lambda: refuses_connections(site))
        (site.data_dir / "released").touch()

    assert response.result().text == "finished"
    assert site.process.wait(timeout=30) == 0


@pytest.mark.once
def test_a_request_that_never_ends_cannot_keep_it_running(new_site):
    site = new_site(**awkward_site.OPTIONS)

    with socket.create_connection(("127.0.0.1", site.port)) as client:
        client.sendall(b"GET /slow HTTP/1.1\r\nHost: localhost\r\n\r\n")
        wait_until((site.data_dir / "entered").exists)
        status = site.stop()

    assert status == 0
    assert "Gave up on work still running" in site.log
    assert "Traceback" not in site.log


def test_after_sigkill_it_starts_again_on_the_same_port_and_key(new_site):
    site = new_site()
    key = (site.data_dir / "secret_key").read_text()

    site.kill()
    site.start()

    assert site.log.count(f"running at http://localhost:{site.port}") == 2
    assert (site.data_dir / "secret_key").read_text() == key

import re
import resource
import socket
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
import requests
from django.conf import settings

from tests.support import wait_until
from tests.support.site import MANAGE_PY, Site
from triviasite.server.lan import candidates, likeliest

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="Reads /proc.")


def listening_address(port):
    """Ask the kernel, so that nothing need connect to any address but loopback."""
    rows = [line.split() for line in Path("/proc/net/tcp").read_text().splitlines()]
    (local,) = [row[1] for row in rows if row[1].endswith(f":{port:04X}") and row[3] == "0A"]
    return socket.inet_ntoa(int(local[:8], 16).to_bytes(4, sys.byteorder))


def test_the_first_start_migrates_quietly_serves_static_files_and_says_what_to_do_next(new_site):
    site = new_site(migrated=False)

    assert site.log.startswith(f"Triviasite is running at http://localhost:{site.port}\n")
    assert str(site.data_dir) in site.log
    assert f"python manage.py serve --lan --port {site.port}\n" in site.log
    assert f"TRIVIASITE_DATA_DIR={site.data_dir} python manage.py serve" in site.log
    assert f"http://localhost:{site.port}/accounts/signup/?invitation=" in site.log
    assert requests.get(f"{site.url}{settings.STATIC_URL}admin/css/base.css").status_code == 200
    assert "warning" not in site.log.lower()


@pytest.mark.once
def test_under_make_the_advice_names_makes_commands(new_site):
    site = new_site(env={"TRIVIASITE_STARTED_BY": "make"})

    assert f"make run LAN=1 PORT={site.port}\n" in site.log


@linux_only
@pytest.mark.once
def test_by_default_it_listens_on_loopback_only(site):
    assert listening_address(site.port) == "127.0.0.1"


@linux_only
@pytest.mark.once
def test_with_lan_it_listens_everywhere_and_says_where_phones_go(new_site):
    site = new_site(args=["--lan"])

    address = likeliest(candidates())
    assert listening_address(site.port) == "0.0.0.0"
    assert (f"http://{address}:{site.port}" if address else "no address on a local") in site.log


@pytest.mark.parametrize(("encoding", "ink"), [("utf-8", "█"), ("ascii", "\x1b[7m")])
@pytest.mark.once
def test_the_qr_code_is_drawn_in_what_the_terminal_can_show(new_site, tmp_path, encoding, ink):
    env = {
        "PYTHONIOENCODING": encoding,
        "TRIVIASITE_DATA_DIR": str(tmp_path / "données"),
        "TRIVIASITE_PUBLIC_URL": "http://quiz.test",
    }
    site = new_site(env=env, args=["--lan"])

    assert ink in site.log.partition("can open http://quiz.test\n")[2]


@linux_only
@pytest.mark.once
def test_it_raises_a_low_limit_on_open_files(new_site):
    site = new_site(program=["sh", "-c", 'ulimit -S -n 256 && exec "$@"', "sh", *MANAGE_PY])

    soft, hard = resource.prlimit(site.process.pid, resource.RLIMIT_NOFILE)
    assert soft == hard


@pytest.mark.once
def test_a_busy_port_is_a_clear_error(site):
    result = site.manage("serve", "--port", str(site.port), check=False)

    assert result.returncode == 1
    assert re.fullmatch(rf"CommandError: Port {site.port} is already in use\..*\n", result.stderr)


@pytest.mark.once
def test_a_port_that_cannot_exist_is_a_clear_error(site):
    result = site.manage("serve", "--port", "80000", check=False)

    assert result.returncode == 1
    assert "There is no port 80000" in result.stderr


@pytest.mark.once
def test_no_worker_without_redis_warns_that_rounds_will_stall(new_site):
    site = new_site(env={"REDIS_URL": ""}, args=["--no-worker"])

    assert "rounds will stall" in site.log


def test_a_sibling_serves_the_same_data_and_once_there_is_staff_does_not_mention_them(new_site):
    site = new_site()
    site.create_staff("ada", "a long pass phrase")

    sibling = site.sibling()

    assert sibling.port != site.port
    assert "invitation" not in sibling.log
    assert "staff" not in sibling.log.replace(str(site.data_dir), "")


@pytest.mark.on_both_servers
@pytest.mark.once
def test_it_listens_on_an_ipv6_address(new_site):
    site = new_site(args=["--bind", "::1"], start=False)

    site.launch()
    wait_until(lambda: "listening on port" in site.log or not site.running, timeout=90)

    assert requests.get(f"http://[::1]:{site.port}/healthz").status_code == 200


def test_processes_that_start_together_migrate_one_at_a_time(new_site):
    first = new_site(migrated=False, start=False)
    second = new_site(env=first.env, migrated=False, start=False)

    with ThreadPoolExecutor() as pool:
        command = pool.submit(first.manage, "migrate")
        list(pool.map(Site.start, [first, second]))

    assert "Traceback" not in first.log + second.log + command.result().stderr

"""`/healthz` fails whenever a move cannot be saved."""

import resource

import pytest
from django.db import OperationalError

from accounts import sql
from games.contract import Refusal, Start
from games.rooms.engine import queue
from tests.rooms.bench import Bench, FakeClock
from tests.support import wait_until
from tests.support.programs import Person, room_of
from triviasite import monitoring


@pytest.mark.once
@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="Only Linux has prlimit.")
def test_while_no_file_can_be_written_moves_wait_and_the_site_is_unhealthy(new_site):
    site = new_site()
    host, ann = room_of(site, "Ann")
    pid, size = site.process.pid, resource.RLIMIT_FSIZE
    before = resource.prlimit(pid, size)

    resource.prlimit(pid, size, (0, before[1]))
    assert Person(site).get("/healthz").status_code == 503
    assert host.refused("start") == "retry"

    resource.prlimit(pid, size, before)
    host.do("start")
    ann.reach("question")
    wait_until(lambda: Person(site).get("/healthz").ok)


@pytest.mark.once
def test_a_full_disk_shows_before_any_write_has_failed(db, client, monkeypatch):
    monkeypatch.setattr(monitoring, "free_bytes", lambda: 4096)
    reply = client.get("/healthz")
    assert (reply.status_code, reply.text) == (503, "The disk is full.\n")


def test_a_refused_move_shows_though_the_checks_own_write_fits(
    transactional_db, client, monkeypatch
):
    def no_room_for_new_rows(writes):
        raise OperationalError("could not extend file: No space left on device")

    room = Bench(FakeClock(), "Ann")
    assert client.get("/healthz").status_code == 200

    monkeypatch.setattr(sql, "write", no_room_for_new_rows)
    with pytest.raises(Refusal, match="retry"):
        queue.act(room.code, Start(), room.login("Host"))
    assert client.get("/healthz").status_code == 503

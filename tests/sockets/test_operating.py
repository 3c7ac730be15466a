"""Limits and monitoring on a running site."""

import requests

from tests.support import wait_until
from tests.support.programs import Person, guest, room_of
from tests.support.services import free_port


def test_wrong_codes_are_limited_by_user_and_by_address_but_lock_no_school_out(new_site):
    limits = {"TRIVIASITE_WRONG_CODES_PER_USER": "3", "TRIVIASITE_WRONG_CODES_PER_ADDRESS": "5"}
    site = new_site(env=limits)
    host, eve = guest(site, "Host"), guest(site, "Eve")
    code = host.open_room()

    assert [eve.get("/api/v1/rooms/WRONG").status_code for _ in range(2)] == [404, 404]
    assert eve.connect("WRONG").close_code() == 4404
    refusal = eve.get(f"/api/v1/rooms/{code}")
    assert (refusal.status_code, refusal.json()["code"]) == (429, "rate_limited")
    assert "More than 3 wrong codes" in refusal.json()["message"]
    assert 0 < int(refusal.headers["Retry-After"]) <= 60
    assert eve.connect(code).close_code() == 4429

    paths = ["/r/WRONG", "/join?code=WRONG", "/r/WRONG", "/r/WRONG/qr.svg"]
    assert [Person(site).get(path).status_code for path in paths] == [404, 404, 429, 429]

    # The host is at this address too, so its limit keeps nobody else there out of this room.
    paths = [f"/join?code={code}", f"/r/{code}/screen", f"/r/{code}/qr.svg"]
    assert [Person(site).get(path).status_code for path in paths] == [200, 200, 200]
    assert Person(site).watch(code).you is None
    assert guest(site, "Ann").join(code).you["name"] == "Ann"
    assert eve.connect(code).close_code() == 4429


def test_metrics_are_for_operators_and_logs_name_the_room_and_hold_no_secret(new_site):
    site = new_site(env={"TRIVIASITE_METRICS_TOKEN": "scraper"})
    host, ann = room_of(site, "Ann", questions=1)
    host.do("start")
    ann.answer()
    ann.reach("finished")
    outsiders = (Person(site), Person(site, "guess"), guest(site, "Eve"))
    assert {person.get("/metrics").status_code for person in outsiders} == {404}

    def metrics():
        lines = Person(site, "scraper").get("/metrics").text.splitlines()
        pairs = (
            line.removeprefix("triviasite_").rsplit(" ", 1) for line in lines if line[0] != "#"
        )
        return {name: float(value) for name, value in pairs}

    wait_until(lambda: metrics()["workers"] == 1)
    counts = {"open_rooms": 1, "sockets": 2, "commands_total": 3, "commit_seconds_count": 3}
    assert metrics().items() >= counts.items()
    assert metrics()["timer_lateness_seconds_count"] >= 1

    assert f"room {host.state['room']['code']}: start" in site.log
    secrets = (ann.game["question"]["text"], "eyJ", (site.data_dir / "secret_key").read_text())
    assert not any(secret in site.log for secret in secrets)


def test_a_process_serves_its_own_metrics_on_a_port_and_its_worker_can_be_checked(new_site):
    address = f"127.0.0.1:{free_port()}"
    site = new_site(env={"TRIVIASITE_METRICS_ADDRESS": address}, start=False)
    assert site.manage("check_worker", check=False).returncode == 1
    room_of(site.start(), "Ann")
    assert "triviasite_sockets 2.0" in requests.get(f"http://{address}/metrics").text
    assert site.manage("check_worker", check=False).returncode == 0


def test_a_closed_room_leaves_nothing_in_memory(new_site):
    site = new_site(env={"TRIVIASITE_METRICS_TOKEN": "scraper"})
    host, _ann = room_of(site, "Ann")
    host.send("close")
    nothing = {"triviasite_rooms_loaded 0.0", "triviasite_sockets 0.0"}
    wait_until(lambda: nothing <= set(Person(site, "scraper").get("/metrics").text.splitlines()))

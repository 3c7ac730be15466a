"""The whole deployment. It takes a while to start, so each test goes a long way."""

import re
import shutil
import socket
import ssl
import stat
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection

import pytest
import requests

from tests.support import wait_until
from tests.support.programs import PASSWORD, Person, account, guest

from .compose import SERVICES, Compose
from .party import Party

pytestmark = [
    pytest.mark.cluster,
    pytest.mark.skipif(not shutil.which("caddy"), reason="Caddy is not installed."),
]
ARRIVALS = 6


@pytest.fixture
def compose():
    compose = Compose()
    yield compose
    logs = {name: compose.log(name) for name in SERVICES}
    compose.close()
    print(*(f"--- {name}\n{log}" for name, log in logs.items()), sep="\n")
    # channels_redis logs one for each second without Redis.
    raised_in = re.findall(r"[A-Z]+ (\S+): .*\nTraceback", logs["web"] + logs["worker"])
    assert set(raised_in) <= {"channels_redis.pubsub"}


def arrive(site, source, claiming):
    connection = HTTPConnection("127.0.0.1", site.port, timeout=20, source_address=(source, 0))
    headers = {"X-Forwarded-For": claiming, "Content-Type": "application/json"}
    connection.request("POST", "/api/v1/guests", '{"name": "Sam"}', headers)
    with connection.getresponse() as response:
        connection.close()
        return response.status


def test_with_no_configuration_it_plays_over_http_and_outlasts_each_part(compose):
    compose.variables["TRIVIASITE_ARRIVALS_PER_MINUTE"] = str(ARRIVALS)
    compose.up()
    password = compose.volume("secrets") / "postgres_password"
    assert stat.S_IMODE(password.stat().st_mode) == 0o600
    assert "/accounts/signup/?invitation=" in compose.log("web")
    assert password.read_text() not in "".join(map(compose.log, SERVICES))

    host = guest(compose, "Host")
    code = host.open_room(questions=3, seconds=120)
    screen, ada = host.watch(code), guest(compose, "Ada").join(code)
    screen.do("start")
    ada.answer()
    assert screen.reach("reveal")["game"]["board"][0]["score"] > 0
    # Links name the address that the phone used, whatever it says of the scheme.
    headers = {"Host": "quiz.lan", "X-Forwarded-Proto": "https"}
    page = requests.get(f"{compose.url}/r/{code}", headers=headers, timeout=20)
    assert f"http://quiz.lan/r/{code}" in page.text

    # One count for both processes, by the true address.
    claims = [f"192.0.2.{n}" for n in range(ARRIVALS + 1)]
    assert [arrive(compose, "127.0.0.9", claim) for claim in claims] == [201] * ARRIVALS + [429]
    assert arrive(compose, "127.0.0.10", claiming="127.0.0.9") == 201

    compose.stop("redis")
    account(compose, "Grace")
    login = {"username": "Grace", "password": PASSWORD}
    assert Person(compose).post("/_allauth/app/v1/auth/login", login).status_code == 200
    assert host.get("/").status_code == 200
    compose.up("redis")

    compose.stop("postgres")
    # At a time-out each, the last of this crowd would run out of patience.
    with ThreadPoolExecutor(240) as crowd:
        replies = list(crowd.map(host.get, ["/api/v1/me", f"/r/{code}"] * 120))
    assert {(reply.status_code, reply.headers["Retry-After"]) for reply in replies} == {(503, "5")}
    assert replies[0].json()["code"] == "retry"
    assert "cannot reach its database" in replies[1].text
    cookie = {"sessionid": "a" * 32}
    assert requests.get(f"{compose.url}/admin/", cookies=cookie, timeout=20).status_code == 503
    assert not compose.healthy("web")
    compose.stop("secrets")  # A second `up` runs it again, and must leave the password alone.
    compose.up("postgres")
    wait_until(lambda: compose.healthy("web") and compose.healthy("web", "127.0.0.2"))

    # Caddy finds the second process while DNS still names the first.
    compose.running["web"][0].kill()
    compose.running["web"][0].wait()
    assert {host.get("/api/v1/me").status_code for _ in range(10)} == {200}
    assert host.watch(code).game["board"][0]["name"] == "Ada"
    assert compose.stop("web")[1:] == compose.stop("worker") == [0]


def test_an_embedded_site_moves_in_mid_game_and_is_then_served_over_https(
    compose, new_site, tmp_path
):
    embedded = new_site(env={"DATABASE_URL": "", "REDIS_URL": ""}, migrated=False)
    party = Party(embedded)
    embedded.stop()
    embedded.manage("shell", "-c", EDIT_THE_BANK)
    embedded.manage("backup", str(backup := tmp_path / "site.backup"))
    rows = embedded.manage("shell", "-v0", "-c", PRINT_EVERY_ROW).stdout

    compose.up("migrate")
    move = ["triviasite", "move_to_postgresql"]
    with backup.open("rb") as file:
        moved = compose.run("migrate", *move, "-", stdin=file)
    assert moved.returncode == 0, moved.stderr
    assert "already has users" in compose.run("migrate", *move, str(backup)).stderr
    assert compose.run("web", "triviasite", "shell", "-v0", "-c", PRINT_EVERY_ROW).stdout == rows
    compose.variables["TRIVIASITE_WEB_PROCESSES"] = "1"
    compose.up()
    party.carries_on(compose)

    public = f"https://localhost:{compose.ports['443']}"
    compose.variables["TRIVIASITE_PUBLIC_URL"] = f"{public}/"
    compose.stop("caddy")
    compose.stop("web")
    compose.up()
    wait_until(lambda: "certificate obtained successfully" in compose.log("caddy"))
    [authority] = compose.volume("certificates").rglob("root.crt")
    forged = {"X-Forwarded-Proto": "http"}
    page = wait_until(lambda: get_securely(f"{public}/accounts/login/", authority, forged))
    assert page.status_code == 200
    assert page.headers["Strict-Transport-Security"] == "max-age=15552000"
    assert "Secure" in page.headers["Set-Cookie"]
    plain = requests.get(f"http://localhost:{compose.port}/", allow_redirects=False, timeout=20)
    assert plain.headers["Location"] == f"{public}/"


@pytest.mark.parametrize(
    ("setting", "name", "public"),
    [
        ("HTTPS://Quiz.localhost/", "quiz.localhost", "https://quiz.localhost"),
        ("https://quiz.localhost:8443", "quiz.localhost", "https://quiz.localhost:8443"),
        ("https://127.0.0.7:8443/", "127.0.0.7", "https://127.0.0.7:8443"),
        ("https://[::1]:8443", "::1", "https://[::1]:8443"),
    ],
)
def test_http_leads_to_the_public_address_whose_certificate_is_served(
    compose, setting, name, public
):
    """As behind Docker's translation, Caddy's own address and ports are not the public ones."""
    compose.variables["TRIVIASITE_PUBLIC_URL"] = setting
    compose.start("caddy")
    for host in (public.removeprefix("https://").removesuffix(":8443"), "another.localhost"):
        plain = requests.get(
            f"{compose.url}/r/ABCD?a=1", headers={"Host": host}, allow_redirects=False, timeout=20
        )
        assert (plain.status_code, plain.headers["Location"]) == (308, f"{public}/r/ABCD?a=1")

    wait_until(lambda: "certificate obtained successfully" in compose.log("caddy"))
    [authority] = compose.volume("certificates").rglob("root.crt")
    wait_until(lambda: shakes_hands(compose.ports["443"], name, authority))


def shakes_hands(port, name, authority):
    """Like a browser, Python sends no server name when that is an IP address."""
    context = ssl.create_default_context(cafile=authority)
    try:
        with socket.create_connection(("127.0.0.1", port), timeout=20) as connection:
            context.wrap_socket(connection, server_hostname=name).close()
    except ssl.SSLError:
        return False
    return True


def get_securely(url, authority, headers):
    """None until Caddy has loaded the certificate."""
    try:
        return requests.get(
            url, verify=authority, headers=headers, allow_redirects=False, timeout=20
        )
    except requests.exceptions.SSLError:
        return None


EDIT_THE_BANK = """
from games.quizzes.models import Question
Question.objects.filter(pk=7).update(retired=True)
"""
PRINT_EVERY_ROW = """
import json
from django.apps import apps
for model in apps.get_models(include_auto_created=True):
    rows = [json.dumps(row, default=str, sort_keys=True) for row in model._base_manager.values()]
    print(model._meta.label, *sorted(rows), sep="\\n")
"""

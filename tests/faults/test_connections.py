"""A PostgreSQL with few connections to give."""

import secrets
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlsplit

import psycopg
import pytest
import requests
from django.db import connection

from accounts.models import User
from tests.support import wait_until
from tests.support.programs import PATIENCE, Person, guest, room_of

pytestmark = pytest.mark.cluster

FEWEST = {"TRIVIASITE_DATABASE_CONNECTIONS": "5"}
CROWD = 35


def limit_connections(site, limit):
    """Give the site a role of its own, because a superuser has no limit."""
    url, role, password = site.env["DATABASE_URL"], f"r{secrets.token_hex(6)}", secrets.token_hex()
    with psycopg.connect(url, autocommit=True) as operator:
        operator.execute(
            f"CREATE ROLE {role} LOGIN PASSWORD '{password}' CONNECTION LIMIT {limit}"
            " IN ROLE pg_read_all_data, pg_write_all_data"
        )
    parts = urlsplit(url)
    netloc = f"{role}:{password}@{parts.hostname}:{parts.port}"
    site.env["DATABASE_URL"] = parts._replace(netloc=netloc).geturl()


def join_by_page(url, name):
    with requests.Session() as browser:
        browser.get(url, timeout=PATIENCE).raise_for_status()
        form = {"name": name, "csrfmiddlewaretoken": browser.cookies["csrftoken"]}
        return browser.post(url, form, timeout=PATIENCE).status_code


@pytest.mark.parametrize("env", [FEWEST, {}], ids=["told of the limit", "not told"])
def test_a_crowd_joins_by_page_and_by_token_through_five_connections(new_site, env):
    site = new_site(env=env, start=False)
    limit_connections(site, 5)
    [host] = room_of(site.start())
    code = host.state["room"]["code"]

    with ThreadPoolExecutor(CROWD) as crowd:
        names = [f"Pupil {number}" for number in range(CROWD)]
        statuses = crowd.map(lambda name: join_by_page(f"{site.url}/r/{code}", name), names)
        assert set(statuses) == {200}
        list(crowd.map(lambda name: guest(site, f"{name}b").join(code), names))

    host.until(lambda state: state["room"]["players"] == 2 * CROWD)
    assert "Traceback" not in site.log


def test_slow_pages_leave_connections_for_the_game(new_site):
    site = new_site(env=FEWEST)
    host, ann = room_of(site, "Ann")
    waiting = (
        "SELECT count(*) FROM pg_locks WHERE relation = 'rounds_round'::regclass AND NOT granted"
    )

    with ThreadPoolExecutor(8) as crowd, psycopg.connect(site.env["DATABASE_URL"]) as operator:
        operator.execute("LOCK rounds_round")
        pages = [crowd.submit(Person(site).get, "/stats/results/1/") for _ in range(8)]
        wait_until(lambda: operator.execute(waiting).fetchone()[0] >= 3)
        host.do("start")
        ann.answer()
        assert operator.execute(waiting).fetchone() == (3,)

    assert {page.result().status_code for page in pages} == {404}


def test_reading_row_by_row_opens_no_cursor_on_the_server(db):
    User.objects.bulk_create(User(username=name) for name in ("ann", "bob"))
    for _user in User.objects.iterator(chunk_size=1):
        with connection.cursor() as cursor:
            cursor.execute("SELECT name FROM pg_cursors WHERE name <> ''")
            assert cursor.fetchall() == []

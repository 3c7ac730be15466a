"""Starting behind PgBouncer in transaction mode, where a session outlives its client."""

import os
import shutil
import signal
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

import psycopg
import pytest

from tests.support import services
from tests.support.site import Site

PGBOUNCER = shutil.which("pgbouncer") or shutil.which("/usr/sbin/pgbouncer")

pytestmark = [
    pytest.mark.cluster,
    pytest.mark.skipif(not PGBOUNCER, reason="PgBouncer is not installed."),
]

CONFIGURATION = """
[databases]
* = host=127.0.0.1 port={server.port}
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = {port}
unix_socket_dir =
auth_type = scram-sha-256
auth_file = users
pool_mode = transaction
default_pool_size = 2
server_round_robin = 1
"""


@contextmanager
def pgbouncer(database_url):
    server, port = urlsplit(database_url), services.free_port()
    url = database_url.replace(f":{server.port}/", f":{port}/")
    with tempfile.TemporaryDirectory(prefix="triviasite-pgbouncer-") as name:
        folder, user = Path(name), services._unprivileged_user()
        (folder / "ini").write_text(CONFIGURATION.format(server=server, port=port))
        (folder / "users").write_text(f'"{server.username}" "{server.password}"\n')
        if user:
            shutil.chown(folder, user)
        pooler = services.Service(
            url, [PGBOUNCER, "ini"], folder, services._postgresql_answers, user
        )
        try:
            pooler.start()
            yield url
        finally:
            # Not SIGQUIT, which the children of a shell's background job ignore.
            pooler.stop(signal.SIGKILL)


def test_sites_that_start_together_take_turns_and_leave_no_lock_behind(new_site):
    with services.database(os.environ["DATABASE_URL"]) as direct, pgbouncer(direct) as url:
        sites = [new_site(env={"DATABASE_URL": url}, migrated=False, start=False) for _ in "ab"]
        with ThreadPoolExecutor() as pool:
            list(pool.map(Site.start, sites))

        with psycopg.connect(direct) as connection:
            locks = connection.execute(
                "SELECT count(*) FROM pg_locks JOIN pg_database ON database = pg_database.oid "
                "WHERE locktype = 'advisory' AND datname = current_database()"
            )
            assert locks.fetchone() == (0,)
        assert not any("Traceback" in site.log for site in sites)

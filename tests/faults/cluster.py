"""The site at full size, in parts that can each be ended and started again."""

from contextlib import ExitStack, contextmanager

import psycopg
import requests

from tests.support import services
from tests.support.programs import PASSWORD, PATIENCE, account, unique
from tests.support.site import Site, Worker

from .stepped_site import PROGRAM, Clock


@contextmanager
def running_cluster(folder):
    with ExitStack() as parts:
        yield Cluster(folder, parts)


class Cluster:
    """Two web processes and two workers, on a PostgreSQL and a Redis of their own."""

    def __init__(self, folder, parts):
        self.postgresql = parts.enter_context(services.postgresql_service())
        self.redis = parts.enter_context(services.redis_service())
        env = {"DATABASE_URL": self.postgresql.url, "REDIS_URL": self.redis.url}
        self.clock = Clock(folder)
        first = Site(folder, env | self.clock.env, ["--no-worker"], migrated=False, program=PROGRAM)
        parts.enter_context(first)
        self.workers = [Worker(first), Worker(first)]
        for worker in self.workers:
            parts.callback(worker.kill)
            worker.launch()
        self.webs = [first, first.sibling(first.args)]
        for worker in self.workers:
            worker.ready()
        self._logged = dict.fromkeys(self.processes, 0)

    @property
    def processes(self):
        return [*self.webs, *self.workers]

    def other(self, web):
        return self.webs[1 - self.webs.index(web)]

    def sql(self, statement, *parameters):
        with psycopg.connect(self.postgresql.url) as connection:
            cursor = connection.execute(statement, parameters)
            return cursor.fetchall() if cursor.description else None

    def new_logs(self):
        """What the processes have printed since this was last asked."""
        logs = {process: process.log for process in self.processes}
        news = "".join(log[self._logged[process] :] for process, log in logs.items())
        self._logged = {process: len(log) for process, log in logs.items()}
        return news

    def hang_up(self):
        """Close the sockets that a fault opened for itself."""
        for web in self.webs:
            web.closing.close()


def start(*processes):
    for process in processes:
        process.launch()
    for process in processes:
        process.ready()


class Staff:
    """Someone who signs up, is made staff, and logs in through the page to use admin."""

    def __init__(self, cluster, web):
        self._web, self._browser, name = web, requests.Session(), unique("staff")
        account(web, name)
        promote = "UPDATE accounts_user SET is_staff = true, is_superuser = true"
        cluster.sql(f"{promote} WHERE username = %s", name)
        self._browser.get(f"{web.url}/accounts/login/", timeout=PATIENCE)
        self._submit("/accounts/login/", login=name, password=PASSWORD)

    def act(self, model, action, pk):
        self._submit(f"/admin/{model}/", action=action, _selected_action=pk)

    def _submit(self, path, **form):
        form["csrfmiddlewaretoken"] = self._browser.cookies["csrftoken"]
        url = self._web.url + path
        reply = self._browser.post(url, form, allow_redirects=False, timeout=PATIENCE)
        assert reply.status_code == 302, reply.text

"""The real `serve` and `run_worker` commands in processes of their own, on data of their own."""

import atexit
import copy
import functools
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from typing import Self

from tests.support import services, wait_until

CHECKOUT = Path(__file__).resolve().parents[2]
MANAGE_PY = (sys.executable, str(CHECKOUT / "manage.py"))


class Process:
    """One of a site's processes. A subclass says how to `launch` it and when it is `_healthy`."""

    env: dict[str, str]
    process: subprocess.Popen[bytes] | None = None
    _folder: Path
    _log_path: Path
    _program: Sequence[str]

    @property
    def log(self) -> str:
        """All that it has printed so far, across restarts."""
        return self._log_path.read_text(encoding="utf-8", errors="replace")

    @property
    def running(self) -> bool:
        return self.process is not None and self.process.poll() is None

    def start(self) -> Self:
        self.launch()
        return self.ready()

    def ready(self) -> Self:
        try:
            wait_until(lambda: not self.running or self._healthy(), timeout=90)
        except TimeoutError:
            self.kill()
        assert self.running, f"It did not start:\n{self.log}"
        return self

    def stop(self) -> int:
        """Send SIGTERM, and return the exit status."""
        self.process.terminate()
        return self.process.wait(timeout=30)

    def kill(self) -> None:
        if self.running:
            self.process.kill()
            self.process.wait()

    def _launch(self, command: Sequence[str]) -> None:
        with self._log_path.open("a") as log:
            self.process = subprocess.Popen(
                command,
                cwd=self._folder,
                env=self.env,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )


class Worker(Process):
    """`run_worker` on a site's data."""

    def __init__(self, site: "Site") -> None:
        self.env, self._program = site.env, site._program
        self._folder = Path(tempfile.mkdtemp(prefix="worker-", dir=site.data_dir.parent))
        self._log_path = self._folder / "log"
        self._log_path.touch()

    def launch(self) -> None:
        self._already_logged = len(self.log)
        self._launch([*self._program, "run_worker"])

    def _healthy(self) -> bool:
        return "The worker is running." in self.log[self._already_logged :]


class Site(Process):
    """A site that can be started, killed and started again on the same port and data.

    When the tests run with `DATABASE_URL` and `REDIS_URL`, it gets a database and a Redis of its
    own: pub/sub crosses Redis's numbered databases, so those would not keep two sites apart.
    `env` overrides any of that. With `migrated=False` it begins with no tables, like a new install.
    """

    def __init__(
        self,
        tmp_path: Path,
        env: Mapping[str, str] = {},
        args: Sequence[str] = (),
        *,
        migrated: bool = True,
        program: Sequence[str] = MANAGE_PY,
    ) -> None:
        self._folder = Path(tempfile.mkdtemp(prefix="site-", dir=tmp_path))
        self._program = program
        self.data_dir = self._folder / "data"
        self.env = _inherited_environment() | {"TRIVIASITE_DATA_DIR": str(self.data_dir), **env}
        self._become_new_process(args)
        self._provide_storage(migrated, overridden=env)

    def __enter__(self) -> Self:
        try:
            return self.start()
        except BaseException:
            self.close()
            raise

    def __exit__(self, *exception: object) -> None:
        self.close()

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.port}"

    def launch(self) -> None:
        self._launch([*self._program, "serve", "--port", str(self.port), *self.args])

    def close(self) -> None:
        """End this process and its siblings, and give up the database and Redis."""
        self.closing.close()
        self.kill()
        self._resources.close()

    def manage(
        self, *args: str, env: Mapping[str, str] = {}, check: bool = True
    ) -> subprocess.CompletedProcess[str]:
        """Run a management command on this site's data."""
        result = subprocess.run(
            [*self._program, *args],
            cwd=self._folder,
            env={**self.env, **env},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            timeout=120,
        )
        assert not check or result.returncode == 0, result.stdout + result.stderr
        return result

    def create_staff(self, username: str, password: str) -> None:
        options = ["--no-input", f"--username={username}", f"--email={username}@example.com"]
        self.manage("createsuperuser", *options, env={"DJANGO_SUPERUSER_PASSWORD": password})

    def sibling(self, args: Sequence[str] = ()) -> Self:
        """Start another web process on the same data. It ends when this site is closed."""
        sibling = copy.copy(self)
        sibling._become_new_process(args)
        self._resources.callback(sibling.close)
        return sibling.start()

    def _become_new_process(self, args: Sequence[str]) -> None:
        self.args = list(args)
        self.port = services.free_port()
        self.process = None
        self._resources = ExitStack()
        # What a test has opened on this site, such as sockets.
        self.closing = ExitStack()
        self._log_path = self._folder / f"{self.port}.log"
        self._log_path.touch()

    def _provide_storage(self, migrated: bool, overridden: Mapping[str, str]) -> None:
        if self.env.get("REDIS_URL") and "REDIS_URL" not in overridden:
            self.env["REDIS_URL"] = self._resources.enter_context(services.redis_server())
        if self.env.get("DATABASE_URL") and "DATABASE_URL" not in overridden:
            template_url = _template().env["DATABASE_URL"] if migrated else None
            database = services.database(self.env["DATABASE_URL"], template_url)
            self.env["DATABASE_URL"] = self._resources.enter_context(database)
        elif migrated:
            ignore = shutil.ignore_patterns("secret_key")
            shutil.copytree(_template().data_dir, self.data_dir, ignore=ignore)

    def _healthy(self) -> bool:
        connection = HTTPConnection("127.0.0.1", self.port, timeout=5)
        try:
            connection.request("GET", "/healthz")
            return connection.getresponse().status == 200
        except (OSError, HTTPException):
            return False
        finally:
            connection.close()


@functools.cache
def _template() -> Site:
    """Migrating takes seconds, so each test process does it once and its sites copy the result."""
    folder = tempfile.mkdtemp(prefix="triviasite-template-")
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    template = Site(Path(folder), migrated=False)
    atexit.register(template.close)
    template.manage("migrate")
    return template


def _inherited_environment() -> dict[str, str]:
    inherited = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith(("TRIVIASITE_", "DJANGO_"))
    }
    return inherited | {"TRIVIASITE_OPENTDB_URL": ""}

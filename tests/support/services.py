"""Throwaway PostgreSQL and Redis servers on loopback."""

import os
import random
import secrets
import shutil
import signal
import socket
import subprocess
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit

import psycopg
import redis

from tests.support import wait_until

# Out of Hypothesis's reach: it seeds the shared generator alike in every process.
_random = random.SystemRandom()


def free_port() -> int:
    """Pick from below the ephemeral range, so that no client takes it during a restart."""
    while True:
        port = _random.randrange(20_000, 32_000)
        with socket.socket() as probe:
            try:
                probe.bind(("127.0.0.1", port))
            except OSError:
                continue
        return port


def find_redis() -> str | None:
    return shutil.which("redis-server") or shutil.which("valkey-server")


def find_postgresql() -> Path | None:
    """The folder that holds the server's programs. Debian keeps it off the PATH."""
    candidates = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"), reverse=True)
    if on_path := shutil.which("initdb"):
        candidates.insert(0, Path(on_path).resolve())
    return next((path.parent for path in candidates if path.with_name("postgres").exists()), None)


@dataclass
class Service:
    """A server that can be stopped, and started again on the same port and data."""

    url: str
    command: list
    folder: Path
    answers: Callable[[str], bool]
    user: str | None = None

    def start(self) -> None:
        log = self.folder / "log"
        with log.open("a") as output:
            self._process = subprocess.Popen(
                self.command, cwd=self.folder, user=self.user, stdout=output, stderr=output
            )
        wait_until(lambda: self._process.poll() is not None or self.answers(self.url), timeout=60)
        if self._process.poll() is not None:
            raise RuntimeError(f"{self.command[0]} did not start:\n{log.read_text()}")

    def stop(self, how: signal.Signals = signal.SIGINT) -> None:
        """Not SIGTERM, on which PostgreSQL would wait for its clients to leave."""
        self._process.send_signal(how)
        self._process.wait()


@contextmanager
def redis_server() -> Iterator[str]:
    with redis_service() as service:
        yield service.url


@contextmanager
def postgresql_server() -> Iterator[str]:
    with postgresql_service() as service:
        yield service.url


@contextmanager
def redis_service() -> Iterator[Service]:
    """Run an empty Redis."""
    port = free_port()
    url = f"redis://127.0.0.1:{port}/0"
    command = [find_redis(), "--bind", "127.0.0.1", "--port", str(port), "--save", ""]
    command += ["--databases", "256"]
    with tempfile.TemporaryDirectory(prefix="triviasite-redis-") as folder:
        yield from _running(Service(url, command, Path(folder), _redis_answers))


@contextmanager
def postgresql_service(*, fsync: bool = False) -> Iterator[Service]:
    """Run an empty PostgreSQL."""
    port, password = free_port(), secrets.token_hex()
    url = f"postgresql://triviasite:{password}@127.0.0.1:{port}/postgres"
    options = {
        "listen_addresses": "127.0.0.1",
        "port": port,
        "unix_socket_directories": "",
        "max_connections": 300,
        "fsync": "on" if fsync else "off",
    }
    command = [find_postgresql() / "postgres", "-D", "data"]
    command += [f"--{name}={value}" for name, value in options.items()]
    with tempfile.TemporaryDirectory(prefix="triviasite-postgresql-") as name:
        folder, user = Path(name), _unprivileged_user()
        _initdb(folder, password, user)
        yield from _running(Service(url, command, folder, _postgresql_answers, user))


@contextmanager
def database(server_url: str, template_url: str | None = None) -> Iterator[str]:
    """Create a database, empty or as a copy of another, and yield its URL."""
    name = f"triviasite_{secrets.token_hex(6)}"
    template = urlsplit(template_url).path.lstrip("/") if template_url else "template0"
    _execute(server_url, f"CREATE DATABASE {name} TEMPLATE {template}")
    try:
        yield urlsplit(server_url)._replace(path=f"/{name}").geturl()
    finally:
        _execute(server_url, f"DROP DATABASE {name} WITH (FORCE)")


@contextmanager
def read_only(url: str) -> Iterator[None]:
    """As in a failover: connections are cut, and those made meanwhile stay read-only for good."""
    name = urlsplit(url).path.lstrip("/")
    with psycopg.connect(url, autocommit=True) as operator:
        operator.execute(f"ALTER DATABASE {name} SET default_transaction_read_only = on")
        operator.execute(
            "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity"
            " WHERE datname = current_database() AND pid <> pg_backend_pid()"
        )
        try:
            yield
        finally:
            operator.execute(f"ALTER DATABASE {name} RESET default_transaction_read_only")


def _unprivileged_user() -> str | None:
    """PostgreSQL refuses to run as root."""
    return "nobody" if hasattr(os, "geteuid") and os.geteuid() == 0 else None


def _initdb(folder: Path, password: str, user: str | None) -> None:
    (folder / "password").write_text(password)
    if user:
        shutil.chown(folder, user)
        shutil.chown(folder / "password", user)
    command = [find_postgresql() / "initdb", "--pgdata=data", "--no-sync"]
    command += ["--username=triviasite", "--pwfile=password", "--auth=scram-sha-256"]
    command += ["--encoding=UTF8", "--no-locale"]
    subprocess.run(command, cwd=folder, user=user, check=True, stdout=subprocess.DEVNULL)


def _running(service: Service) -> Iterator[Service]:
    try:
        service.start()
        yield service
    finally:
        service.stop()


def _execute(url: str, statement: str) -> None:
    with psycopg.connect(url, autocommit=True) as connection:
        connection.execute(statement)


def _postgresql_answers(url: str) -> bool:
    try:
        _execute(url, "SELECT 1")
    except psycopg.OperationalError:
        return False
    return True


def _redis_answers(url: str) -> bool:
    try:
        with redis.Redis.from_url(url) as client:
            return client.ping()
    except redis.ConnectionError:
        return False

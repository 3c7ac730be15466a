"""docker-compose.yml without Docker: its commands and environments as processes on loopback.

Volumes become folders, ports become free ones, and each web process gets a loopback address
that a small DNS server hands to Caddy, as Docker's does.
"""

import os
import re
import shutil
import signal
import socketserver
import struct
import subprocess
import sys
import tempfile
import threading
from contextlib import ExitStack
from graphlib import TopologicalSorter
from ipaddress import IPv4Address
from pathlib import Path

import yaml

from tests.support import services, wait_until
from tests.support.site import CHECKOUT, MANAGE_PY

COMPOSE_FILE = yaml.safe_load((CHECKOUT / "docker-compose.yml").read_text())
SERVICES = COMPOSE_FILE["services"]
PROGRAMS = {"triviasite": MANAGE_PY, "python": [sys.executable]}


class Compose:
    def __init__(self):
        self.closing = ExitStack()
        self.folder = Path(self.closing.enter_context(tempfile.TemporaryDirectory()))
        self.folder.chmod(0o755)  # PostgreSQL may run as another user.
        self.variables = {}
        self.ports = {str(port): services.free_port() for port in (80, 443, 2020, 5432, 6379, 8000)}
        self.port = self.ports["80"]
        self.url = f"http://127.0.0.1:{self.port}"
        self.running = {name: [] for name in SERVICES}
        self.web_addresses = []
        self._configure_caddy()

    def close(self):
        for name in reversed(self._in_order()):
            self.stop(name)
        self.closing.close()

    def up(self, *names):
        """Start these services and those they need, or all, and wait as `depends_on` does."""
        for name in names or self._in_order():
            if not self.running[name]:
                for needed in SERVICES[name].get("depends_on", {}):
                    self.up(needed)
                self.start(name)

    def stop(self, name):
        """Return the exit statuses. The PostgreSQL image's stop signal is SIGINT."""
        processes, self.running[name] = self.running[name], []
        for process in processes:
            process.send_signal(signal.SIGINT if name == "postgres" else signal.SIGTERM)
        return [process.wait(timeout=30) for process in processes]

    def run(self, name, *command, **options):
        return subprocess.run(
            self._command(name, command),
            env=self._environment(name),
            timeout=120,
            cwd=self.folder,
            capture_output=True,
            text=True,
            **options,
        )

    def healthy(self, name, address="127.0.0.1"):
        _, *check = SERVICES[name]["healthcheck"]["test"]
        return (
            self.run(name, *(part.replace("127.0.0.1", address) for part in check)).returncode == 0
        )

    def log(self, name):
        path = self.folder / f"{name}.log"
        return path.read_text() if path.exists() else ""

    def volume(self, name):
        (path := self.folder / name).mkdir(exist_ok=True)
        return path

    def _in_order(self):
        needs = {name: service.get("depends_on", {}) for name, service in SERVICES.items()}
        return list(TopologicalSorter(needs).static_order())

    def start(self, name):
        """Start this service alone, as `up --no-deps` does."""
        service = SERVICES[name]
        replicas = int(self._interpolate(service.get("deploy", {}).get("replicas", "1")))
        addresses = [f"127.0.0.{number + 1}" for number in range(replicas)]
        self.running[name] = [self._spawn(name, address) for address in addresses]
        for process, address in zip(self.running[name], addresses, strict=True):
            if "restart" not in service:
                assert process.wait(timeout=120) == 0, self.log(name)
            elif "healthcheck" in service:
                self._wait_for_health(name, process, address)
        if name == "web":
            self.web_addresses[:] = addresses

    def _wait_for_health(self, name, process, address):
        wait_until(lambda: process.poll() is not None or self.healthy(name, address), timeout=120)
        assert process.poll() is None, self.log(name)

    def _spawn(self, name, address):
        parts = [part.replace("0.0.0.0", address) for part in SERVICES[name]["command"]]
        command, user = self._command(name, parts), None
        if name == "redis":
            command += ["--bind", address]
        if name == "postgres":
            user = services._unprivileged_user()
            command += self._as_the_postgres_image_would(user)
        with (self.folder / f"{name}.log").open("a") as log:
            return subprocess.Popen(
                command,
                env=self._environment(name),
                cwd=self.folder,
                user=user,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )

    def _as_the_postgres_image_would(self, user):
        """Make the user and its database on the first run, and return the server's options."""
        env, folder = self._environment("postgres"), self.volume("postgres")
        if not (folder / "data").exists():
            services._initdb(folder, Path(env["POSTGRES_PASSWORD_FILE"]).read_text(), user)
            subprocess.run(
                [
                    services.find_postgresql() / "postgres",
                    "--single",
                    "-F",
                    "-D",
                    "data",
                    "postgres",
                ],
                input=f"CREATE DATABASE {env['POSTGRES_USER']}".encode(),
                cwd=folder,
                user=user,
                check=True,
                capture_output=True,
            )
        port = str(self.ports["5432"])
        return ["-D", folder / "data", "-F", "-h", "127.0.0.1", "-k", "", "-p", port]

    def _command(self, name, parts):
        program, *arguments = parts
        return [*PROGRAMS.get(program, [program]), *(self._localize(name, a) for a in arguments)]

    def _environment(self, name):
        declared = SERVICES[name].get("environment", {})
        return {
            "PATH": f"{services.find_postgresql()}{os.pathsep}{os.environ['PATH']}",
            "HOME": str(self.volume("certificates")),
            "TRIVIASITE_OPENTDB_URL": "",
            **(self.variables if "env_file" in SERVICES[name] else {}),
            **{
                key: self._interpolate(self._localize(name, text)) for key, text in declared.items()
            },
        }

    def _interpolate(self, text):
        return re.sub(r"\$\{(\w+):-(.*?)\}", lambda m: self.variables.get(m[1]) or m[2], text)

    def _localize(self, name, text):
        text = re.sub(r"\b(postgres|redis):(?=\d)", "127.0.0.1:", text)
        text = re.sub(r"\b(2020|5432|6379|8000)\b", lambda port: str(self.ports[port[0]]), text)
        for mount in SERVICES[name].get("volumes", []):
            volume, path, *_ = mount.split(":")
            if text.startswith(path):
                return str(self.volume(volume)) + text.removeprefix(path)
        return text

    def _configure_caddy(self):
        """Keep it to loopback, its own certificate authority and our DNS; the rest as shipped."""
        dns = self.closing.enter_context(socketserver.UDPServer(("127.0.0.1", 0), _Dns))
        dns.addresses = self.web_addresses
        threading.Thread(target=dns.serve_forever, args=[0.05], daemon=True).start()
        self.closing.callback(dns.shutdown)
        additions = {
            "admin off": [
                "default_bind 127.0.0.1",
                "local_certs",
                "skip_install_trust",
                f"http_port {self.ports['80']}",
                f"https_port {self.ports['443']}",
            ],
            "refresh 2s": [f"resolvers udp/127.0.0.1:{dns.server_address[1]}"],
        }
        caddyfile = shutil.copytree(CHECKOUT / "deploy", self.folder / "deploy") / "Caddyfile"
        text = self._localize("caddy", caddyfile.read_text())
        for line, more in additions.items():
            assert line in text
            text = text.replace(line, "\n".join([line, *more]))
        caddyfile.write_text(text)


class _Dns(socketserver.BaseRequestHandler):
    def handle(self):
        query, socket = self.request
        question = query[12 : query.index(0, 12) + 5]
        wants_web = question.startswith(b"\3web") and question.endswith(b"\0\1\0\1")
        addresses = list(self.server.addresses) if wants_web else []
        header = query[:2] + struct.pack("!5H", 0x8180, 1, len(addresses), 0, 0)
        record = struct.pack("!3HIH", 0xC00C, 1, 1, 0, 4)
        answers = b"".join(record + IPv4Address(address).packed for address in addresses)
        socket.sendto(header + question + answers, self.client_address)

"""A running site on this machine, as a program sees it."""

import ipaddress
from typing import Any
from urllib.parse import urlsplit

import requests

PATIENCE_SECONDS = 30


class Refused(Exception):
    """Its text says why, to whoever ran the command."""


class LocalSite:
    def __init__(self, url: str) -> None:
        try:
            parts = urlsplit(url)
            host, port = parts.hostname or "", parts.port or 80
            local = host == "localhost" or ipaddress.ip_address(host).is_loopback
        except ValueError:
            local = False
        if not local or parts.scheme != "http":
            raise Refused(f"{url} is not on this machine. Give one like http://127.0.0.1:8000.")
        self._address = f"[{host}]:{port}" if ":" in host else f"{host}:{port}"

    def socket_url(self, code: str) -> str:
        return f"ws://{self._address}/ws/rooms/{code}/"

    def check_room(self, code: str) -> None:
        self._call("GET", f"rooms/{code}")

    def log_in_guest(self, name: str) -> dict[str, str]:
        """The headers that a socket needs."""
        tokens = self._call("POST", "guests", {"name": name})
        return {"Authorization": f"Bearer {tokens['access_token']}"}

    def _call(self, method: str, route: str, body: dict[str, str] | None = None) -> Any:
        url = f"http://{self._address}/api/v1/{route}"
        with requests.Session() as session:
            session.trust_env = False  # A proxy would be another machine.
            try:
                reply = session.request(
                    method, url, json=body, timeout=PATIENCE_SECONDS, allow_redirects=False
                )
                content = reply.json()
            except requests.RequestException as error:
                raise Refused(f"Triviasite does not answer at http://{self._address}.") from error
        if not reply.ok:
            raise Refused(content.get("message", reply.reason))
        return content

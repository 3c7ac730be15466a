"""A real OpenID Connect provider on loopback. It logs in whoever is named."""

from contextlib import contextmanager

import requests
from oidc_provider_mock import run_server_in_thread


class Provider:
    def __init__(self, port):
        self.url = f"http://localhost:{port}"

    def knows(self, sub, **claims):
        usual = {"name": sub.title(), "email": f"{sub}@school.example", "email_verified": True}
        claims = {name: value for name, value in (usual | claims).items() if value is not None}
        requests.put(f"{self.url}/users/{sub}", json=claims, timeout=20).raise_for_status()
        return sub

    def answers(self, authorize_url, **form):
        """Where it sends the browser back to."""
        reply = requests.post(authorize_url, form, allow_redirects=False, timeout=20)
        return reply.headers["Location"]


@contextmanager
def provider():
    with run_server_in_thread() as server:
        yield Provider(server.server_port)

"""The Content-Security-Policy header, whose fixed part is in the settings."""

from csp.middleware import CSPMiddleware, PolicyParts
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponseBase


class ContentPolicyMiddleware(CSPMiddleware):
    """Names the address of the site's sockets, which Safari before 16 does not count as 'self'."""

    def get_policy_parts(
        self, request: HttpRequest, response: HttpResponseBase, report_only: bool = False
    ) -> PolicyParts:
        parts = super().get_policy_parts(request, response, report_only)
        if not report_only:
            parts.update = {"connect-src": _socket_origins(request), **(parts.update or {})}
        return parts


def _socket_origins(request: HttpRequest) -> list[str]:
    try:
        host = request.get_host()
    except DisallowedHost:
        return []
    if host.startswith("["):  # A policy has no way to spell an IPv6 address.
        return []
    # A proxy may be serving HTTPS without saying so.
    return [f"wss://{host}"] if request.is_secure() else [f"ws://{host}", f"wss://{host}"]

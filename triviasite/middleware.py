"""The site's own middleware, apart from `repeated_forms`."""

import logging
import re
from typing import Any

from csp.middleware import CSPMiddleware, PolicyParts
from django.core.exceptions import DisallowedHost
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.middleware.gzip import GZipMiddleware
from django.template.loader import render_to_string
from django.utils.cache import add_never_cache_headers
from django.utils.deprecation import MiddlewareMixin
from django.utils.log import log_response
from django.utils.translation import gettext as _

from accounts.errors import ApiError
from games.rooms.engine.tasks import DATABASE_UNAVAILABLE
from games.rooms.offers import offered_games

RETRY_AFTER = 5
ROUTES_OF_GAMES = {
    "trivia": re.compile(r"/(api/v1/)?(quizzes|groups|passes|assignments|attempts|league|a|p)\b"),
    "sos": re.compile(r"/r/[^/]+/replay/"),
    "poker": re.compile(r"/(poker|chips)/|/api/v1/me/top-up"),
}

logger = logging.getLogger(__name__)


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


class DatabaseOutageMiddleware(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, DATABASE_UNAVAILABLE):
            return None
        response = _try_again(request)
        add_never_cache_headers(response)
        # In place of Django's own line, whose path might hold the key to a password reset.
        log_response("The database is unavailable: %s", error, response=response, logger=logger)
        return response


def _try_again(request: HttpRequest) -> HttpResponse:
    if request.path.startswith(("/api/", "/_allauth/")):
        message = _("The site cannot reach its database. Try again in a moment.")
        return ApiError(503, "retry", message, RETRY_AFTER).response()
    # Rendered without the request, whose user and messages are in the database.
    page = render_to_string("503.html")
    return HttpResponse(page, status=503, headers={"Retry-After": RETRY_AFTER})


class OfferedGamesMiddleware(MiddlewareMixin):
    """The routes of a game that is off stay in the URLconf, since stored data still names them."""

    def process_request(self, request: HttpRequest) -> None:
        for game in ROUTES_OF_GAMES.keys() - offered_games().keys():
            if ROUTES_OF_GAMES[game].match(request.path):
                raise Http404


class CompressingMiddleware(GZipMiddleware):
    """Sound and video are compressed already, and their ranges count the bytes as they are."""

    def process_response(self, request: HttpRequest, response: Any) -> Any:
        is_a_clip = response.get("Content-Type", "").startswith(("audio/", "video/"))
        return response if is_a_clip else super().process_response(request, response)

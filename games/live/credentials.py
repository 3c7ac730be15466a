"""Who is behind a socket, and what language they read."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest, parse_cookie
from django.utils.translation import get_language_from_request

from accounts import logins
from accounts.arrivals import client_address


def address_of(scope: Mapping[str, Any]) -> str:
    peer, _port = scope.get("client") or ("", 0)
    return client_address(_headers(scope).get("x-forwarded-for", ""), peer)


def language_of(scope: Mapping[str, Any]) -> str:
    """As for a page: the switch's cookie, then Accept-Language, then English."""
    headers, request = _headers(scope), HttpRequest()
    request.COOKIES = parse_cookie(headers.get("cookie", ""))
    request.META["HTTP_ACCEPT_LANGUAGE"] = headers.get("accept-language", "")
    return get_language_from_request(request)


def sends_token(scope: Mapping[str, Any]) -> bool:
    return "authorization" in _headers(scope)


def session_key_of(scope: Mapping[str, Any]) -> str | None:
    headers = _headers(scope)
    if "authorization" in headers:
        scheme, _, token = headers["authorization"].partition(" ")
        return logins.session_key_in(token.strip()) if scheme.lower() == "bearer" else None
    # A browser sends the cookie for any page that opens a socket here, so only ours may use it.
    if not _is_our_origin(headers.get("origin", ""), headers.get("host", "")):
        return None
    return parse_cookie(headers.get("cookie", "")).get(settings.SESSION_COOKIE_NAME)


def _is_our_origin(origin: str, host: str) -> bool:
    try:
        return bool(origin) and (origin == settings.PUBLIC_URL or urlsplit(origin).netloc == host)
    except ValueError:
        return False


def _headers(scope: Mapping[str, Any]) -> dict[str, str]:
    values = defaultdict(list)
    for name, value in scope["headers"]:
        values[name.decode("latin-1").lower()].append(value.decode("latin-1"))
    return {name: (";" if name == "cookie" else ",").join(each) for name, each in values.items()}

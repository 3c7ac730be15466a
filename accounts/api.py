"""How API routes know their caller, and the routes about the caller."""

from collections.abc import Callable

from django.conf import settings
from django.contrib.auth.models import AnonymousUser
from django.http import HttpRequest
from django.utils.translation import gettext as _
from ninja import Router, Schema, Status
from ninja.errors import AuthenticationError
from ninja.responses import codes_4xx
from ninja.security import APIKeyCookie, HttpBearer
from ninja.utils import check_csrf

from . import logins
from .errors import ApiError, Error
from .guests import issue_guest_tokens
from .logins import Login


class AccessToken(HttpBearer):
    def authenticate(self, request: HttpRequest, token: str) -> Login:
        # Raising, where None would let a bad token fall back on the cookie or on anonymity.
        if login := logins.from_token(token):
            return login
        raise AuthenticationError


class SessionCookie(APIKeyCookie):
    param_name = settings.SESSION_COOKIE_NAME

    def __init__(self) -> None:
        # ninja checks CSRF first, and would tell a caller with no cookie at all that it failed.
        super().__init__(csrf=False)

    def authenticate(self, request: HttpRequest, key: str | None) -> Login | None:
        login = logins.from_session_key(key)
        if login and check_csrf(request):
            message = _("Send the CSRF cookie's value in the X-CSRFToken header.")
            raise ApiError(403, "csrf_failed", message)
        return login


def anonymous(request: HttpRequest) -> AnonymousUser | None:
    return None if request.headers.get("Authorization") else AnonymousUser()


# `request.auth` is a Login.
AUTH = [AccessToken(), SessionCookie()]
# `logins.from_request(request)` is a Login or None.
OPTIONAL_AUTH = [*AUTH, anonymous]

# The fields of `Me` that apps above this one fill in.
ME_EXTRAS: dict[str, Callable[[Login], object]] = {}

router = Router(tags=["accounts"])


def caller(request: HttpRequest) -> Login:
    """On a route that takes `AUTH`."""
    login = logins.from_request(request)
    assert login is not None
    return login


class NewGuest(Schema):
    name: str


class Tokens(Schema):
    access_token: str
    refresh_token: str


class Me(Schema):
    name: str
    guest: bool
    balance: int | None = None


@router.post("/guests", auth=None, response={201: Tokens, codes_4xx: Error})
def create_guest(request: HttpRequest, guest: NewGuest) -> Status[dict[str, str]]:
    """Play under a name, without an account."""
    return Status(201, issue_guest_tokens(request, guest.name))


@router.get("/me", auth=AUTH, response={200: Me, codes_4xx: Error})
def me(request: HttpRequest) -> dict[str, object]:
    """Who the caller is. A guest has no balance."""
    login = caller(request)
    extras = {field: read(login) for field, read in ME_EXTRAS.items()}
    return {"name": login.name, "guest": login.guest, **extras}

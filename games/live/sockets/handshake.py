"""Finds out who is behind each new socket, and which room they want.

Those that arrive while a look-up is running share the next one, so a crowd costs a few queries
rather than a few each.
"""

import asyncio
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any, TypeAlias
from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest, parse_cookie
from django.utils.translation import get_language_from_request

from accounts import logins
from accounts.headless import session_key_in
from accounts.logins import Login
from accounts.rate_limits import client_address
from games.contract import Refusal
from games.rooms import codes, permissions
from games.rooms.engine.tasks import readers, spawn
from games.rooms.models import Member, Room

from ..lookups import check_code, if_open

Scope: TypeAlias = Mapping[str, Any]
Arrival: TypeAlias = tuple[Login | None, Room]

MAX_AT_ONCE = 200
# In a crowd, letting a few gather also makes them share the commits that follow.
GATHER_SECONDS = 0.05


class Identifier:
    def __init__(self) -> None:
        self._waiting: list[tuple[Scope, asyncio.Future[Arrival]]] = []
        self._looking: asyncio.Task[None] | None = None

    async def identify(self, scope: Scope) -> Arrival:
        answer: asyncio.Future[Arrival] = asyncio.get_running_loop().create_future()
        self._waiting.append((scope, answer))
        if self._looking is None or self._looking.done():
            self._looking = spawn(self._answer_all())
        return await asyncio.shield(answer)

    async def _answer_all(self) -> None:
        while self._waiting:
            scopes, answers = zip(*self._waiting[:MAX_AT_ONCE], strict=True)
            del self._waiting[:MAX_AT_ONCE]
            try:
                outcomes = await readers.run(_look_up, scopes)
            except Exception as error:
                outcomes = [error] * len(answers)
            for answer, outcome in zip(answers, outcomes, strict=True):
                if isinstance(outcome, Exception):
                    answer.set_exception(outcome)
                else:
                    answer.set_result(outcome)
            if self._waiting or len(answers) > 1:
                await asyncio.sleep(GATHER_SECONDS)


def _look_up(scopes: Sequence[Scope]) -> list[Arrival | Exception]:
    keys = [session_key_of(scope) for scope in scopes]
    found = logins.from_session_keys(filter(None, keys))
    rooms = {room.code: room for room in Room.objects.filter(code__in={*map(_code, scopes)})}
    # A kicked player's page keeps trying, in case the kick is undone. That must cost no commit.
    users = [login.user_id for login in found.values() if isinstance(login, Login)]
    kicked = Member.objects.filter(user__in=users, status=Member.Status.KICKED)
    kicks = {(member.room_id, member.user_id): member for member in kicked}
    return [
        _arrival(scope, found.get(key or ""), rooms.get(_code(scope)), kicks)
        for scope, key in zip(scopes, keys, strict=True)
    ]


def _arrival(
    scope: Scope,
    login: Login | logins.Banned | None,
    room: Room | None,
    kicks: Mapping[tuple[int, int | None], Member],
) -> Arrival | Refusal:
    if isinstance(login, logins.Banned):
        return Refusal("banned")
    # A stale cookie is an ordinary visitor; a bad token is a mistake that a program must hear of.
    if login is None and sends_token(scope):
        return Refusal("login_ended")
    try:
        room = if_open(check_code(room, login, address_of(scope)))
        permissions.check_in_group(room, login)
        permissions.check_welcome(
            room, login, kicks.get((room.pk, login.user_id)) if login else None
        )
    except Refusal as refusal:
        return refusal
    return login, room


def _code(scope: Scope) -> str:
    return codes.read_code(scope["url_route"]["kwargs"]["code"])


identifier = Identifier()


def address_of(scope: Mapping[str, Any]) -> str:
    peer, _port = scope.get("client") or ("", 0)
    return client_address(_headers(scope).get("x-forwarded-for", ""), peer)


def language_of(scope: Mapping[str, Any]) -> str:
    """As for a page: the switch's cookie, then Accept-Language, then English."""
    headers, request = _headers(scope), HttpRequest()
    request.COOKIES = parse_cookie(headers.get("cookie", ""))
    request.META["HTTP_ACCEPT_LANGUAGE"] = headers.get("accept-language", "")
    return get_language_from_request(request)


def with_token(scope: Scope, token: str) -> Scope:
    others = [header for header in scope["headers"] if header[0].lower() != b"authorization"]
    bearer = (b"authorization", f"Bearer {token}".encode(errors="replace"))
    return {**scope, "headers": [*others, bearer]}


def sends_token(scope: Mapping[str, Any]) -> bool:
    return "authorization" in _headers(scope)


def session_key_of(scope: Mapping[str, Any]) -> str | None:
    headers = _headers(scope)
    if "authorization" in headers:
        scheme, _, token = headers["authorization"].partition(" ")
        return session_key_in(token.strip()) if scheme.lower() == "bearer" else None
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

"""Who is behind a request or a socket, and whether they still are."""

from collections.abc import Iterable, Set
from dataclasses import dataclass, field
from typing import Literal, Self

from django.contrib.auth import HASH_SESSION_KEY, SESSION_KEY
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import constant_time_compare

from . import sql
from .headless import session_key_in
from .models import User
from .signals import send_login_changed

Lapse = Literal["banned", "login_ended"]

OPEN_SESSIONS = "FROM django_session WHERE session_key {among} AND expire_date > %s"


class Banned(Exception):
    """The credential is genuine, but its user is banned."""


@dataclass(frozen=True, slots=True)
class Login:
    """A user in one session. Tokens name a session too, so a login outlives any one of them."""

    user_id: int
    name: str
    guest: bool
    # Django's, as admin would ask for them. Only staff have any.
    permissions: frozenset[str] = field(repr=False)
    session_key: str = field(repr=False)
    # The columns whose change ends a login.
    stamp: tuple[object, ...] = field(repr=False, hash=False)
    # Its group's leaders hold the pass too, so it opens nothing that outlasts or leaves the group.
    by_pass: bool = False

    @classmethod
    def of(cls, user: User, session_key: str) -> Self:
        stamp = (user.password, user.is_guest, user.is_staff, user.merged_into_id)
        permissions, by_pass = _permissions(user), bool(user.pass_key)
        return cls(user.pk, user.name, user.is_guest, permissions, session_key, stamp, by_pass)

    def may(self, *permissions: str) -> bool:
        """Whether they have any of these."""
        return not self.permissions.isdisjoint(permissions)


def from_request(request: HttpRequest) -> Login | None:
    """The caller of a page or an API route, or None if they are anonymous."""
    if hasattr(request, "auth"):
        return request.auth if isinstance(request.auth, Login) else None
    if request.user.is_authenticated and request.session.session_key:
        return Login.of(request.user, request.session.session_key)
    return None


def from_session_key(key: str | None) -> Login | None:
    """None if the session is unknown or has ended. Raises Banned."""
    login = from_session_keys([key]).get(key) if key else None
    if isinstance(login, Banned):
        raise login
    return login


def from_token(access_token: str) -> Login | None:
    """None if the token is forged or expired, or its session has ended. Raises Banned."""
    return from_session_key(session_key_in(access_token))


def from_session_keys(keys: Iterable[str]) -> dict[str, Login | Banned]:
    """Whoever is logged in to these sessions, in two queries."""
    stored = _open_sessions({key for key in keys if key.isalnum()})
    sessions = {key: SessionStore().decode(data) for key, data in stored.items()}
    user_ids = {
        key: int(data[SESSION_KEY]) for key, data in sessions.items() if SESSION_KEY in data
    }
    users = User.objects.in_bulk(user_ids.values())
    found: dict[str, Login | Banned] = {}
    for key, user_id in user_ids.items():
        user = users.get(user_id)
        if user and not user.is_active:
            found[key] = Banned()
        elif user and _still_opens(sessions[key], user):
            found[key] = Login.of(user, key)
    return found


def lapsed(logins: Iterable[Login]) -> dict[Login, Lapse]:
    """Those of `logins` that no longer hold, and why. It takes one query, and more for staff."""
    logins = set(logins)
    return lapsed_given(logins, *sql.read([lapse_query(logins)])) if logins else {}


def lapse_query(logins: Set[Login]) -> sql.Statement | None:
    """A row for each user, and then one for each session that is still open."""
    text = (
        "SELECT id, is_active, password, is_guest, is_staff, merged_into_id"
        " FROM accounts_user WHERE id {among}"
        f" UNION ALL SELECT NULL, NULL, session_key, NULL, NULL, NULL {OPEN_SESSIONS}"
    )
    users, keys = {each.user_id for each in logins}, {each.session_key for each in logins}
    return sql.Statement(text, (users, keys, timezone.now())) if logins else None


def lapsed_given(logins: Set[Login], rows: sql.Rows) -> dict[Login, Lapse]:
    """For a caller that has sent `lapse_query` together with queries of its own."""
    stamps = {row[0]: row[2:] for row in rows if row[0]}
    banned = {row[0] for row in rows if row[0] and not row[1]}
    open_sessions = {row[2] for row in rows if not row[0]}
    lapses: dict[Login, Lapse] = {}
    for login in logins:
        ended = login.session_key not in open_sessions or login.stamp != stamps.get(login.user_id)
        if login.user_id in banned:
            lapses[login] = "banned"
        elif ended or (login.permissions and _lost_a_permission(login)):
            lapses[login] = "login_ended"
    return lapses


def announce_ended_session(instance: Session, **kwargs: object) -> None:
    """Django's `user_logged_out` comes too early for this: the session is still there."""
    if instance.expire_date > timezone.now() and (user := instance.get_decoded().get(SESSION_KEY)):
        send_login_changed(int(user))


def _permissions(user: User) -> frozenset[str]:
    return frozenset(user.get_all_permissions() if user.is_staff else ())


def _lost_a_permission(login: Login) -> bool:
    return not login.permissions <= _permissions(User.objects.get(pk=login.user_id))


def _open_sessions(keys: set[str]) -> dict[str, str]:
    """The encoded data of each."""
    statement = f"SELECT session_key, session_data {OPEN_SESSIONS}"
    return dict(sql.run(statement, keys, timezone.now())) if keys else {}


def _still_opens(session: dict[str, str], user: User) -> bool:
    same_password = constant_time_compare(session[HASH_SESSION_KEY], user.get_session_auth_hash())
    return same_password and user.merged_into_id is None

"""Playing under a nickname alone.

A refusal is a ValidationError whose code is `invalid`, `name_taken`, `forbidden`, `banned` or
`rate_limited`.
"""

import secrets
from collections.abc import Sequence

from allauth.headless.tokens.strategies.jwt import JWTTokenStrategy
from django.conf import settings
from django.contrib import auth
from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.contrib.sessions.backends.db import SessionStore
from django.core.exceptions import ValidationError
from django.db import transaction
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext as _

from . import logins
from .connections import Batched
from .models import User
from .names import check_not_impersonating, clean_name
from .rate_limits import count_arrival
from .signals import belongings_sought


def become_guest(request: HttpRequest, name: str) -> User:
    """Log the browser in as a new guest, or rename its guest. An account is left as it is."""
    user = request.user
    if not user.is_authenticated:
        _check_not_banned(request)
        return _log_in(request, _admit(request, name))
    if user.is_guest:
        user.nickname = _nickname(name)
        user.save(update_fields=["nickname"])
    return user


def issue_guest_tokens(request: HttpRequest, name: str) -> dict[str, str]:
    """The access and refresh tokens of a new guest, for a program."""
    guest = _admit(request, name)
    guest.last_login = timezone.now()
    return _store_with_tokens(guest)


def guest_of(request: HttpRequest) -> User | None:
    """The session's guest, freshly read, whatever has been made of `request.user`."""
    user = auth.get_user(request)
    return user if isinstance(user, User) and user.is_guest else None


def has_belongings(guest: User) -> bool:
    return any(found for _receiver, found in belongings_sought.send(sender=User, user=guest))


@transaction.atomic
def merge(guest: User, account: User) -> None:
    # In id order, as a finishing round locks its players, or each could wait for the other.
    both = User.objects.filter(pk__in=(guest.pk, account.pk)).order_by("pk")
    list(both.select_for_update(no_key=True))
    guest.merged_into = account
    guest.save(update_fields=["merged_into"])


def _nickname(raw: str) -> str:
    if not settings.GUESTS:
        raise ValidationError(_("This site needs an account to play."), code="forbidden")
    nickname = clean_name(raw)
    check_not_impersonating(nickname, user_id=None)
    return nickname


def _check_not_banned(request: HttpRequest) -> None:
    # Django takes a banned user for anonymous, who could be back in by typing a name.
    try:
        logins.from_session_key(request.session.session_key)
    except logins.Banned:
        raise ValidationError(_("You are banned from this site."), code="banned") from None


def _admit(request: HttpRequest, name: str) -> User:
    guest = User(username=f"guest-{secrets.token_hex(12)}", nickname=_nickname(name), is_guest=True)
    # `set_unusable_password` asks the system for each of 40 characters, dropping the GIL each time.
    guest.password = UNUSABLE_PASSWORD_PREFIX + secrets.token_hex(20)
    count_arrival(request)
    return guest


@transaction.atomic  # One commit for three writes.
def _log_in(request: HttpRequest, guest: User) -> User:
    guest.save()
    csrf_secret = request.META.get("CSRF_COOKIE")
    auth.login(request, guest)
    if csrf_secret:
        # Django changes it at a login, which would expire the forms in this browser's other tabs.
        # That protects accounts, and logging in to one still changes it.
        request.META["CSRF_COOKIE"] = csrf_secret
    request.session.set_expiry(settings.GUEST_SESSION_AGE)
    return guest


@Batched
@transaction.atomic
def _store_with_tokens(guests: Sequence[User]) -> list[dict[str, str]]:
    # Tokens name a session of their own, so that the caller's cookies are left alone.
    sessions = [_unsaved_session(guest) for guest in User.objects.bulk_create(guests)]
    tokens = list(map(_tokens, guests, sessions))
    rows = [session.create_model_instance(dict(session.items())) for session in sessions]
    SessionStore.get_model_class().objects.bulk_create(rows)
    return tokens


def _tokens(guest: User, session: SessionStore) -> dict[str, str]:
    program = HttpRequest()
    program.user, program.session = guest, session
    tokens: dict[str, str] = JWTTokenStrategy().create_access_token_payload(program)
    return tokens


def _unsaved_session(guest: User) -> SessionStore:
    """What `auth.login` would leave, which takes it four more queries than a crowd can spare."""
    session = SessionStore(secrets.token_hex(16))
    session.clear()
    session[auth.SESSION_KEY] = str(guest.pk)
    session[auth.BACKEND_SESSION_KEY] = settings.AUTHENTICATION_BACKENDS[0]
    session[auth.HASH_SESSION_KEY] = guest.get_session_auth_hash()
    session.set_expiry(settings.GUEST_SESSION_AGE)
    return session

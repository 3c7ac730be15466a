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
from django.db import IntegrityError, transaction
from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from . import logins
from .connections import Batched
from .models import User
from .names import check_not_impersonating, clean_name
from .rate_limits import count_arrival
from .signals import belongings_sought

# In the session: the id of the guest whom this browser was before it logged in.
LAST_GUEST = "last_guest"


class GuestSession(SessionStore):
    """The session that `auth.login` would make, in four fewer queries.

    It also leaves the CSRF token alone, so forms in the browser's other tabs do not expire.
    """

    def __init__(self, guest: User) -> None:
        super().__init__(secrets.token_hex(16))
        self.clear()
        self[auth.SESSION_KEY] = str(guest.pk)
        self[auth.BACKEND_SESSION_KEY] = settings.AUTHENTICATION_BACKENDS[0]
        self[auth.HASH_SESSION_KEY] = guest.get_session_auth_hash()
        self.set_expiry(settings.GUEST_SESSION_AGE)
        program = HttpRequest()
        program.user, program.session = guest, self
        self.tokens: dict[str, str] = JWTTokenStrategy().create_access_token_payload(program)
        self.stored = dict(self.items())

    @property
    def key_salt(self) -> str:
        """Django signs a session with the name of its class, and reads it back as the usual one."""
        return SessionStore().key_salt

    def save(self, must_create: bool = False) -> None:
        """The middleware saves whichever session it sets a cookie for. This one has its row."""
        if dict(self.items()) != self.stored:
            super().save(must_create)


def become_guest(request: HttpRequest, name: str) -> User:
    """Log the browser in as a new guest, or rename its guest. An account is left as it is."""
    user = request.user
    if not user.is_authenticated:
        _check_not_banned(request)
        user = request.user = _admit(request, name)
        request.session = _store(user)
        return user
    if user.is_guest and not user.pass_key:
        user.nickname = _nickname(name)
        user.save(update_fields=["nickname"])
    return user


def issue_guest_tokens(request: HttpRequest, name: str) -> dict[str, str]:
    """The access and refresh tokens of a new guest, for a program."""
    return _store(_admit(request, name)).tokens


def open_session(guest: User) -> GuestSession:
    """A further one, for a guest who has a pass."""
    session = GuestSession(guest)
    session.create_model_instance(session.stored).save(force_insert=True)
    return session


def new_guest(nickname: str) -> User:
    """Not yet saved."""
    guest = User(username=f"guest-{secrets.token_hex(12)}", nickname=nickname, is_guest=True)
    # `set_unusable_password` asks the system for each of 40 characters, dropping the GIL each time.
    guest.password = UNUSABLE_PASSWORD_PREFIX + secrets.token_hex(20)
    return guest


def new_token_of(request: HttpRequest) -> str | None:
    """The access token of a guest whom this very request has made."""
    session = request.session
    return session.tokens["access_token"] if isinstance(session, GuestSession) else None


def guest_of(request: HttpRequest) -> User | None:
    """The session's guest, freshly read, whatever has been made of `request.user`.

    Never one who has a pass, which must not become the way into an account.
    """
    user = auth.get_user(request)
    return user if isinstance(user, User) and user.is_guest and not user.pass_key else None


def has_belongings(guest: User) -> bool:
    return any(found for _receiver, found in belongings_sought.send(sender=User, user=guest))


def register(user: User) -> bool:
    """Save a new account, in a guest's row or its own. False if either has just been taken."""
    guests = User.objects.select_for_update().filter(is_guest=True, is_active=True)
    try:
        with transaction.atomic():
            if user.pk and not guests.filter(pk=user.pk).exists():
                return False
            user.save()
    except IntegrityError:
        return False
    return True


def ask_whether_to_keep(request: HttpRequest, guest: User | None, onward: str) -> str:
    """Where to go after a login on a browser that was this guest, who may be someone else."""
    if not (guest and request.user != guest and has_belongings(guest)):
        return onward
    request.session[LAST_GUEST] = guest.pk
    return reverse("account_guest", query={"next": onward})


@transaction.atomic
def merge(guest: User, account: User) -> None:
    User.objects.locked([guest.pk, account.pk])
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
    guest = new_guest(_nickname(name))
    guest.last_login = timezone.now()
    count_arrival(request)
    return guest


@Batched
@transaction.atomic
def _store(guests: Sequence[User]) -> list[GuestSession]:
    """Those who arrive together share two statements and one commit."""
    sessions = list(map(GuestSession, User.objects.bulk_create(guests)))
    rows = [session.create_model_instance(session.stored) for session in sessions]
    SessionStore.get_model_class().objects.bulk_create(rows)
    return sessions

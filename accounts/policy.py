"""What the operator's settings let a person do."""

from django.conf import settings

from .logins import Login
from .models import User


def may_host(login: Login | None) -> bool:
    """Hosting is opening a room, and also keeping quizzes, groups and assignments."""
    if login is None or login.guest:
        return settings.HOSTING == "anyone" and settings.GUESTS and not (login and login.by_pass)
    if settings.HOSTING != "approved":
        return True
    return User.objects.get(pk=login.user_id).has_perm("accounts.host")


def may_see_others(login: Login | None) -> bool:
    """In rankings, profiles and the results of games that they were not in."""
    has_account = login is not None and not login.guest
    return settings.STATISTICS == "public" or (settings.STATISTICS == "members" and has_account)


def takes_registrations() -> bool:
    return settings.REGISTRATION == "open" and settings.PASSWORDS


def is_closed() -> bool:
    """Whether a stranger has no way to a seat, and so no business watching either."""
    return not settings.GUESTS and not takes_registrations()


def shuts_out(login: Login | None) -> bool:
    return is_closed() and (login is None or (login.guest and not login.by_pass))

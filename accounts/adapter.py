"""Where allauth meets guests, the rules for names, and a site that may have no mail."""

import logging
from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from django.conf import settings
from django.db import transaction
from django.forms import BaseForm
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from . import invitations, policy, sso
from .guests import guest_of, merge, register
from .models import Invitation, User
from .names import check_not_an_address, clean_name, fold
from .rate_limits import address_of

logger = logging.getLogger(__name__)


class AccountAdapter(DefaultAccountAdapter):
    error_messages = DefaultAccountAdapter.error_messages | {
        "just_registered": _("That account was registered a moment ago. If it is yours, log in."),
        "invitation_spent": _("That invitation has just been used up. Ask for another."),
        "mail_unavailable": _(
            "This site cannot send mail. Ask the site's staff to set a new password for you."
        ),
        "too_many_login_attempts": _(
            "Too many wrong passwords for this account. Try again in five minutes."
        ),
    }

    def clean_username(self, username: str, shallow: bool = False) -> str:
        username = clean_name(username)
        check_not_an_address(username)
        if not shallow and User.objects.filter(folded_username=fold(username)).exists():
            raise self.validation_error("username_taken")
        return username

    def is_open_for_signup(self, request: HttpRequest) -> bool:
        return policy.takes_registrations() or invitations.shown_by(request) is not None

    def new_user(self, request: HttpRequest) -> User:
        """A guest registers in their own row, which keeps their seats and history."""
        return guest_of(request) or User()

    def save_user(
        self, request: HttpRequest, user: User, form: BaseForm, commit: bool = True
    ) -> User:
        """Raises ValidationError to the loser of a race, such as a double click on Register."""
        super().save_user(request, user, form, commit=False)
        user.is_guest, user.nickname = False, ""
        if commit:
            with transaction.atomic():
                self._admit(user, invitations.shown_by(request))
                if not register(user):
                    raise self.validation_error("just_registered")
        return user

    def _admit(self, user: User, invitation: Invitation | None) -> None:
        if invitation and invitations.spend(invitation):
            user.is_staff = user.is_superuser = invitation.for_first_staff
        elif not policy.takes_registrations():
            raise self.validation_error("invitation_spent")

    def authenticate(self, request: HttpRequest, **credentials: Any) -> Any:
        # allauth leaves case to the database, and SQLite knows the case of ASCII only.
        if user := _named(credentials.get("username", "")):
            credentials["username"] = user.username
        found = super().authenticate(request, **credentials)
        # As for a wrong password, which does not tell a guesser that this one was right.
        return found if found and found.logs_in_by_password else None

    def pre_authenticate(self, request: HttpRequest, **credentials: Any) -> None:
        """allauth counts wrong passwords by what was typed. Count them once for each account."""
        email, username = credentials.get("email", ""), credentials.get("username", "")
        user = (email and User.objects.filter(email__iexact=email).first()) or _named(username)
        if user:
            email, username = user.email, user.username
        super().pre_authenticate(request, email=email, username=fold(username))

    def login(self, request: HttpRequest, user: User) -> None:
        # A program sends its guest's token on purpose. A browser may be shared, so its user is
        # asked first: see `views.last_guest`.
        guest = guest_of(request) if request.path.startswith("/_allauth/") else None
        with transaction.atomic():
            super().login(request, user)
            if guest:
                merge(guest, user)

    def get_client_ip(self, request: HttpRequest) -> str:
        return address_of(request)

    def get_password_change_redirect_url(self, request: HttpRequest) -> str:
        return "/"

    def get_reset_password_from_key_url(self, key: str) -> str:
        uid, token = key.split("-", 1)
        path = reverse("account_reset_password_from_key", kwargs={"uidb36": uid, "key": token})
        return f"{settings.PUBLIC_URL}{path}"

    def send_password_reset_mail(self, user: User, email: str, context: dict[str, Any]) -> None:
        # A password would go on working after the provider had shut them out.
        if user.has_usable_password() or not sso.is_linked(user):
            super().send_password_reset_mail(user, email, context)

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        try:
            super().send_mail(template_prefix, email, context | {"public_url": settings.PUBLIC_URL})
        except OSError as error:
            # An error page would tell the visitor that the address has an account.
            logger.error("Could not send mail: %s", error)


def _named(username: str) -> User | None:
    return User.objects.filter(folded_username=fold(username)).first()

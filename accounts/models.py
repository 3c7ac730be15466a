import secrets
from collections.abc import Iterable
from typing import Any, ClassVar

from django.conf import settings
from django.contrib.auth import models as auth
from django.db import models, transaction
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from .names import (
    NAME_COLUMN_LENGTH,
    check_not_an_address,
    check_not_impersonating,
    clean_name,
    fold,
)
from .signals import account_changed, send_login_changed

# A change to any of these ends the user's logins.
LOGIN_FIELDS = ("password", "is_active", "is_staff", "is_guest", "merged_into_id")


def validate_name(name: str) -> None:
    """The first migration imports this, so it stays here under this name."""
    clean_name(name)


class UserManager(auth.UserManager["User"]):
    use_in_migrations = False

    def get_by_natural_key(self, username: str | None) -> "User":
        return self.get(folded_username=fold(username or ""))

    def locked(self, ids: Iterable[int]) -> dict[int, "User"]:
        """In id order, so that two transactions cannot each wait for the other."""
        users = self.select_for_update(no_key=True).filter(pk__in=ids).order_by("pk")
        needed = ("username", "nickname", "is_guest", "is_active", "merged_into", "deleted_at")
        return {user.pk: user for user in users.only(*needed)}


class User(auth.AbstractUser):
    """A registered user, or a guest: a nickname, a made-up username and no password."""

    username = models.CharField(
        _("username"),
        max_length=NAME_COLUMN_LENGTH,
        unique=True,
        validators=[validate_name],
        error_messages={"unique": _("A user with that username already exists.")},
    )
    # Null for guests, so that any number of them can share a nickname.
    folded_username = models.CharField(  # noqa: DJ001
        max_length=NAME_COLUMN_LENGTH, unique=True, null=True, editable=False
    )
    is_guest = models.BooleanField(_("guest"), default=False)
    nickname = models.CharField(
        _("nickname"), max_length=NAME_COLUMN_LENGTH, blank=True, validators=[validate_name]
    )
    merged_into = models.ForeignKey(
        "self",
        verbose_name=_("merged into"),
        help_text=_("The account that this guest went on to log in to."),
        null=True,
        blank=True,
        on_delete=models.SET_NULL,
        related_name="merged_guests",
    )
    # Only a guest whom a group's leader has listed has one. Whoever holds it can log in as them.
    pass_key = models.CharField(max_length=16, null=True, unique=True, editable=False)  # noqa: DJ001
    deleted_at = models.DateTimeField(_("deleted"), null=True, editable=False)

    objects: ClassVar[UserManager] = UserManager()

    class Meta:
        permissions = [("host", "Can host games, where hosting needs approval")]
        verbose_name = _("user")
        verbose_name_plural = _("users")

    def __str__(self) -> str:
        return self.name

    def save(self, **kwargs: Any) -> None:
        """Changes are announced from here, so that admin, allauth and the shell all count."""
        self.folded_username = None if self.is_guest else fold(self.username)
        if {"username", "is_guest"}.intersection(kwargs.get("update_fields") or ()):
            kwargs["update_fields"] = {*kwargs["update_fields"], "folded_username"}
        if self._state.adding or kwargs.get("update_fields") == ["last_login"]:
            super().save(**kwargs)
            return
        with transaction.atomic():
            before = self._stored_login_fields()
            super().save(**kwargs)
            self._announce({field for field, _value in self._stored_login_fields() - before})

    @property
    def name(self) -> str:
        return self.nickname if self.is_guest else self.username

    @property
    def logs_in_by_password(self) -> bool:
        """A superuser always may, so that a broken provider cannot lock everyone out."""
        return self.has_usable_password() and (settings.PASSWORDS or self.is_superuser)

    def clean(self) -> None:
        super().clean()
        if not self.is_guest:
            check_not_impersonating(self.username, self.pk)
            if not User.objects.filter(pk=self.pk, username=self.username).exists():
                check_not_an_address(self.username)

    def _stored_login_fields(self) -> set[tuple[str, object]]:
        stored = User.objects.filter(pk=self.pk).values(*LOGIN_FIELDS)
        return {item for row in stored for item in row.items()}

    def _announce(self, changed: set[str]) -> None:
        banned = "is_active" in changed and not self.is_active
        if banned or changed & {"is_guest", "merged_into_id"}:
            account_changed.send(sender=User, user=self)
        if changed:
            send_login_changed(self.pk)


class Invitation(models.Model):
    """A link with which so many people can register."""

    key = models.CharField(
        max_length=64, unique=True, default=secrets.token_urlsafe, editable=False
    )
    note = models.CharField(_("note"), max_length=100, help_text=_("Whom it is for."))
    places = models.PositiveIntegerField(_("accounts that it can still make"), default=1)
    expires_at = models.DateTimeField(_("expires at"))
    # The one that a site without staff prints as it starts.
    for_first_staff = models.BooleanField(default=False, editable=False)

    class Meta:
        verbose_name = _("invitation")
        verbose_name_plural = _("invitations")

    def __str__(self) -> str:
        return self.note

    @property
    def path(self) -> str:
        onward = {"next": reverse("admin:index")} if self.for_first_staff else {}
        return reverse("account_signup", query={"invitation": self.key} | onward)

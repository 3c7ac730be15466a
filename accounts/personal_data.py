"""A user's data: all of it in one file, and the end of it."""

import secrets
from collections.abc import Iterator
from typing import Any

from allauth.account.models import EmailAddress
from allauth.socialaccount.models import SocialAccount
from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.core.serializers.json import DjangoJSONEncoder
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from .models import User
from .signals import account_deleted, data_requested

# Stored, so it cannot follow its reader's language.
DELETED_NAME = "Deleted player"
ENCODER = DjangoJSONEncoder(ensure_ascii=False, indent=2)
ROWS_AT_ONCE = 500


def as_json(user: User) -> Iterator[str]:
    """The file in pieces, so that only a few of its rows are in memory at a time."""
    return _encoded(_collect(user), "\n")


def in_batches(rows: QuerySet[Any, Any]) -> Iterator[Any]:
    """Without server-side cursors, which are off for PgBouncer, `iterator()` fetches every row."""
    ids = list(rows.values_list("pk", flat=True))
    for start in range(0, len(ids), ROWS_AT_ONCE):
        yield from rows.filter(pk__in=ids[start : start + ROWS_AT_ONCE])


def _encoded(value: Any, newline: str) -> Iterator[str]:
    """A queryset or an iterator becomes an array, a row at a time."""
    if not _is_lazy(value):
        yield ENCODER.encode(value).replace("\n", newline)
        return
    if isinstance(value, dict):
        brackets, rows = "{}", ((f"{ENCODER.encode(key)}: ", each) for key, each in value.items())
    else:
        values = in_batches(value) if isinstance(value, QuerySet) else value
        brackets, rows = "[]", (("", each) for each in values)
    comma = ""
    yield brackets[0]
    for label, each in rows:
        yield f"{comma}{newline}  {label}"
        yield from _encoded(each, f"{newline}  ")
        comma = ","
    yield (newline if comma else "") + brackets[1]


def _is_lazy(value: Any) -> bool:
    if isinstance(value, dict):
        return any(map(_is_lazy, value.values()))
    return isinstance(value, QuerySet | Iterator)


def _collect(user: User) -> dict[str, Any]:
    data: dict[str, Any] = {
        "account": {
            "name": user.name,
            "guest": user.is_guest,
            "email": user.email,
            "joined_at": user.date_joined,
            "last_login_at": user.last_login,
            "names_as_a_guest": [guest.name for guest in user.merged_guests.order_by("pk")],
            "single_sign_on": SocialAccount.objects.filter(user=user).values("provider", "uid"),
        }
    }
    parts: list[tuple[Any, Any]] = data_requested.send(sender=User, user=user)
    for _receiver, part in parts:
        data |= part or {}
    return data


@transaction.atomic
def delete_account(account: User) -> None:
    """Other people's games refer to the row, so it stays, as a guest whom nobody can log in as."""
    for user in (account, *account.merged_guests.order_by("pk")):
        _anonymise(user)
        account_deleted.send(sender=User, user=user)


def forget_in_history(rows: QuerySet[Any]) -> None:
    """Admin's history has a copy of each row's name, which for these is the deleted user's."""
    ids = [str(id) for id in rows.values_list("pk", flat=True)]
    kind = ContentType.objects.get_for_model(rows.model)
    LogEntry.objects.filter(content_type=kind, object_id__in=ids).update(object_repr=DELETED_NAME)


def _anonymise(user: User) -> None:
    forget_in_history(User.objects.filter(pk=user.pk))
    user.username, user.nickname = f"deleted-{secrets.token_hex(12)}", DELETED_NAME
    user.email = user.first_name = user.last_name = ""
    user.is_guest, user.is_staff, user.is_superuser = True, False, False
    user.last_login, user.pass_key, user.deleted_at = None, None, timezone.now()
    # A new value even for a guest, which ends every session and token.
    user.set_unusable_password()
    user.save()
    user.groups.clear()
    user.user_permissions.clear()
    EmailAddress.objects.filter(user=user).delete()
    SocialAccount.objects.filter(user=user).delete()

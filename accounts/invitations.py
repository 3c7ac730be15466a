"""Who may register on a site that is not open to all, and who becomes its first staff."""

from datetime import datetime, timedelta

from django.conf import settings
from django.db.models import F, QuerySet
from django.http import HttpRequest
from django.utils import timezone

from .models import Invitation, User


def in_two_weeks() -> datetime:
    return timezone.now() + timedelta(weeks=2)


def shown_by(request: HttpRequest) -> Invitation | None:
    """The one in the request's address, if it is still good."""
    key = request.GET.get("invitation", "")
    return _good().filter(key=key).first() if key and key.isprintable() else None


def spend(invitation: Invitation) -> bool:
    """False if someone else has just taken its last place."""
    return bool(_good().filter(pk=invitation.pk).update(places=F("places") - 1))


def for_first_staff() -> Invitation | None:
    """None once there are staff. All of a site's processes print the same one."""
    waiting = Invitation.objects.filter(for_first_staff=True)
    if _has_staff():
        waiting.delete()
        return None
    waiting.update(expires_at=in_two_weeks())
    unused = waiting.filter(places=1).first()
    return unused or Invitation.objects.create(for_first_staff=True, expires_at=in_two_weeks())


def _good() -> QuerySet[Invitation]:
    good = Invitation.objects.filter(places__gt=0, expires_at__gt=timezone.now())
    if _has_staff():
        good = good.filter(for_first_staff=False)
    if settings.REGISTRATION == "closed" or not settings.PASSWORDS:
        good = good.filter(for_first_staff=True)
    return good


def _has_staff() -> bool:
    return User.objects.filter(is_staff=True).exists()

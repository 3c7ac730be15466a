from datetime import timedelta

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

HEARTBEAT_SECONDS = 5


class Worker(models.Model):
    """A worker's heartbeat, so that staff can see why a game has stopped moving on."""

    name = models.CharField(
        _("name"), max_length=300, primary_key=True, help_text=_("host:process id")
    )
    started_at = models.DateTimeField(_("started at"), auto_now_add=True)
    last_heartbeat = models.DateTimeField(_("last heartbeat"))

    class Meta:
        verbose_name = _("worker")
        verbose_name_plural = _("workers")

    def __str__(self) -> str:
        return self.name

    @property
    def alive(self) -> bool:
        return timezone.now() - self.last_heartbeat < timedelta(seconds=3 * HEARTBEAT_SECONDS)

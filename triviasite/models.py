from django.db import models
from django.utils.translation import gettext_lazy as _


class Profile(models.Model):
    """What staff say about their site. There is one."""

    logo = models.BinaryField(null=True)
    contact = models.TextField(
        _("contact"), blank=True, help_text=_("Who runs this site, and how to reach them.")
    )
    privacy_notice = models.TextField(
        _("privacy notice"), blank=True, help_text=_("Plain text. Addresses become links.")
    )

    class Meta:
        verbose_name = verbose_name_plural = _("logo, contact and privacy notice")

    def __str__(self) -> str:
        return str(self._meta.verbose_name)

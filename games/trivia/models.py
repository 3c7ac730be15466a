from django.db import models
from django.utils.translation import gettext_lazy as _

from games.rooms.models import Member


class ExtraTime(models.Model):
    """A player who gets longer for each question, for as long as their room lasts."""

    member = models.OneToOneField(
        Member, models.CASCADE, primary_key=True, related_name="extra_time"
    )
    factor = models.FloatField(null=True, help_text=_("Empty for no timer at all."))

    def __str__(self) -> str:
        return f"member {self.member_id}: {self.factor}"

from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from games.rooms.models import Member, Room


class FinishedGame(models.Model):
    """A game kept for its replay, with the names that its players had at the end."""

    class Ending(models.TextChoices):
        FULL = "full", _("Full grid")
        FIRST_SOS = "first_sos", _("First SOS")
        RESIGNED = "resigned", _("Resigned")
        LEFT = "left", _("Left")
        TIMED_OUT = "timed_out", _("Timed out")

    room = models.ForeignKey(
        Room, models.CASCADE, related_name="sos_games", db_index=False, verbose_name=_("room")
    )
    turn = models.PositiveIntegerField(
        _("turn"), help_text=_("The room's turn on which it finished.")
    )
    finished_at = models.DateTimeField(_("finished at"), auto_now_add=True)

    size = models.PositiveSmallIntegerField(_("size"))
    extra_turn = models.BooleanField(_("extra turn"))
    first_wins = models.BooleanField(_("first wins"))
    computer = models.CharField(_("computer"), max_length=10, blank=True)

    opener = models.ForeignKey(Member, models.CASCADE, related_name="+", verbose_name=_("opener"))
    opponent = models.ForeignKey(
        Member, models.CASCADE, related_name="+", verbose_name=_("opponent")
    )
    opener_name = models.TextField(_("opener name"))
    opponent_name = models.TextField(_("opponent name"))
    winner = models.ForeignKey(
        Member, models.CASCADE, null=True, related_name="+", verbose_name=_("winner")
    )
    ending = models.CharField(_("ending"), max_length=10, choices=Ending)
    moves = models.JSONField(_("moves"))

    class Meta:
        ordering = ["room_id", "turn"]
        constraints = [models.UniqueConstraint("room", "turn", name="one_sos_game_for_each_turn")]
        verbose_name = _("finished game")
        verbose_name_plural = _("finished games")

    def __str__(self) -> str:
        return f"SOS #{self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("sos-replay", args=[self.room.code, self.turn])

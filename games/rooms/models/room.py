"""A room, and who is in it."""

from typing import Self

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.contract import GAMES

from .. import codes

LOOK = ("theme", "colour", "logo", "background")
REACTIONS = ("👏", "😂", "😮", "❤️", "🎉")
# How many characters the browser can draw, and a prime by which neighbours get unlike ones.
AVATARS, AVATAR_STRIDE = 13_824, 7_919


def public_play(path: str) -> Q:
    """Listed rooms, and those without a host: Play now and quick matches.

    `path` leads from another model to the room, as in "round__room__".
    """
    return Q(**{f"{path}public": True}) | Q(**{f"{path}host": None})


class RoomQuerySet(models.QuerySet["Room"]):
    def open(self) -> Self:
        return self.filter(closed_at=None)

    def typed(self, code: str) -> Self:
        return self.filter(code=codes.read_code(code))

    def of(self, user_id: int) -> Self:
        """The rooms that a user hosts or plays in."""
        seats = Member.objects.filter(user_id=user_id, status=Member.Status.PLAYING)
        return self.filter(Q(host_id=user_id) | Q(pk__in=seats.values("room")))


class Room(models.Model):
    class Teaming(models.TextChoices):
        PICK = "pick", _("Players pick a team")
        DEALT = "dealt", _("Players are dealt into teams")
        TABLES = "tables", _("One phone a table")

    class Theme(models.TextChoices):
        PLAIN = "plain", _("Triviasite")
        CLASSROOM = "classroom", _("Classroom")
        PUB = "pub", _("Pub")
        OFFICE = "office", _("Office")
        PARTY = "party", _("Party")

    code = models.CharField(_("code"), max_length=codes.LENGTH, unique=True)
    host = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.PROTECT,
        null=True,
        blank=True,
        related_name="hosted_rooms",
        verbose_name=_("host"),
    )
    # Only its members may play.
    group = models.ForeignKey(
        "groups.Group",
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="rooms",
        verbose_name=_("group"),
    )
    always_open = models.SlugField(
        _("always open"), blank=True, help_text=_("Set for a room that is always open.")
    )
    seeking = models.SlugField(
        _("seeking"), blank=True, help_text=_("Set while a quick match lacks a player.")
    )
    public = models.BooleanField(_("public"), default=False)
    accounts_only = models.BooleanField(_("accounts only"), default=False)
    locked = models.BooleanField(_("locked"), default=False)
    teaming = models.CharField(_("teaming"), max_length=10, choices=Teaming, blank=True)
    theme = models.CharField(
        _("theme"), max_length=10, choices=Theme, default=Theme.PLAIN, db_default="plain"
    )
    colour = models.CharField(max_length=7, blank=True, db_default="", default="")
    # The ids of two of the host's pictures.
    logo = models.CharField(max_length=32, blank=True, db_default="", default="")
    background = models.CharField(max_length=32, blank=True, db_default="", default="")
    reactions = models.BooleanField(_("reactions"), db_default=True, default=True)
    # Whoever has it can make themselves a co-host. It is made when the host first asks for it.
    cohost_key = models.CharField(max_length=32, db_default="", default="", editable=False)
    broken = models.BooleanField(
        _("broken"), default=False, help_text=_("Its game failed. Restart it.")
    )
    # Its host has deleted its report, and the worker sees to whatever is left.
    unwanted = models.BooleanField(db_default=False, default=False, editable=False)
    created_at = models.DateTimeField(_("created at"), auto_now_add=True)
    changed_at = models.DateTimeField(_("changed at"), default=timezone.now)
    closed_at = models.DateTimeField(_("closed at"), null=True, blank=True)

    match = models.OneToOneField("Match", models.SET_NULL, null=True, related_name="+")
    version = models.PositiveBigIntegerField(_("version"), default=0)
    # The version at which its `Team` rows last changed, by which other processes catch up.
    teams_version = models.PositiveBigIntegerField(default=0)
    wake_ms = models.BigIntegerField(null=True, db_index=True)
    paused_since_ms = models.BigIntegerField(null=True)
    paused_total_ms = models.BigIntegerField(default=0)

    # Copied from the game at each commit, so that lists need no journal.
    game = models.CharField(_("game"), max_length=20)
    variant = models.CharField(_("variant"), max_length=20)
    underway = models.BooleanField(_("underway"), default=False)
    players = models.PositiveIntegerField(_("players"), default=0)
    turn = models.PositiveIntegerField(default=0)
    computer_to_move = models.BigIntegerField(null=True, db_index=True)

    objects = RoomQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                "always_open",
                condition=Q(closed_at=None) & ~Q(always_open=""),
                name="one_open_room_for_each_always_open_slug",
            ),
            models.UniqueConstraint(
                "seeking",
                condition=Q(closed_at=None) & ~Q(seeking=""),
                name="one_open_room_for_each_seeking_slug",
            ),
        ]
        indexes = [
            models.Index(fields=["public"], condition=Q(closed_at=None), name="open_rooms"),
        ]
        verbose_name = _("room")
        verbose_name_plural = _("rooms")

    def __str__(self) -> str:
        return self.code

    def get_absolute_url(self) -> str:
        return reverse("room", args=[self.code])

    @property
    def paused(self) -> bool:
        return self.paused_since_ms is not None

    @property
    def emoji(self) -> tuple[str, ...]:
        """The reactions that its players may send."""
        return REACTIONS if self.reactions else ()

    @property
    def is_public_play(self) -> bool:
        """Whether it is listed or has no host, as `public_play` asks in a query."""
        return self.public or self.host_id is None

    @property
    def title(self) -> str:
        return str(GAMES[self.game].variants[self.variant].title)


class Team(models.Model):
    """Teams belong to the room, so they outlive a game."""

    room = models.ForeignKey(Room, models.CASCADE, related_name="teams", db_index=False)
    name = models.TextField()
    position = models.PositiveSmallIntegerField()
    retired = models.BooleanField(
        default=False, help_text=_("No longer in play, but kept for the rounds that it played.")
    )

    class Meta:
        ordering = ["position"]
        constraints = [
            models.UniqueConstraint("room", "position", name="one_team_for_each_position")
        ]

    def __str__(self) -> str:
        return self.name


class Member(models.Model):
    """Someone's place in a room. Its id is the player id in frames and events."""

    class Status(models.TextChoices):
        PLAYING = "playing", _("Playing")
        WATCHING = "watching", _("Not playing")
        KICKED = "kicked", _("Kicked")

    class Attendance(models.TextChoices):
        HERE = "here", _("Here")
        AWAY = "away", _("Away")
        LONG_AWAY = "long_away", _("Away for a while")

    room = models.ForeignKey(Room, models.CASCADE, related_name="members", verbose_name=_("room"))
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.PROTECT,
        null=True,
        related_name="memberships",
        verbose_name=_("user"),
    )
    name = models.TextField(_("name"))
    folded_name = models.TextField()
    guest = models.BooleanField(_("guest"))
    computer = models.BooleanField(default=False)
    chosen_avatar = models.PositiveIntegerField(null=True, editable=False)
    cohost = models.BooleanField(_("co-host"), db_default=False, default=False)
    status = models.CharField(_("status"), max_length=10, choices=Status)
    team = models.ForeignKey(
        Team, models.SET_NULL, null=True, blank=True, related_name="members", verbose_name=_("team")
    )
    # The room's version when this row last changed, by which other processes catch up.
    version = models.PositiveBigIntegerField()
    # The room's turn when they first came. What had finished before then is not theirs to see.
    first_turn = models.PositiveIntegerField(db_default=0)

    attendance = models.CharField(
        _("attendance"), max_length=10, choices=Attendance, default=Attendance.HERE
    )
    here_since_ms = models.BigIntegerField()
    fades_ms = models.BigIntegerField(null=True)

    kicked_by_staff = models.BooleanField(default=False)
    kick_reason = models.TextField(_("kick reason"), blank=True)
    kicked_until = models.DateTimeField(_("kicked until"), null=True, blank=True, db_index=True)

    claims = models.ForeignKey(
        "self",
        models.SET_NULL,
        null=True,
        related_name="+",
        help_text=_("The away guest's seat that this watcher has asked the host for."),
    )

    class Meta:
        verbose_name = _("player")
        constraints = [
            models.UniqueConstraint("room", "user", name="one_member_for_each_user"),
            models.UniqueConstraint(
                "room",
                "folded_name",
                condition=Q(status="playing"),
                name="one_player_for_each_name",
            ),
        ]
        indexes = [models.Index(fields=["room", "version"], name="members_changed")]
        verbose_name_plural = _("players")

    def __str__(self) -> str:
        return self.name

    @property
    def playing(self) -> bool:
        return self.status == self.Status.PLAYING

    @property
    def avatar(self) -> int:
        chosen = self.chosen_avatar
        return self.pk * AVATAR_STRIDE % AVATARS if chosen is None else chosen

    @property
    def on_paper(self) -> bool:
        """A table with no phone, which the host has added."""
        return self.playing and self.user_id is None and not self.computer

    @property
    def kicked(self) -> bool:
        return self.status == self.Status.KICKED

    @property
    def here(self) -> bool:
        return self.attendance == self.Attendance.HERE


class AccountChange(models.Model):
    """A user was banned, registered, merged or deleted; the worker has yet to tell their rooms."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE)

    def __str__(self) -> str:
        return f"user {self.user_id}"

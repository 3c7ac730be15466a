"""Chat's own tables. Player ids are plain numbers here, so no write locks a room's rows."""

from typing import Self

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from games.contract import GAMES
from games.rooms.models import Room

# Stands where a room's code would. Codes are in capitals.
LOBBY = "lobby"

DEFAULT_WORDS = """arsehole asshole bastard bitch bollocks bullshit cunt dickhead fuck fucked fucker
fucking motherfucker piss shit shitty slut twat wanker whore"""


class Chat(models.Model):
    """A room's chat, or the front page's. It is stored when it first changes.

    Every change locks this row and takes the next version. So versions commit in order, which ids
    alone need not, and a reader that has seen one version has missed nothing before it.
    """

    code = models.CharField(max_length=10, primary_key=True)
    room = models.OneToOneField(Room, models.CASCADE, null=True)
    version = models.PositiveBigIntegerField(default=0)
    # The version at which a switch, a mute or a block last changed.
    rules_version = models.PositiveBigIntegerField(default=0)

    # Null until the host chooses, which leaves it to the game.
    switched_on = models.BooleanField(null=True)
    private = models.BooleanField(default=True)
    word_filter = models.BooleanField(default=False)
    nicknames = models.BooleanField(default=False)

    def __str__(self) -> str:
        return gettext("Front page") if self.code == LOBBY else self.code

    @classmethod
    def at(cls, code: str) -> "Chat":
        if code == LOBBY:
            return cls.objects.filter(code=code).first() or cls(code=code, private=False)
        room = Room.objects.select_related("chat").get(code=code)
        return getattr(room, "chat", None) or cls(code=code, room=room)

    @property
    def enabled(self) -> bool:
        if self.switched_on is not None:
            return self.switched_on
        return self.room is None or GAMES[self.room.game].variants[self.room.variant].chat

    def locked(self) -> "Chat":
        """This chat's row afresh, held until the transaction ends."""
        rows = Chat.objects.select_for_update(no_key=True)
        defaults = {"room": self.room, "private": self.private}
        return rows.get_or_create(code=self.code, defaults=defaults)[0]

    def next_version(self) -> int:
        self.version += 1
        return self.version


class MessageQuerySet(models.QuerySet["Message"]):
    def not_removed(self) -> Self:
        return self.filter(removed=False)

    def public(self) -> Self:
        return self.filter(recipient=None)

    def visible_to(self, user_id: int) -> Self:
        return self.filter(Q(recipient=None) | Q(recipient=user_id) | Q(sender=user_id))


class Message(models.Model):
    """Who may read a private one goes by user, because a seat can change hands."""

    class Role(models.TextChoices):
        PLAYER = "player", _("Player")
        HOST = "host", _("Host")
        STAFF = "staff", _("Staff")
        WATCHER = "watcher", _("Not playing")

    chat = models.ForeignKey(Chat, models.CASCADE, db_index=False, verbose_name=_("chat"))
    # The chat's version when this was sent or, later, removed.
    version = models.PositiveBigIntegerField()
    sender = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="+", verbose_name=_("sender")
    )
    player = models.BigIntegerField(null=True)
    name = models.TextField(_("name"))
    role = models.CharField(max_length=10, choices=Role)
    recipient = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="+"
    )
    to_player = models.BigIntegerField(null=True)
    to_name = models.TextField(blank=True)
    text = models.TextField(_("text"))
    sent_at = models.DateTimeField(_("sent at"), db_index=True)
    removed = models.BooleanField(default=False)

    objects = MessageQuerySet.as_manager()

    class Meta:
        indexes = [models.Index(fields=["chat", "version"], name="messages_changed")]
        verbose_name = _("message")
        verbose_name_plural = _("messages")

    def __str__(self) -> str:
        return f"{self._meta.verbose_name} {self.pk}"


class Mute(models.Model):
    chat = models.ForeignKey(Chat, models.CASCADE, db_index=False)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    name = models.TextField()
    by = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint("chat", "user", name="one_mute")]

    def __str__(self) -> str:
        return self.name


class Block(models.Model):
    """It holds in every chat on the site."""

    by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="+", db_index=False
    )
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    # As the blocker knew them, which in a room with nicknames is all that they may know.
    name = models.TextField()

    class Meta:
        constraints = [models.UniqueConstraint("by", "user", name="one_block")]

    def __str__(self) -> str:
        return self.name


class Report(models.Model):
    """A copy of a message for staff, which outlives the message."""

    chat = models.ForeignKey(Chat, models.PROTECT, verbose_name=_("chat"))
    message = models.BigIntegerField()
    sender = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="+", verbose_name=_("sender")
    )
    name = models.TextField(_("sent as"))
    text = models.TextField(_("text"))
    private = models.BooleanField(_("private"))
    sent_at = models.DateTimeField(_("sent at"))
    reporter = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="+", verbose_name=_("reporter")
    )
    reason = models.TextField(_("reason"), blank=True)
    reported_at = models.DateTimeField(_("reported at"), auto_now_add=True)
    handled_at = models.DateTimeField(_("handled at"), null=True)

    class Meta:
        constraints = [models.UniqueConstraint("message", "reporter", name="one_report")]
        verbose_name = pgettext_lazy("complaint to staff", "report")
        verbose_name_plural = pgettext_lazy("complaint to staff", "reports")

    def __str__(self) -> str:
        return f"{self._meta.verbose_name} {self.pk}"


class WordList(models.Model):
    """The site has one. Until staff open it, its default holds."""

    words = models.TextField(
        _("words"),
        blank=True,
        default="\n".join(DEFAULT_WORDS.split()),
        help_text=_("A word or phrase a line. Only whole words match, whatever their case."),
    )

    class Meta:
        verbose_name = verbose_name_plural = _("word filter")

    def __str__(self) -> str:
        return gettext("Filtered words")


class Visitors(models.Model):
    """The users who have the front page open on one process. It lapses with its heartbeat."""

    process = models.UUIDField(primary_key=True)
    user_ids = models.JSONField()

    def __str__(self) -> str:
        return str(self.process)

"""The games that a room has played, and the record of each commit."""

from typing import Any

from django.db import models

from games.contract import GAMES

from ..engine import formats
from .room import Room


class Match(models.Model):
    """One game in a room, from its opening or restart; it may run for many rounds."""

    room = models.ForeignKey(Room, models.CASCADE, related_name="matches")
    game = models.CharField(max_length=20)
    settings = models.JSONField()
    format = models.PositiveSmallIntegerField()
    started_at = models.DateTimeField(auto_now_add=True)
    ended_at = models.DateTimeField(null=True)

    class Meta:
        verbose_name_plural = "matches"

    def __str__(self) -> str:
        return f"{self.game} #{self.pk}"

    def read_settings(self) -> Any:
        """None if they cannot be read, so that one match takes no list or room down with it."""
        try:
            return formats.read_settings(GAMES[self.game], self.format, self.settings)
        except formats.Unreadable:
            return None


class Snapshot(models.Model):
    """A match's state at one version. Like `Entry`, it holds secrets: only `journal` reads it."""

    match = models.OneToOneField(Match, models.CASCADE, primary_key=True)
    version = models.PositiveBigIntegerField()
    format = models.PositiveSmallIntegerField()
    state = models.TextField()

    def __str__(self) -> str:
        return f"match {self.match_id} at version {self.version}"


class Entry(models.Model):
    """The events of one commit."""

    match = models.ForeignKey(Match, models.CASCADE, db_index=False)
    version = models.PositiveBigIntegerField()
    format = models.PositiveSmallIntegerField()
    events = models.TextField()
    created_at = models.DateTimeField(db_index=True)

    class Meta:
        constraints = [
            models.UniqueConstraint("match", "version", name="one_entry_for_each_commit")
        ]

    def __str__(self) -> str:
        return f"match {self.match_id}, version {self.version}"


class Receipt(models.Model):
    """Proof that a command was carried out: digests of (room, user, id) and of its body."""

    key = models.CharField(max_length=32, primary_key=True)
    body = models.CharField(max_length=32)
    created_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return self.key

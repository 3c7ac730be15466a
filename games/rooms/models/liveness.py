"""Who is connected, which processes serve, and when none did."""

from django.conf import settings
from django.db import models

from .room import Room


class Presence(models.Model):
    """A user has a socket to a room on one process. It lapses with that process's heartbeat."""

    room = models.ForeignKey(Room, models.CASCADE, db_index=False)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE)
    process = models.UUIDField()

    class Meta:
        constraints = [models.UniqueConstraint("room", "user", "process", name="one_presence")]

    def __str__(self) -> str:
        return f"user {self.user_id} in room {self.room_id}"


class Heartbeat(models.Model):
    """When a web process was last known to serve, on the wall clock."""

    process = models.UUIDField(primary_key=True)
    wall_ms = models.BigIntegerField()

    def __str__(self) -> str:
        return str(self.process)


class Uptime(models.Model):
    """The one row that turns the wall clock into site time. Its own times are wall-clock."""

    last_beat_ms = models.BigIntegerField()
    downtime_ms = models.BigIntegerField(default=0)
    outage_began_ms = models.BigIntegerField(default=0)
    outage_ended_ms = models.BigIntegerField(default=0)
    # Where the last heartbeat came from, and `clock.boot_ms()` there, which shows a later step.
    machine = models.TextField(db_default="")
    boot_ms = models.BigIntegerField(db_default=0)

    def __str__(self) -> str:
        return f"down for {self.downtime_ms} ms in all"

"""The rooms' own periodic jobs."""

import os
import socket
from datetime import timedelta

from django.contrib.sessions.backends.db import SessionStore
from django.db.models import Q
from django.utils import timezone

from accounts.models import Invitation
from games.rooms.actions import account_changes
from games.rooms.commands import AccountChanged, Close, ProcessLapsed, Unkick
from games.rooms.engine import clock, journal, receipts
from games.rooms.engine.queue import visit
from games.rooms.models import AccountChange, Heartbeat, Member, Presence, Room

from .models import Worker

# Longer than an outage, after which a process that still lives has taken a new name.
PROCESS_LAPSES_MS = clock.OUTAGE_MS + 2_000
ABANDONED_AFTER = timedelta(days=1)
# However long the site was off, or a backup lay unused, its players get this long to come back.
REPRIEVE_MS = 3_600_000

LISTED_FOR = timedelta(hours=1)


def lapse_dead_processes() -> None:
    if clock.SiteClock.read().awaits_a_heartbeat:
        return
    Heartbeat.objects.filter(wall_ms__lt=clock.wall_ms() - PROCESS_LAPSES_MS).delete()
    orphans = Presence.objects.exclude(process__in=Heartbeat.objects.values("process"))
    for process in list(orphans.values_list("process", flat=True).distinct()):
        rooms = Room.objects.filter(pk__in=orphans.filter(process=process).values("room"))
        visit(rooms, ProcessLapsed(process))


def follow_account_changes() -> None:
    for change in list(AccountChange.objects.all()):
        if visit(account_changes.rooms_touched_by(change), AccountChanged(change.user_id)):
            account_changes.conclude(change)


def lift_lapsed_kicks() -> None:
    lapsed = Member.objects.filter(kicked_until__lte=clock.wall(), room__closed_at=None)
    for member in list(lapsed):
        visit(Room.objects.filter(pk=member.room_id), Unkick(member.pk))


def close_abandoned_rooms() -> None:
    site = clock.SiteClock.read()
    if site.awaits_a_heartbeat or site.now() - site.last_outage < REPRIEVE_MS:
        return
    quiet = Q(changed_at__lt=clock.wall() - ABANDONED_AFTER, presence=None)
    visit(Room.objects.filter(quiet), Close())


def replace_broken_hostless_rooms() -> None:
    """Nobody is there to restart them, and they would bar Play now or quick match for everyone."""
    visit(Room.objects.filter(broken=True).exclude(always_open="", seeking=""), Close())


def forget_what_is_spent() -> None:
    journal.prune()
    receipts.prune()
    SessionStore.clear_expired()
    Invitation.objects.filter(Q(places=0) | Q(expires_at__lt=timezone.now())).delete()


def beat() -> None:
    now = timezone.now()
    name = f"{socket.gethostname()}:{os.getpid()}"
    _, is_new = Worker.objects.update_or_create(name=name, defaults={"last_heartbeat": now})
    if is_new:
        Worker.objects.filter(last_heartbeat__lt=now - LISTED_FOR).delete()

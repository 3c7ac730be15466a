"""`/healthz`, which says whether this process could save a move, and Prometheus's `/metrics`."""

import shutil
from collections.abc import Sequence
from uuid import uuid4

from django.conf import settings
from django.core.management import CommandError
from django.db import connection
from django.http import Http404, HttpRequest, HttpResponse
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext_noop
from django.views.decorators.cache import never_cache
from prometheus_client import CONTENT_TYPE_LATEST, Gauge, generate_latest, start_http_server

from accounts import logins
from accounts.connections import Batched
from games.live.sockets.hub import hub
from games.rooms.engine import clock, queue
from games.rooms.engine.tasks import DATABASE_UNAVAILABLE
from games.rooms.models import Heartbeat, Room
from games.rooms.permissions import VIEW_ANY_ROOM
from games.worker.models import Worker

# A small write can still fit in the space that SQLite already has, when a round's results cannot.
LEAST_FREE_BYTES = 1024 * 1024
# The row that the check writes. No socket is present under this name.
PROBE = uuid4()

OPEN_ROOMS = Gauge("triviasite_open_rooms", "Open rooms on the whole site")
WORKERS = Gauge("triviasite_workers", "Workers with a recent heartbeat on the whole site")
SOCKETS = Gauge("triviasite_sockets", "Sockets open on this process")


@never_cache
def healthz(request: HttpRequest) -> HttpResponse:
    problem = health_problem()
    return HttpResponse(f"{problem or 'OK'}\n", "text/plain", status=503 if problem else 200)


def health_problem() -> str | None:
    if connection.vendor == "sqlite" and free_bytes() < LEAST_FREE_BYTES:
        return gettext_noop("The disk is full.")
    try:
        _write(None)
    except DATABASE_UNAVAILABLE:
        return gettext_noop("The database is unavailable, read-only or full.")
    # A full PostgreSQL can go on changing a row long after it has stopped taking new ones.
    is_failing = queue.is_failing_to_save()
    return gettext_noop("The database has just refused a move.") if is_failing else None


def free_bytes() -> int:
    return shutil.disk_usage(settings.DATA_DIR).free


@Batched
def _write(checks: Sequence[None]) -> Sequence[None]:
    """One commit answers all who are asking, so that a flood of checks holds up no game."""
    Heartbeat(process=PROBE, wall_ms=clock.wall_ms()).save()
    return checks


SOCKETS.set_function(lambda: len(hub.screens))


@never_cache
def metrics(request: HttpRequest) -> HttpResponse:
    login = logins.from_request(request)
    if not (_has_token(request) or (login and login.may(*VIEW_ANY_ROOM))):
        raise Http404
    OPEN_ROOMS.set(Room.objects.open().count())
    WORKERS.set(sum(worker.alive for worker in Worker.objects.all()))
    return HttpResponse(generate_latest(), CONTENT_TYPE_LATEST)


def listen_for_scrapers() -> None:
    """A proxy hides which web process answers, and a worker answers no request at all."""
    if not settings.METRICS_ADDRESS:
        return
    host, _, port = settings.METRICS_ADDRESS.rpartition(":")
    try:
        start_http_server(int(port), host or "127.0.0.1")
    except (ValueError, OverflowError, OSError) as error:
        raise CommandError(f"Cannot listen on TRIVIASITE_METRICS_ADDRESS: {error}") from error


def _has_token(request: HttpRequest) -> bool:
    token, sent = settings.METRICS_TOKEN, request.headers.get("Authorization", "")
    return bool(token) and constant_time_compare(sent, f"Bearer {token}")

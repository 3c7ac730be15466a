"""`/healthz`: whether this process could save a move."""

import shutil
from collections.abc import Sequence
from uuid import uuid4

from django.conf import settings
from django.db import connection
from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache

from accounts.together import Together
from games.rooms import clock, queue
from games.rooms.models import Heartbeat
from games.rooms.threads import DATABASE_UNAVAILABLE

# A small write can still fit in the space that SQLite already has, when a round's results cannot.
LEAST_FREE_BYTES = 1024 * 1024
# The row that the check writes. No socket is present under this name.
PROBE = uuid4()


@never_cache
def healthz(request: HttpRequest) -> HttpResponse:
    problem = _problem()
    return HttpResponse(f"{problem or 'OK'}\n", "text/plain", status=503 if problem else 200)


def _problem() -> str | None:
    if connection.vendor == "sqlite" and _free_bytes() < LEAST_FREE_BYTES:
        return "The disk is full."
    try:
        _write(None)
    except DATABASE_UNAVAILABLE:
        return "The database is unavailable, read-only or full."
    # A full PostgreSQL can go on changing a row long after it has stopped taking new ones.
    return "The database has just refused a move." if queue.is_failing_to_save() else None


def _free_bytes() -> int:
    return shutil.disk_usage(settings.DATA_DIR).free


@Together
def _write(checks: Sequence[None]) -> Sequence[None]:
    """One commit answers all who are asking, so that a flood of checks holds up no game."""
    Heartbeat(process=PROBE, wall_ms=clock.wall_ms()).save()
    return checks

"""Prometheus metrics, for staff who may view rooms, or for a scraper with the operator's token."""

from django.conf import settings
from django.core.management import CommandError
from django.http import Http404, HttpRequest, HttpResponse
from django.utils.crypto import constant_time_compare
from django.views.decorators.cache import never_cache
from prometheus_client import CONTENT_TYPE_LATEST, Gauge, generate_latest, start_http_server

from accounts import logins
from games.live.hub import hub
from games.rooms.access import VIEW_ANY_ROOM
from games.rooms.models import Room
from games.worker.models import Worker

OPEN_ROOMS = Gauge("triviasite_open_rooms", "Open rooms on the whole site")
WORKERS = Gauge("triviasite_workers", "Workers with a recent heartbeat on the whole site")
SOCKETS = Gauge("triviasite_sockets", "Sockets open on this process")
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

"""The one write path: lock the room, catch up, carry out all that is queued, commit."""

from collections.abc import Mapping, Sequence
from typing import TypeAlias

from django.db import transaction
from django.db.models import F

from accounts import logins, sql
from games.contract import Refusal

from ..actions import computers, presence, teams, timers
from ..actions.dispatch import dispatch
from ..commands import Connection, Look, Request
from ..models import Room
from .batch import Batch
from .clock import UPTIME_COLUMNS, SiteClock
from .receipts import Receipts
from .replica import Replica

Lapses: TypeAlias = Mapping[logins.Login, logins.Lapse]

LOCK = f"""
    SELECT version, wake_ms, {UPTIME_COLUMNS}
    FROM (SELECT version, wake_ms FROM rooms_room WHERE code = %s {{locked}}) AS room
    LEFT JOIN rooms_uptime ON TRUE
"""
LOOK = LOCK.replace("{locked}", "")


def commit(code: str, replica: Replica, requests: Sequence[Request]) -> dict[Request, Refusal]:
    """Returns the refusals; the other requests are committed. If it raises, drop `replica`."""
    writes = [request for request in requests if not isinstance(request.command, Look)]
    if not writes and _is_current(code, replica):
        return {}
    with transaction.atomic():
        if replica.version < 0 and not _catch_up(code, replica, sql.run(LOCK, code)):
            return dict.fromkeys(requests, Refusal("no_such_room"))
        receipts = Receipts(replica.room.pk, writes)
        senders = {request.login for request in writes if request.login}
        # The lock comes first, so the other two see all that was committed before it was won.
        queries = (sql.Statement(LOCK, [code]), receipts.query(), logins.lapse_query(senders))
        room, issued, users = sql.read(queries)
        if not _catch_up(code, replica, room):
            return dict.fromkeys(requests, Refusal("no_such_room"))
        if replica.room.closed_at:
            return dict.fromkeys(requests, Refusal("room_closed"))
        lapsed = logins.lapsed_given(senders, users)
        return _carry_out(Batch(replica), writes, receipts.load(issued), lapsed)


def save(batch: Batch) -> None:
    """End a batch, leaving word of what the worker is to do next."""
    if batch.replica.unreadable and not batch.room.broken:
        batch.update_room(broken=True)
    teams.deal_the_rest(batch)
    batch.save(timers.next_wake(batch), computers.to_move(batch))


def set_aside(code: str) -> None:
    """Stop a failing room's timer and say that it is broken, without running any of its code."""
    rooms = Room.objects.open().filter(code=code, broken=False)
    rooms.update(broken=True, wake_ms=None, version=F("version") + 1)


def _catch_up(code: str, replica: Replica, locked: sql.Rows) -> bool:
    """Bring the replica up to date. Only a room's timer changes without its version."""
    match locked:
        case [(replica.version, wake_ms, *uptime)]:
            replica.room.wake_ms, replica.clock = wake_ms, SiteClock.of(uptime)
        case [_]:
            replica.catch_up(Room.objects.get(code=code))
        case _:
            return False
    return True


def _is_current(code: str, replica: Replica) -> bool:
    match sql.run(LOOK, code):
        case [(replica.version, _wake_ms, *uptime)] if not replica.room.closed_at:
            replica.clock = SiteClock.of(uptime)
            return True
    return False


def _carry_out(
    batch: Batch, requests: Sequence[Request], receipts: Receipts, lapsed: Lapses
) -> dict[Request, Refusal]:
    """Sockets open first and close last, so that nobody is thought away who acted in this batch."""
    connections = (each.command for each in requests if isinstance(each.command, Connection))
    latest = {(each.process, each.user_id): each for each in connections}.values()
    if opened := [each for each in latest if each.open]:
        presence.record_opened(batch, opened)
    commands = [each for each in requests if not isinstance(each.command, Connection)]
    refusals = _obey(batch, commands, receipts, lapsed)
    if not batch.room.closed_at and (closed := [each for each in latest if not each.open]):
        presence.record_closed(batch, closed)
    save(batch)
    return refusals


def _obey(
    batch: Batch, requests: Sequence[Request], receipts: Receipts, lapsed: Lapses
) -> dict[Request, Refusal]:
    batch.connected = {each.login.user_id for each in requests if each.login and each.over_socket}
    refusals = {}
    for request in requests:
        changes = batch.changes
        try:
            if lapsed and request.login and request.login in lapsed:
                raise Refusal(lapsed[request.login])
            if batch.room.closed_at:
                raise Refusal("room_closed")
            if not receipts.already_done(request):
                dispatch(batch, request)
                receipts.issue(request)
        except Refusal as refusal:
            if batch.changes != changes:
                raise RuntimeError(
                    "A command was refused after it had changed the room."
                ) from refusal
            refusals[request] = refusal
    batch.last_writes += receipts.writes()
    return refusals

"""Opening a room: a host's, one that is always open, or a quick match's."""

from contextlib import suppress
from typing import Any

from django.conf import settings as site_settings
from django.db import IntegrityError, transaction
from django.db.models import Q

from accounts.logins import Login
from accounts.models import User
from games.contract import Game, Refusal
from games.groups.models import Group

from . import codes, permissions
from .actions import computers, seats, teams
from .commands import Join, Pair, Request, SetUpTeams
from .engine import commit
from .engine.batch import Batch
from .engine.clock import SiteClock
from .engine.queue import ask_and_wait
from .engine.replica import Replica
from .models import Member, Room
from .models.room import LOOK
from .refusals import worded_by


@transaction.atomic
def open_room(
    host: Login,
    game: Game[Any],
    settings: dict[str, Any],
    *,
    public: bool = False,
    accounts_only: bool = False,
    in_teams: SetUpTeams | None = None,
    group: int | None = None,
) -> Room:
    permissions.check_may_host(host)
    if group is not None and not Group.objects.led_by(host.user_id).active().filter(pk=group):
        raise Refusal("forbidden", "not_your_group")
    if group and public:
        raise Refusal("invalid", "group_in_public")
    # Locks the host, so that two requests at once cannot both take the last room.
    User.objects.select_for_update(no_key=True).get(pk=host.user_id)
    if Room.objects.open().filter(host_id=host.user_id).count() >= site_settings.MAX_HOSTED_ROOMS:
        raise Refusal("too_many_rooms", limit=site_settings.MAX_HOSTED_ROOMS)
    with worded_by(game.name):
        chosen = game.read_settings(settings, None)
    # It looks as the host's last one did.
    look = Room.objects.filter(host=host.user_id).order_by("pk").values(*LOOK).last() or {}
    door = {"public": public, "accounts_only": accounts_only, "group_id": group}
    room = _insert(host_id=host.user_id, **door, **look)
    batch = _first_batch(room, game, chosen)
    # The host is a member before playing, because their presence matters even if they never do.
    seats.enrol(batch, host, host.name, status=Member.Status.WATCHING)
    if in_teams:
        teams.set_up(batch, in_teams)
    commit.save(batch)
    return room


def always_open_room(slug: str, game: Game[Any], settings: Any) -> Room:
    """The room that is always open under this name. Whoever asks first opens it."""
    rooms = Room.objects.open().filter(always_open=slug)
    if room := rooms.first():
        return room
    try:
        with transaction.atomic():
            room = _insert(always_open=slug, public=True)
            commit.save(_first_batch(room, game, settings))
    except IntegrityError:
        return rooms.get()
    return room


@transaction.atomic
def seeking_room(player: Login, slug: str, game: Game[Any], settings: dict[str, Any]) -> Room:
    """A quick match's room. It has no host: neither stranger should have power over the other."""
    room = _insert(seeking=slug)
    batch = _first_batch(room, game, game.read_settings(settings, None))
    seats.join(batch, player, Join())
    commit.save(batch)
    return room


def _insert(**fields: Any) -> Room:
    while True:
        room, created = Room.objects.get_or_create(code=codes.new_code(), defaults=fields)
        if created:
            return room


def _first_batch(room: Room, game: Game[Any], settings: Any) -> Batch:
    """Nobody else can see the room before this transaction commits, so it needs no lock."""
    replica = Replica()
    replica.room, replica.clock, replica.version = room, SiteClock.read(), room.version
    batch = Batch(replica)
    batch.begin_match(game, settings)
    game.services(room.pk).settings_chosen(settings)
    computers.seat(batch)
    return batch


def quick_match(login: Login, slug: str, game: Game[Any], settings: dict[str, Any]) -> Room:
    """The room in which the user now waits or plays.

    The queue is a room: at most one for each variant is `seeking` an opponent. A unique constraint
    lets only one of two simultaneous seekers open it, and the room's lock lets only one of two
    simultaneous opponents take it. Whoever loses a race goes round again.
    """
    while True:
        room = _candidate(login, slug, game)
        if room and _pairs(room, login):
            return room
        if room is None:
            with suppress(IntegrityError):
                return seeking_room(login, slug, game, settings)


def _candidate(login: Login, slug: str, game: Game[Any]) -> Room | None:
    """The user's own quick match if it is being played, so that a second press books no second
    opponent; otherwise the room that seeks one. One query, since the one becomes the other.
    """
    own = Room.objects.of(login.user_id).filter(host=None, always_open="", game=game.name)
    rooms = Room.objects.open().filter(Q(seeking=slug) | Q(pk__in=own.filter(underway=True)))
    return rooms.order_by("seeking").first()


def _pairs(room: Room, login: Login) -> bool:
    def is_seated(replica: Replica) -> bool:
        return not replica.room.closed_at and replica.roster.player_of(login.user_id) is not None

    try:
        return ask_and_wait(room.code, Request(Pair(), login), is_seated)
    except Refusal as refusal:
        if refusal.code in ("already_matched", "room_closed"):
            return False
        raise

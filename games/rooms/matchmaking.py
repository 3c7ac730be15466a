"""Quick match. The queue is a room: at most one for each variant is `seeking` an opponent.

A unique constraint lets only one of two simultaneous seekers open it, and the room's lock lets
only one of two simultaneous opponents take it. Whoever loses a race simply goes round again.
"""

from contextlib import suppress
from typing import Any

from django.db import IntegrityError
from django.db.models import Q

from accounts.logins import Login
from games.contract import Game, Refusal

from .asking import ask_and_wait
from .commands import Pair, Request
from .models import Room
from .opening import seeking_room
from .replica import Replica


def quick_match(login: Login, slug: str, game: Game[Any], settings: dict[str, Any]) -> Room:
    """The room in which the user now waits or plays."""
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
    own = Room.objects.of(login.user_id).filter(host=None, standing="", game=game.name)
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

"""How a request finds a room by its code, and reads one that is in play."""

from collections.abc import Callable
from typing import TypeVar

from django.conf import settings
from django.core.cache import cache
from django.http import HttpRequest

from accounts import logins
from accounts.logins import Login
from accounts.rate_limits import Limit, address_of
from games.contract import Refusal
from games.rooms import permissions
from games.rooms.engine.queue import look
from games.rooms.engine.replica import Replica
from games.rooms.models import Room

FAMILIAR_SECONDS = 12 * 3600
FLOOD_FACTOR = 10

Seen = TypeVar("Seen")


def open_room_for(request: HttpRequest, typed: str) -> Room:
    return if_open(find_room(typed, logins.from_request(request), address_of(request)))


def find_room(typed: str, login: Login | None, address: str) -> Room:
    return check_code(Room.objects.typed(typed).first(), login, address)


def check_code(room: Room | None, login: Login | None, address: str) -> Room:
    """Past a limit a right code is refused too, or the refusal would tell which are right.

    A school shares one address, and one pupil can use up its limit. So the rooms that the address
    already uses have a higher one, which only a script can reach.
    """
    per_user = Limit("wrong-codes-user", settings.WRONG_CODES_PER_USER)
    per_address = Limit("wrong-codes-address", settings.WRONG_CODES_PER_ADDRESS)
    flood = Limit("wrong-codes-flood", FLOOD_FACTOR * settings.WRONG_CODES_PER_ADDRESS)

    if login and (wait := per_user.test(login.user_id)) and not _is_member(room, login):
        raise _too_many(per_user, wait)
    wait = flood.test(address) or per_address.test(address)
    if wait and not (room and room.public) and not _is_member(room, login):
        is_familiar = room and cache.get(_familiar_key(room, address))
        if not is_familiar or flood.test(address):
            # Even a refusal tells a guesser that this is not one of the address's own rooms.
            flood.hit(address)
            raise _too_many(per_address, wait)
    if room is None:
        per_address.hit(address)
        flood.hit(address)
        if login:
            per_user.hit(login.user_id)
        raise Refusal("no_such_room")
    make_familiar(room, address)
    return room


def make_familiar(room: Room, address: str) -> None:
    """Someone at this address knows the room's code, so their neighbours may have it too."""
    cache.set(_familiar_key(room, address), True, FAMILIAR_SECONDS)


def if_open(room: Room) -> Room:
    permissions.check_open(room)
    return room


def _too_many(limit: Limit, wait: int) -> Refusal:
    return Refusal("rate_limited", "wrong_codes", limit=limit.per_minute, retry_after=wait)


def _familiar_key(room: Room, address: str) -> str:
    return f"familiar:{room.code}:{address}"


def _is_member(room: Room | None, login: Login | None) -> bool:
    return bool(room and login and room.members.filter(user_id=login.user_id).exists())


def watch(request: HttpRequest, room: Room, read: Callable[[Replica, Login | None], Seen]) -> Seen:
    """What `read` sees between two commits, or a Refusal if the caller may not watch."""
    login = logins.from_request(request)
    permissions.check_in_group(room, login)

    def checked(replica: Replica) -> Seen:
        permissions.check_may_watch(replica, login)
        return read(replica, login)

    return look(room.code, checked)

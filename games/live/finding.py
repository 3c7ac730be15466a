"""From a code that someone typed to its room, without letting anyone guess their way in."""

from django.conf import settings
from django.http import HttpRequest

from accounts import logins
from accounts.arrivals import address_of
from accounts.logins import Login
from accounts.rate_limits import Limit
from games.contract import Refusal
from games.rooms import access
from games.rooms.models import Room


def open_room_for(request: HttpRequest, typed: str) -> Room:
    return if_open(find_room(typed, logins.from_request(request), address_of(request)))


def find_room(typed: str, login: Login | None, address: str) -> Room:
    return check_code(Room.objects.typed(typed).first(), login, address)


def check_code(room: Room | None, login: Login | None, address: str) -> Room:
    """Past the limit a right code is refused too, or the refusal would tell which are right."""
    limits = {Limit("wrong-codes-address", settings.WRONG_CODES_PER_ADDRESS): address}
    if login:
        limits[Limit("wrong-codes-user", settings.WRONG_CODES_PER_USER)] = str(login.user_id)
    for limit, key in limits.items():
        if (wait := limit.test(key)) and not _is_member(room, login):
            raise Refusal("rate_limited", "wrong_codes", limit=limit.per_minute, retry_after=wait)
    if room is None:
        for limit, key in limits.items():
            limit.hit(key)
        raise Refusal("no_such_room")
    return room


def if_open(room: Room) -> Room:
    access.check_open(room)
    return room


def _is_member(room: Room | None, login: Login | None) -> bool:
    return bool(room and login and room.members.filter(user_id=login.user_id).exists())

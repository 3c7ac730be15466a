"""A report is for its room's host and for staff who may view rooms, and outlives the room."""

from django.http import HttpRequest

from accounts import logins
from accounts.arrivals import address_of
from games.contract import Refusal
from games.live.finding import find_room
from games.rooms.access import may_report
from games.rooms.models import Room


def room_to_report(request: HttpRequest, code: str) -> Room:
    login = logins.from_request(request)
    room = find_room(code, login, address_of(request))
    if not may_report(room, login):
        raise Refusal("forbidden", "host_only")
    return room

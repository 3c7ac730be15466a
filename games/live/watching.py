"""How a page or an API route reads a room that is in play."""

from collections.abc import Callable
from typing import TypeVar

from django.http import HttpRequest

from accounts import logins
from accounts.logins import Login
from games.rooms import access
from games.rooms.asking import look
from games.rooms.models import Room
from games.rooms.replica import Replica

Seen = TypeVar("Seen")


def watch(request: HttpRequest, room: Room, read: Callable[[Replica, Login | None], Seen]) -> Seen:
    """What `read` sees between two commits, or a Refusal if the caller may not watch."""
    login = logins.from_request(request)

    def checked(replica: Replica) -> Seen:
        access.check_may_watch(replica, login)
        return read(replica, login)

    return look(room.code, checked)

"""Putting a command to a room's queue, and waiting for its commit."""

import asyncio
from collections.abc import Callable
from typing import TypeVar

from asgiref.sync import async_to_sync
from django.utils.translation import get_language

from accounts.connections import hand_back
from accounts.logins import Login
from games.contract import Command, Refusal

from .commands import Look, Request
from .models import RoomQuerySet
from .queue import loaded_codes, queue_for
from .replica import Replica

Seen = TypeVar("Seen")


async def ask(code: str, request: Request, read: Callable[[Replica], Seen]) -> Seen:
    """Commit a request and return what `read` sees right afterwards, or raise its Refusal."""
    answer: asyncio.Future[Seen] = asyncio.get_running_loop().create_future()

    def reply(outcome: Replica | Refusal) -> None:
        if answer.cancelled():
            return
        try:
            if isinstance(outcome, Refusal):
                raise outcome
            answer.set_result(read(outcome))
        except Exception as error:
            answer.set_exception(error)

    queue_for(code).submit(request, reply)
    return await answer


def ask_and_wait(code: str, request: Request, read: Callable[[Replica], Seen]) -> Seen:
    """`ask` for views, admin and jobs. Call it outside any transaction: it waits for its own."""
    hand_back()
    return async_to_sync(ask)(code, request, read)


def act(code: str, command: Command, login: Login | None = None) -> None:
    ask_and_wait(code, Request(command, login, language=get_language()), lambda replica: None)


def look(code: str, read: Callable[[Replica], Seen]) -> Seen:
    return ask_and_wait(code, Request(Look()), read)


def visit(rooms: RoomQuerySet, command: Command) -> bool:
    """Tell each open room something, one by one. False if it is worth telling them again."""
    codes = list(rooms.open().values_list("code", flat=True))
    missed = [code for code in codes if not _reaches(code, command)]
    return not missed


def _reaches(code: str, command: Command) -> bool:
    try:
        act(code, command)
    except Refusal as refusal:
        return refusal.code != "retry"
    return True


async def drain() -> None:
    """Wait until everything queued so far has been answered."""
    looks = [ask(code, Request(Look()), lambda replica: None) for code in loaded_codes()]
    await asyncio.gather(*looks, return_exceptions=True)

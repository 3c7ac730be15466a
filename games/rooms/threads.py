"""Database work for async code, off Django's one shared sync thread, which would stall sockets."""

import asyncio
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar, TypeVarTuple

from django.conf import settings
from django.db import InterfaceError, OperationalError

from accounts.connections import hand_back

from .executors import call_for_a_task

Arguments = TypeVarTuple("Arguments")
Result = TypeVar("Result")

DATABASE_UNAVAILABLE = (OperationalError, InterfaceError)

_this_thread = threading.local()


class DatabaseThreads:
    """Their work is brief and waits for no other thread, so pages leave connections for them."""

    def __init__(self, name: str, size: int) -> None:
        self._executor = ThreadPoolExecutor(size, thread_name_prefix=name)

    async def run(self, work: Callable[[*Arguments], Result], *arguments: *Arguments) -> Result:
        def with_connection() -> Result:
            _this_thread.serves_games = True
            try:
                return call_for_a_task(work, *arguments)
            finally:
                hand_back()

        return await asyncio.get_running_loop().run_in_executor(self._executor, with_connection)


def serves_games() -> bool:
    """Whether the caller is on one of the `DatabaseThreads`."""
    return getattr(_this_thread, "serves_games", False)


writers = DatabaseThreads("writer", settings.WRITER_THREADS)
readers = DatabaseThreads("reader", settings.READER_THREADS)
# Behind every room's commit, an overloaded process would pass for a dead one. SQLite has one
# writer at a time, and there a thread of its own would only wait for the lock instead.
heart = writers if settings.WRITER_THREADS == 1 else DatabaseThreads("heart", 1)

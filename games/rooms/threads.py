"""Database work for async code, off Django's one shared sync thread, which would stall sockets."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar, TypeVarTuple

from django.conf import settings
from django.db import InterfaceError, OperationalError, connection

from .executors import call_for_a_task

Arguments = TypeVarTuple("Arguments")
Result = TypeVar("Result")

DATABASE_UNAVAILABLE = (OperationalError, InterfaceError)


class DatabaseThreads:
    def __init__(self, name: str, size: int) -> None:
        self._executor = ThreadPoolExecutor(size, thread_name_prefix=name)

    async def run(self, work: Callable[[*Arguments], Result], *arguments: *Arguments) -> Result:
        def with_connection() -> Result:
            try:
                return call_for_a_task(work, *arguments)
            finally:
                # Hands it back to the pool. SQLite has none, and opening its file again is slow.
                if connection.vendor != "sqlite":
                    connection.close()

        return await asyncio.get_running_loop().run_in_executor(self._executor, with_connection)


writers = DatabaseThreads("writer", settings.WRITER_THREADS)
readers = DatabaseThreads("reader", settings.READER_THREADS)
# Behind every room's commit, an overloaded process would pass for a dead one. SQLite has one
# writer at a time, and there a thread of its own would only wait for the lock instead.
heart = writers if settings.WRITER_THREADS == 1 else DatabaseThreads("heart", 1)

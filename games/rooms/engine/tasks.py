"""Background work, which must outlive its own failures and never fail in silence.

Its database calls run on threads of their own. Django's one shared thread would stall every socket.
"""

import asyncio
import contextvars
import logging
import threading
from collections.abc import Awaitable, Callable, Coroutine, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import Any, TypeVar, TypeVarTuple

from django.conf import settings
from django.db import InterfaceError, OperationalError

from accounts.connections import hand_back

from .executors import call_for_a_task

logger = logging.getLogger(__name__)

# The event loop holds only weak references to its tasks.
_running: set[asyncio.Task[None]] = set()

Arguments = TypeVarTuple("Arguments")
Result = TypeVar("Result")

DATABASE_UNAVAILABLE = (OperationalError, InterfaceError)

_this_thread = threading.local()


def spawn(work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
    """Start a task that nobody will await. If it fails, the log says so at once."""
    # Without a context of its own, it would keep that of the request which happened to start it.
    task = asyncio.create_task(work, context=contextvars.Context())
    _running.add(task)
    task.add_done_callback(_ended)
    return task


def _ended(task: asyncio.Task[None]) -> None:
    _running.discard(task)
    if not task.cancelled() and (error := task.exception()):
        logger.error("A task failed: %r", task.get_coro(), exc_info=error)


@contextmanager
def surviving(what: str) -> Iterator[None]:
    """Log whatever the block raises and carry on, unless its task is being stopped."""
    try:
        yield
    except DATABASE_UNAVAILABLE as error:
        logger.warning("%s: the database is unavailable: %s", what, error)
    except BaseException as error:
        if _is_a_stop(error):
            raise
        logger.exception("%s failed", what)


def _is_a_stop(error: BaseException) -> bool:
    if isinstance(error, asyncio.CancelledError):
        # Awaiting something else that was cancelled raises this too.
        task = asyncio.current_task()
        return task is None or task.cancelling() > 0
    return isinstance(error, GeneratorExit | KeyboardInterrupt)


async def repeat(step: Callable[[], Awaitable[float | None]], *, every: float) -> None:
    """Take a step now and again `every` seconds after each, or after as many as it returns."""
    while True:
        pause = None
        with surviving("Background work"):
            pause = await step()
        await asyncio.sleep(every if pause is None else pause)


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
heartbeats = writers if settings.WRITER_THREADS == 1 else DatabaseThreads("heart", 1)

"""Background work, which must outlive its own failures and never fail in silence."""

import asyncio
import contextvars
import logging
from collections.abc import Awaitable, Callable, Coroutine, Iterator
from contextlib import contextmanager
from typing import Any

from .threads import DATABASE_UNAVAILABLE

logger = logging.getLogger(__name__)

# The event loop holds only weak references to its tasks.
_running: set[asyncio.Task[None]] = set()


def spawn(work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
    """Start a task that nobody will await. If it fails, the log says so at once."""
    # A context of its own, or it would keep that of the request which happened to start it.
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

"""Calling work in another thread or process. It loads no Django, which a process may not have."""

from collections.abc import Callable
from concurrent.futures import CancelledError
from typing import TypeVar, TypeVarTuple

Arguments = TypeVarTuple("Arguments")
Result = TypeVar("Result")


def call_for_a_task(work: Callable[[*Arguments], Result], *arguments: *Arguments) -> Result:
    """Whatever `work` raises reaches the task that awaits it as an ordinary exception.

    Otherwise a StopIteration, as from a bare `next()`, would leave the task waiting for ever, and
    a CancelledError or SystemExit would end it.
    """
    try:
        return work(*arguments)
    except BaseException as error:
        if isinstance(error, Exception) and not isinstance(error, StopIteration | CancelledError):
            raise
        raise RuntimeError(f"The work raised {type(error).__name__}.") from error

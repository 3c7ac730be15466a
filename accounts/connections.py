"""Sharing a few database connections between many threads."""

import threading
import time
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from typing import Generic, TypeVar

from django.db import connection

Item = TypeVar("Item")
Result = TypeVar("Result")

GATHER_SECONDS = 0.03


def hand_back() -> None:
    """Return this thread's connection to the pool. Its next query takes another.

    Call it before waiting for a thread that may need one. SQLite has no pool, and opening its file
    again is slow.
    """
    if connection.vendor != "sqlite" and not connection.in_atomic_block:
        connection.close()


class Batched(Generic[Item, Result]):
    """The first thread to get its turn does the work for all that are waiting.

    Call it outside any transaction, or one caller's rollback would undo the others' work.
    """

    def __init__(self, work: Callable[[Sequence[Item]], Sequence[Result]]) -> None:
        self._work = work
        self._waiting: list[tuple[Item, Future[Result]]] = []
        self._turn = threading.Lock()
        self._crowded = False

    def __call__(self, item: Item) -> Result:
        hand_back()
        outcome: Future[Result] = Future()
        self._waiting.append((item, outcome))
        with self._turn:
            if not outcome.done():
                self._serve_all()
        return outcome.result()

    def _serve_all(self) -> None:
        if self._crowded:
            time.sleep(GATHER_SECONDS)
        items, outcomes = zip(*self._waiting, strict=True)
        del self._waiting[: len(items)]
        try:
            for outcome, result in zip(outcomes, self._work(items), strict=True):
                outcome.set_result(result)
        except Exception as error:
            for outcome in outcomes:
                outcome.set_exception(error)
        self._crowded = len(items) + len(self._waiting) > 1

import selectors
import threading
import time
from collections.abc import Callable
from typing import Any
from weakref import WeakKeyDictionary

import psycopg
from django.conf import settings
from django.db import InternalError, OperationalError
from django.db.backends.postgresql import base
from psycopg_pool import ConnectionPool, PoolTimeout

from games.rooms.engine.tasks import serves_games

REST_SECONDS = 1
# On a busy site, a round trip to check a connection before each commit would be one in seven.
TRUSTED_SECONDS = 1
# Unlike epoll, neither needs a descriptor of its own. Windows has only the second.
Selector = getattr(selectors, "PollSelector", selectors.SelectSelector)
# Pages and jobs leave this many connections, so that slow ones stop no move and no heartbeat.
KEPT_FOR_GAMES = 2
TURN_SECONDS = 30

_turns = threading.BoundedSemaphore(settings.DATABASE_CONNECTIONS - KEPT_FOR_GAMES)
_checked_at: WeakKeyDictionary[psycopg.Connection[Any], float] = WeakKeyDictionary()


class DatabaseWrapper(base.DatabaseWrapper):
    # For the whole process: each thread has a wrapper of its own.
    _next_try = 0.0
    _next_drain = 0.0

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._has_turn = False
        self.execute_wrappers.append(self._unavailable_if_read_only)

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        if not self.pool:
            return super().get_new_connection(conn_params)
        self._wait_for_turn()
        try:
            return self._take_from(self.pool, conn_params)
        except BaseException:
            self._end_turn()
            raise

    def close(self) -> None:
        try:
            super().close()
        finally:
            self._end_turn()

    def _wait_for_turn(self) -> None:
        if not (serves_games() or self._has_turn):
            self._has_turn = _turns.acquire(timeout=TURN_SECONDS)
            if not self._has_turn:
                raise PoolTimeout(f"Other pages held every connection for {TURN_SECONDS} s")

    def _end_turn(self) -> None:
        if self._has_turn:
            self._has_turn = False
            _turns.release()

    def _take_from(self, pool: ConnectionPool[Any], conn_params: dict[str, Any]) -> Any:
        """After one wait in vain, refuse at once: a crowd would queue for a time-out each."""
        if time.monotonic() < DatabaseWrapper._next_try:
            raise PoolTimeout("PostgreSQL did not answer a moment ago")
        try:
            while not _alive(connection := super().get_new_connection(conn_params), pool):
                # One dead connection means that all are. CONN_HEALTH_CHECKS would find them one
                # by one, sleeping longer after each, and time out on a server that is back.
                pool.check()
        except PoolTimeout:
            DatabaseWrapper._next_try = time.monotonic() + REST_SECONDS
            raise
        return connection

    def _unavailable_if_read_only(self, execute: Callable[..., Any], *args: Any) -> Any:
        """Django takes a read-only server, as in a failover, for a mistake in the program."""
        try:
            return execute(*args)
        except InternalError as error:
            if not isinstance(error.__cause__, psycopg.errors.ReadOnlySqlTransaction):
                raise
            if self.pool and time.monotonic() >= DatabaseWrapper._next_drain:
                DatabaseWrapper._next_drain = time.monotonic() + REST_SECONDS
                # These connections may stay read-only for good, while new ones reach the primary.
                self.pool.drain()
            raise OperationalError(*error.args) from error


def _alive(connection: psycopg.Connection[Any], pool: ConnectionPool[Any]) -> bool:
    now = time.monotonic()
    if now - _checked_at.get(connection, -TRUSTED_SECONDS) < TRUSTED_SECONDS and _quiet(connection):
        return True
    try:
        pool.check_connection(connection)
    except psycopg.Error:
        connection.close()
        pool.putconn(connection)
        return False
    _checked_at[connection] = now
    return True


def _quiet(connection: psycopg.Connection[Any]) -> bool:
    """A server that ends a connection says so, or closes the socket."""
    with Selector() as selector:
        selector.register(connection.fileno(), selectors.EVENT_READ)
        return not selector.select(timeout=0)

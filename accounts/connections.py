"""Sharing a few PostgreSQL connections between many threads."""

from django.db import connection


def hand_back() -> None:
    """Return this thread's connection to the pool. Its next query takes another.

    Call it before waiting for a thread that may need one. SQLite has no pool, and opening its file
    again is slow.
    """
    if connection.vendor != "sqlite" and not connection.in_atomic_block:
        connection.close()

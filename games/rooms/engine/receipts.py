"""Receipts make it safe to send a command twice."""

import hashlib
from collections.abc import Iterable
from datetime import timedelta
from typing import Self

import msgspec

from accounts import sql
from games.contract import Refusal

from ..commands import Request
from ..models import Receipt
from . import clock

KEPT_FOR = timedelta(days=1)

_canonical = msgspec.json.Encoder(order="sorted")


class Receipts:
    """The receipts that concern one batch, read in one query and written in another."""

    def __init__(self, room_id: int, requests: Iterable[Request]) -> None:
        self._digests = {
            request: (
                _digest([room_id, request.login.user_id, request.id]),
                _digest(request.command),
            )
            for request in requests
            if request.login and request.id is not None
        }
        self._issued: dict[str, str] = {}
        self._new: dict[str, str] = {}

    def query(self) -> sql.Statement | None:
        keys = {key for key, _ in self._digests.values()}
        text = "SELECT key, body FROM rooms_receipt WHERE key {among}"
        return sql.Statement(text, (keys,)) if keys else None

    def load(self, rows: sql.Rows | None = None) -> Self:
        """`rows` are those of `query`, if the caller has sent it together with others."""
        self._issued = dict(sql.read([self.query()])[0] if rows is None else rows)
        return self

    def already_done(self, request: Request) -> bool:
        key, body = self._digests.get(request, ("", ""))
        if self._issued.get(key, body) != body:
            raise Refusal("id_reused")
        return key in self._issued

    def issue(self, request: Request) -> None:
        if request in self._digests:
            key, body = self._digests[request]
            self._issued[key] = self._new[key] = body

    def writes(self) -> list[sql.Statement]:
        statement = (
            "INSERT INTO rooms_receipt (key, body, created_at) SELECT key, value, %s FROM {pairs}"
        )
        return [sql.Statement(statement, (clock.wall(), self._new))] if self._new else []


def prune() -> None:
    Receipt.objects.filter(created_at__lt=clock.wall() - KEPT_FOR).delete()


def _digest(value: object) -> str:
    return hashlib.blake2b(_canonical.encode(value), digest_size=16).hexdigest()

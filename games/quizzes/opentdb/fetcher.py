"""The worker's job: turn orders into questions, one request at a time."""

import logging
from datetime import timedelta

from django.conf import settings
from django.utils import timezone

from .. import bank
from ..models import Question, Shelf, Supplier
from . import client, orders, tokens, turns
from .replies import Batch, Code, Unavailable

logger = logging.getLogger(__name__)

# The service sends all that was asked for or nothing. Each shortage moves a shelf one step on.
AMOUNTS = (50, 10, 5, 2, 1)
EMPTY_SHELF_REST = timedelta(hours=1)


class Fetcher:
    def __init__(self) -> None:
        self.started = False

    def step(self) -> None:
        """Make one request, if one is wanted and the rate limit allows it."""
        if not settings.OPENTDB_URL:
            return
        if not self.started:
            bank.stock_up()
            self.started = True
        _take_turn(turns.shared_supplier())


def _take_turn(supplier: Supplier) -> None:
    shelf = orders.next_shelf()
    token_due = tokens.is_due(supplier, busy=shelf is not None)
    if not (shelf or token_due) or not turns.claim(supplier):
        return
    try:
        if shelf and not token_due:
            _fetch(shelf, supplier)
        else:
            tokens.renew(supplier)
    except Unavailable as error:
        turns.back_off(supplier, error)
    else:
        turns.finish(supplier)


def _fetch(shelf: Shelf, supplier: Supplier) -> None:
    batch = _ask(shelf, tokens.current(supplier))
    match batch.code:
        case Code.SUCCESS:
            tokens.record_fetch(supplier)
            _store(batch, shelf)
        case Code.TOO_FEW | Code.TOO_FEW_UNSEEN if shelf.shortages + 1 < len(AMOUNTS):
            _ask_for_fewer(shelf)
        case Code.TOO_FEW:
            _rest(shelf)
        case Code.TOO_FEW_UNSEEN:
            # A new token does what a reset would. The shelf rests, so that this cannot loop.
            tokens.forget(supplier)
            _rest(shelf)
        case Code.UNKNOWN_TOKEN if supplier.token:
            tokens.forget(supplier)
        case _:
            logger.warning("Open Trivia DB refused %s: response code %d.", shelf, batch.code)
            _rest(shelf)


def _ask(shelf: Shelf, token: str) -> Batch:
    try:
        return client.get_questions(
            amount=AMOUNTS[shelf.shortages],
            category=shelf.category,
            difficulty=shelf.difficulty,
            token=token,
        )
    except Unavailable:
        orders.record_failure(shelf)
        raise


def _store(batch: Batch, shelf: Shelf) -> None:
    Question.objects.bulk_create(batch.questions, ignore_conflicts=True)
    orders.close(shelf)
    if batch.skipped:
        logger.warning("Skipped %d unreadable questions from Open Trivia DB.", batch.skipped)


def _ask_for_fewer(shelf: Shelf) -> None:
    shelf.shortages += 1
    shelf.save()
    orders.send_to_back(shelf)


def _rest(shelf: Shelf) -> None:
    shelf.shortages = 0
    shelf.empty_until = timezone.now() + EMPTY_SHELF_REST
    shelf.save()
    orders.close(shelf)

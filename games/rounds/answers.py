"""Stores a round's questions and answers, in a few queries however many there are.

A stadium's answers and totals take seconds, and its room, or on SQLite every room, would wait. So
the finish commits them packed into a few `Backlog` rows, and the worker unpacks one at a time.
Whatever reads answers or totals calls `clear_backlog` first, so nobody sees a round half stored.
"""

import time
from collections.abc import Container, Iterable, Iterator, Sequence
from typing import TypeVar

import msgspec
from django.db import connection, transaction
from django.db.models import QuerySet

from accounts import sql
from accounts.models import User
from games.contract import Player, Points
from games.questions import KINDS, Given, Question

from .models import Answer, AskedQuestion, Backlog, Participant, Round
from .signals import totals_outdated

T = TypeVar("T")

ANSWERS_AT_ONCE = 2_000
USERS_AT_ONCE = 250
# Between two parts of the backlog, so that a room that waits for SQLite's write lock gets it.
REST_SECONDS = 0.03

COLUMNS = ("question_id", "participant_id", "given", "right", "points", "elapsed")
# In place, because what was given may have been erased since.
REMARK = """
    UPDATE rounds_answer SET "right" = %s, points = %s
    WHERE question_id = %s AND participant_id = %s
"""


class Mark(msgspec.Struct, array_like=True, gc=False):
    """A member's answer to the question with this number."""

    number: int
    player: Player
    given: Given
    right: bool | None
    points: Points
    elapsed: int


def ask(round: Round, questions: Sequence[Question], void: Container[int] = ()) -> None:
    AskedQuestion.objects.bulk_create(
        AskedQuestion(
            round=round,
            number=number,
            text=question.text,
            kind=question.kind,
            stored_payload=msgspec.to_builtins(question.payload),
            category=question.category,
            source=question.source,
            rich=question.rich,
            void=number in void,
        )
        for number, question in enumerate(questions, 1)
        if question.payload.field
    )


def save(round: Round, marks: Iterable[Mark]) -> None:
    if len(marks := list(marks)) <= ANSWERS_AT_ONCE:
        _insert(round, marks)
    else:
        packed = map(msgspec.msgpack.encode, _parts(marks, ANSWERS_AT_ONCE))
        Backlog.objects.bulk_create(Backlog(round=round, marks=each) for each in packed)


def remark(round: Round, marks: Iterable[Mark]) -> None:
    if Backlog.objects.filter(round=round).exists():
        # Users before the backlog, as when an account is deleted, or each could wait for the other.
        User.objects.locked(round.participants.exclude(user=None).values_list("user", flat=True))
        unpack_answers_of([round])
    rows = [(each.right, each.points, *ids) for ids, each in _with_ids(round, list(marks))]
    with connection.cursor() as cursor:
        cursor.executemany(REMARK, rows)


def erase(results: QuerySet[Participant]) -> None:
    """Those answers that are people's own words."""
    kinds = [name for name, kind in KINDS.items() if kind.erasable]
    Answer.objects.filter(participant__in=results, question__kind__in=kinds).update(given=None)


def count_later(round: Round, user_ids: Sequence[int]) -> None:
    parts = _parts(user_ids, USERS_AT_ONCE)
    Backlog.objects.bulk_create(Backlog(round=round, users=each) for each in parts)


def clear_backlog() -> None:
    _clear(Backlog.objects.all())


def unpack_answers_of(rounds: Iterable[Round]) -> None:
    """It leaves the totals, which lock their users, so the caller may hold a user's lock."""
    _clear(Backlog.objects.filter(round__in=rounds, users__isnull=True))


def _clear(parts: QuerySet[Backlog]) -> None:
    for id in parts.order_by("pk").values_list("pk", flat=True):
        _unpack(id)
        if not connection.in_atomic_block:
            time.sleep(REST_SECONDS)


@transaction.atomic
def _unpack(id: int) -> None:
    """Under the part's lock, so that of several processes one does it and the others wait."""
    part = Backlog.objects.select_for_update().filter(pk=id).first()
    if part is None:
        return
    if part.marks:
        _insert(part.round, msgspec.msgpack.decode(part.marks, type=list[Mark]))
    if part.users:
        totals_outdated.send(Round, users=User.objects.locked(part.users).values())
    part.delete()


def _insert(round: Round, marks: Sequence[Mark]) -> None:
    rows = (
        (*ids, msgspec.json.encode(each.given).decode(), each.right, each.points, each.elapsed)
        for ids, each in _with_ids(round, marks)
    )
    sql.insert(Answer, COLUMNS, rows)
    # A room hears of a deleted account a moment late.
    erase(round.participants.filter(member__user__deleted_at__isnull=False))


def _with_ids(round: Round, marks: Sequence[Mark]) -> Iterator[tuple[tuple[int, int], Mark]]:
    """Someone who was kicked is no participant, and their answers are not kept."""
    questions = dict(round.questions.values_list("number", "pk"))
    participants = dict(round.participants.values_list("member", "pk"))
    return (
        ((questions[each.number], participants[each.player]), each)
        for each in marks
        if each.player in participants
    )


def _parts(whole: Sequence[T], size: int) -> Iterator[Sequence[T]]:
    return (whole[start : start + size] for start in range(0, len(whole), size))

"""Stores a round's questions and answers, in a few queries however many there are."""

from collections.abc import Container, Iterable, Iterator, Sequence
from typing import NamedTuple

import msgspec
from django.db import connection

from accounts import sql
from games.contract import Player
from games.questions import Given, Question

from .models import Answer, AskedQuestion, Round
from .personal_data import erase_answers

COLUMNS = ("question_id", "participant_id", "given", "right", "points", "elapsed")
# In place, because what was given may have been erased since.
REMARK = """
    UPDATE rounds_answer SET "right" = %s, points = %s
    WHERE question_id = %s AND participant_id = %s
"""


class Mark(NamedTuple):
    """A member's answer to the question with this number."""

    number: int
    player: Player
    given: Given
    right: bool | None
    points: int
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
            void=number in void,
        )
        for number, question in enumerate(questions, 1)
    )


def save(round: Round, marks: Iterable[Mark]) -> None:
    rows = (
        (*ids, msgspec.json.encode(each.given).decode(), each.right, each.points, each.elapsed)
        for ids, each in _with_ids(round, marks)
    )
    sql.insert(Answer, COLUMNS, rows)
    # A room hears of a deleted account a moment late.
    erase_answers(round.participants.filter(member__user__deleted_at__isnull=False))


def remark(round: Round, marks: Iterable[Mark]) -> None:
    rows = [(each.right, each.points, *ids) for ids, each in _with_ids(round, marks)]
    with connection.cursor() as cursor:
        cursor.executemany(REMARK, rows)


def _with_ids(round: Round, marks: Iterable[Mark]) -> Iterator[tuple[tuple[int, int], Mark]]:
    """Someone who was kicked is no participant, and their answers are not kept."""
    questions = dict(round.questions.values_list("number", "pk"))
    participants = dict(round.participants.values_list("member", "pk"))
    return (
        ((questions[each.number], participants[each.player]), each)
        for each in marks
        if each.player in participants
    )

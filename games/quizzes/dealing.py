"""A quiz in play. Its round points at the questions, so hosting a quiz copies none of its text.

A question that is edited or deleted meanwhile stays behind, outside any quiz, until no round
points at it. Dealing and changing both lock the quiz, so neither can miss the other.
"""

from contextlib import suppress
from typing import Any

from django.utils import timezone
from msgspec import to_builtins
from msgspec.structs import replace

from accounts import sql
from games.questions import Question
from games.questions.kinds.typed import MAX_ACCEPTED_ANSWERS, Typed
from games.questions.rounds import Plan

from . import own
from .models import DealtQuestion, Quiz, QuizQuestion

# The ORM cannot insert from a query, and every room waits for this on SQLite.
DEAL = """
    INSERT INTO quizzes_dealtquestion (room_id, number, question_id)
    SELECT %s, ROW_NUMBER() OVER (ORDER BY position), id
    FROM quizzes_quizquestion WHERE quiz_id = %s
"""


def deal(quiz_id: int, owner_id: int, room_id: int) -> own.Outline | None:
    """Hold the quiz as it is now for the room's next round."""
    quiz = Quiz.objects.of(owner_id).filter(pk=quiz_id).select_for_update().first()
    release(room_id)
    if quiz is None:
        return None
    sql.run(DEAL, room_id, quiz.pk)
    return own.outline(quiz_id, owner_id)


def question(room_id: int, number: int) -> Question:
    return QuizQuestion.objects.get(deals__room=room_id, deals__number=number).question


def peek(room_id: int, number: int) -> Question | None:
    """From outside the room's lock, by when its round may be over."""
    with suppress(QuizQuestion.DoesNotExist):
        return question(room_id, number)
    return None


def plan(room_id: int) -> Plan:
    return QuizQuestion.objects.filter(deals__room=room_id).order_by("deals__number").plan()


def keep_answer(room_id: int, number: int, text: str) -> bool:
    """Add an accepted answer to the quiz. False if the question has changed since, or is full."""
    rows = QuizQuestion.objects.filter(deals__room=room_id, deals__number=number)
    if not Quiz.objects.filter(pk__in=rows.values("quiz")).update(changed_at=timezone.now()):
        return False
    old = rows.get().question
    if not isinstance(old.payload, Typed) or len(old.payload.accepted) >= MAX_ACCEPTED_ANSWERS:
        return False
    if not old.payload.judge(())(text):
        new = replace(old, payload=replace(old.payload, accepted=(*old.payload.accepted, text)))
        rows.update(payload=to_builtins(new.payload), size=new.size)
    return True


def release(room_id: int) -> None:
    released, _ = DealtQuestion.objects.filter(room=room_id).delete()
    if released:
        discard_leftovers()


def leave_behind(row: QuizQuestion) -> None:
    """Before a question is changed or deleted, give the rounds that hold it a copy to share."""
    if row.deals.exists():
        copy = QuizQuestion.holding(row.question, quiz=None, position=0)
        copy.save()
        row.deals.update(question=copy)


def discard_leftovers(**kwargs: Any) -> None:
    """Also receives a quiz's `post_delete`."""
    QuizQuestion.objects.filter(quiz=None, set_in=None, deals=None).delete()

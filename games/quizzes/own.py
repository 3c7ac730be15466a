"""People's own quizzes, as the rest of the site sees them."""

from collections.abc import Iterable
from functools import partial
from typing import NamedTuple

from django.db import transaction
from django.db.models import Count, Q

from accounts.models import User
from games.questions import KINDS, Question

from . import quota
from .models import Quiz, QuizQuestion
from .signals import quiz_changed
from .text import MAX_TITLE_LENGTH

QUESTIONS_PER_COMMIT = 500


class Outline(NamedTuple):
    title: str
    length: int
    shuffle: bool
    slides: int
    rounds: int


def outline(quiz_id: int, owner_id: int) -> Outline | None:
    """Without loading what may be 20,000 questions."""
    if not (quiz := Quiz.objects.of(owner_id).filter(pk=quiz_id).first()):
        return None
    unanswered = Q(payload__kind__in=[name for name, kind in KINDS.items() if not kind.field])
    counts = quiz.questions.aggregate(length=Count("pk"), slides=Count("pk", filter=unanswered))
    rounds = len(quiz.questions.plan().parts)
    return Outline(quiz.title, shuffle=quiz.shuffle, rounds=rounds, **counts)


def titles(owner_id: int) -> list[tuple[int, str]]:
    """The last changed comes first."""
    return list(Quiz.objects.of(owner_id).values_list("pk", "title"))


def create(
    owner: User, title: str, questions: Iterable[Question], *, shuffle: bool = False
) -> Quiz:
    """The questions name pictures and clips that `owner` has stored. Raises quota.Full.

    SQLite has one writer, and live rooms wait for it. So a long quiz goes in over many short
    commits, and appears only with the last.
    """
    questions = list(questions)
    quota.check_new_quiz(owner.pk)
    quota.check_questions(owner.pk, questions)
    quiz = Quiz.objects.create(
        owner=owner, title=title[:MAX_TITLE_LENGTH], shuffle=shuffle, filled=False
    )
    for done in range(0, len(questions), QUESTIONS_PER_COMMIT):
        QuizQuestion.objects.bulk_create(
            QuizQuestion.holding(each, quiz=quiz, position=position)
            for position, each in enumerate(questions[done : done + QUESTIONS_PER_COMMIT], done + 1)
        )
    quiz.filled = True
    quiz.save(update_fields=["filled"])
    return quiz


def delete(quiz: Quiz) -> None:
    with transaction.atomic():
        announce_change(quiz)
        quiz.delete()


def announce_change(quiz: Quiz) -> None:
    """So that a lobby shows the quiz as it is. The change stands even if no room can be told."""
    send = partial(quiz_changed.send_robust, Quiz, quiz_id=quiz.pk, owner_id=quiz.owner_id)
    transaction.on_commit(send)

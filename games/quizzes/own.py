"""People's own quizzes, as the rest of the site sees them."""

from collections.abc import Iterable, Mapping
from functools import partial
from types import MappingProxyType

from django.db import transaction
from msgspec.structs import replace

from accounts.models import User
from games.questions import Question

from . import quota
from .models import Quiz, QuizQuestion
from .pictures import store
from .signals import quiz_changed
from .text import MAX_TITLE_LENGTH

QUESTIONS_PER_COMMIT = 500


def outline(quiz_id: int, owner_id: int) -> tuple[str, int, bool] | None:
    """Its title, length and shuffling, without loading what may be 20,000 questions."""
    quiz = Quiz.objects.of(owner_id).filter(pk=quiz_id).first()
    return (quiz.title, quiz.questions.count(), quiz.shuffle) if quiz else None


def titles(owner_id: int) -> list[tuple[int, str]]:
    """The last changed comes first."""
    return list(Quiz.objects.of(owner_id).values_list("pk", "title"))


def create(
    owner: User,
    title: str,
    questions: Iterable[Question],
    pictures: Mapping[str, bytes] = MappingProxyType({}),
    *,
    shuffle: bool = False,
) -> Quiz:
    """A question's `picture` is a key of `pictures`, or else the id of one that `owner` has stored.

    SQLite has one writer, and live rooms wait for it. So a long quiz goes in over many short
    commits, and appears only with the last. Raises quota.Full.
    """
    questions = list(questions)
    quota.check_new_quiz(owner.pk)
    quota.check_questions(owner.pk, questions)
    ids = {name: store(owner, data) for name, data in pictures.items()}
    questions = [
        replace(each, picture=ids.get(each.picture or "", each.picture)) for each in questions
    ]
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

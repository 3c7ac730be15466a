"""Changes to a quiz's questions. Each locks the quiz, so that two tabs leave no gap in it."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from django.conf import settings
from django.db import transaction
from django.db.models import F
from django.http import Http404
from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.utils.formats import number_format
from django.utils.text import Truncator
from django.utils.translation import gettext as _
from msgspec.structs import replace

from games.questions import Question

from .. import dealing, own, quota
from ..models import Quiz, QuizQuestion


class Stale(Exception):
    """It was saved from elsewhere after this author opened it."""

    def __init__(self, version: str, text: str) -> None:
        message = _(
            "This was changed elsewhere after you opened it, and now reads “%s”. "
            "Save again to replace that, or discard your changes."
        )
        super().__init__(message % Truncator(text).chars(80))
        self.version = version


def rename(quiz: Quiz, title: str, shuffle: bool, seen: str = "") -> None:
    with _changing(quiz):
        quiz.refresh_from_db()
        if seen and quiz.version != seen and (quiz.title, quiz.shuffle) != (title, shuffle):
            raise Stale(quiz.version, quiz.title)
        Quiz.objects.filter(pk=quiz.pk).update(title=title, shuffle=shuffle)


def add(quiz: Quiz, questions: Sequence[Question]) -> list[QuizQuestion]:
    with _changing(quiz):
        count = quiz.questions.count()
        if count + len(questions) > settings.MAX_QUIZ_QUESTIONS:
            limit = number_format(settings.MAX_QUIZ_QUESTIONS, force_grouping=True)
            raise quota.Full(_("A quiz can have at most %s questions.") % limit)
        quota.check_questions(quiz.owner_id, questions)
        return QuizQuestion.objects.bulk_create(
            QuizQuestion.holding(question, quiz=quiz, position=position)
            for position, question in enumerate(questions, count + 1)
        )


def rewrite(quiz: Quiz, question_id: int, question: Question, seen: str = "") -> QuizQuestion:
    """`seen` is the version that its author began from."""
    with _changing(quiz):
        old = get_object_or_404(quiz.questions, pk=question_id)
        if seen and old.version != seen and old.question != question:
            raise Stale(old.version, old.text)
        return _replace(quiz, old, question)


def change_rounds(quiz: Quiz, changes: Mapping[str, Mapping[str, Any]]) -> None:
    """By each round's title. A slide keeps its own seconds, which may be a break."""
    with _changing(quiz):
        for old in quiz.questions.filter(round__in=changes):
            own = {} if old.question.payload.field else {"seconds": old.seconds}
            _replace(quiz, old, replace(old.question, **{**changes[old.round], **own}))


def _replace(quiz: Quiz, old: QuizQuestion, question: Question) -> QuizQuestion:
    quota.check_text(quiz.owner_id, question.size - old.size)
    dealing.leave_behind(old)
    new = QuizQuestion.holding(question, pk=old.pk, quiz=quiz, position=old.position)
    new.save()
    return new


def move(quiz: Quiz, question_id: int, *, to: int | None) -> QuizQuestion:
    """A place beyond either end means that end."""
    with _changing(quiz):
        question = get_object_or_404(quiz.questions, pk=question_id)
        old = question.position
        new = max(1, min(old if to is None else to, quiz.questions.count()))
        passed = quiz.questions.filter(position__range=sorted((old, new)))
        passed.update(position=F("position") + (1 if new < old else -1))
        question.position = new
        question.save(update_fields=["position"])
        return question


def duplicate(quiz: Quiz, question_id: int) -> QuizQuestion:
    with _changing(quiz):
        original = get_object_or_404(quiz.questions, pk=question_id)
        [copy] = add(quiz, [original.question])
        return move(quiz, copy.pk, to=original.position + 1)


def remove(quiz: Quiz, question_id: int) -> int:
    """Returns the position that it had."""
    with _changing(quiz):
        question = get_object_or_404(quiz.questions, pk=question_id)
        dealing.leave_behind(question)
        question.delete()
        quiz.questions.filter(position__gt=question.position).update(position=F("position") - 1)
        return question.position


@contextmanager
def _changing(quiz: Quiz) -> Iterator[None]:
    with transaction.atomic():
        if not Quiz.objects.filter(pk=quiz.pk).update(changed_at=timezone.now()):
            raise Http404
        own.announce_change(quiz)
        yield

"""A learner's attempts and a teacher's assignments, as their accounts come and go."""

from collections.abc import Iterator
from datetime import datetime
from typing import Any

from django.db import transaction

from accounts.models import User
from games.rooms.deletion import parts_of
from games.rounds.deletion import delete_rounds
from games.rounds.models import Round

from . import attempts, marking
from .marking import count_the_best
from .models import Assignment, Attempt


def has_attempts(user: User, **kwargs: Any) -> bool:
    return user.attempts.exists()


def follow_guest(user: User, **kwargs: Any) -> None:
    """A guest who has logged in takes their attempts along."""
    if account_id := user.merged_into_id:
        user.extensions.update(user=account_id)
        if user.attempts.update(user=account_id):
            marking.count_the_best(Attempt.objects.filter(user=account_id))


def export(user: User, **kwargs: Any) -> dict[str, Any]:
    terms = ("code", "created_at", "due", "attempts_allowed", "feedback", "minutes")
    return {
        "attempts": map(_described, Attempt.objects.of(user.pk)),
        "assignments_set": user.assignments.values(*terms, "round__quiz_title"),
    }


def forget(user: User, **kwargs: Any) -> None:
    """What they set for a group stays with its other leaders."""
    Attempt.objects.of(user.pk).erase()
    user.extensions.all().delete()
    Round.objects.filter(assignment__owner=user, group=None).delete()


def _described(attempt: Attempt) -> dict[str, Any]:
    return {
        "assignment": attempt.assignment.title,
        "started_at": attempt.started_at,
        "finished_at": attempt.finished_at,
        "answers": list(_answers(attempt, with_marks=attempt.has_feedback)),
    }


def _answers(attempt: Attempt, *, with_marks: bool) -> Iterator[dict[str, Any]]:
    for dealt, answer in attempts.review(attempt):
        marks = {"right": answer.right, "points": answer.points} if with_marks else {}
        yield {"asked": dealt.question.text, "answer": answer.text, **marks}


def expire(cutoff: datetime) -> None:
    """Nothing goes before its deadline is old, or a learner who knows the key could begin again."""
    past = Assignment.objects.exclude(due__gte=cutoff).exclude(extensions__due__gte=cutoff)
    for part in parts_of(Attempt.objects.filter(assignment__in=past, moved_at__lt=cutoff)):
        with transaction.atomic():
            assignments = set(part.values_list("assignment", flat=True))
            part.erase()
            count_the_best(Attempt.objects.filter(assignment__in=assignments))
    over = past.filter(created_at__lt=cutoff, attempts=None)
    delete_rounds(Round.objects.filter(assignment__in=over))

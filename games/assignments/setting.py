"""Setting a quiz as an assignment. It takes a copy, which later edits do not reach."""

from datetime import datetime
from decimal import Decimal
from typing import Any

from django.conf import settings
from django.db import transaction
from django.db.models import Count, Sum
from django.utils.translation import gettext_noop
from msgspec.structs import replace

from games.contract import Refusal
from games.groups.models import Group
from games.questions import Kind, Question
from games.questions.kinds.number import Number
from games.quizzes.models import Quiz, QuizQuestion
from games.rooms import codes
from games.rooms.engine import clock
from games.rounds import answers
from games.rounds.models import Round

from .models import Assignment, has_passed

MAX_QUESTIONS = 500


@transaction.atomic
def set_quiz(quiz: Quiz, group: Group | None, nearest: int = 0, **terms: Any) -> Assignment:
    """`nearest` is how many percent off an answer may be, where the nearest would have won."""
    _check_deadline(terms.get("due"), terms.get("feedback"))
    questions = [row.question for row in quiz.questions.all()[: MAX_QUESTIONS + 1]]
    questions = [replace(each, payload=without_rivals(each.payload, nearest)) for each in questions]
    _check_size(quiz.owner_id, questions)
    round = Round.objects.create(
        game="trivia",
        group=group,
        quiz_title=quiz.title,
        finished_at=clock.wall(),
        ranked=False,
        hidden=True,
        players=0,
    )
    answers.ask(round, questions)
    QuizQuestion.objects.bulk_create(
        QuizQuestion.holding(each, set_in=round, position=position)
        for position, each in enumerate(questions, 1)
    )
    code = codes.new_code(codes.ASSIGNMENT_LENGTH)
    return Assignment.objects.create(
        code=code, round=round, owner_id=quiz.owner_id, length=len(questions), **terms
    )


@transaction.atomic
def move_deadline(assignment: Assignment, learner: int | None, due: datetime) -> None:
    """For everyone, or for the member with this id; or, without a group, for the user."""
    _check_deadline(due, assignment.feedback)
    if assignment.feedback == Assignment.Feedback.DUE and has_passed(assignment.due):
        with_keys = [each.pk for each in assignment.attempts.all() if each.has_feedback]
        assignment.attempts.filter(pk__in=with_keys).update(is_last=True)
    if learner is None:
        assignment.due = due
        assignment.save(update_fields=["due"])
    elif assignment.due is None or due <= assignment.due:
        raise Refusal("invalid", gettext_noop("An extension must be later than the deadline."))
    else:
        whose = {"membership_id" if assignment.group else "user_id": learner}
        assignment.extensions.filter(**whose).delete()
        assignment.extensions.create(due=due, **whose)


def _check_deadline(due: datetime | None, feedback: str | None) -> None:
    if has_passed(due):
        raise Refusal("invalid", gettext_noop("That deadline has already passed."))
    if due is None and feedback == Assignment.Feedback.DUE:
        raise Refusal("invalid", gettext_noop("Answers after the deadline need a deadline."))


def without_rivals(payload: Kind[Any], percent: int = 0) -> Kind[Any]:
    """With nobody to be nearer, any guess at all would be the nearest."""
    if not isinstance(payload, Number) or payload.tolerance is not None:
        return payload
    return replace(payload, tolerance=float(payload.distance(0) * Decimal(percent) / 100))


def _check_size(owner_id: int, questions: list[Question]) -> None:
    if not any(each.payload.field for each in questions) or len(questions) > MAX_QUESTIONS:
        sentence = gettext_noop("An assignment needs 1 to %(limit)d questions.")
        raise Refusal("invalid", sentence, limit=MAX_QUESTIONS)
    copies = QuizQuestion.objects.filter(set_in__assignment__owner=owner_id)
    held = copies.aggregate(count=Count("pk"), size=Sum("size", default=0))
    if (
        held["count"] >= settings.MAX_OWNER_QUESTIONS
        or held["size"] >= settings.MAX_OWNER_TEXT_BYTES
    ):
        sentence = gettext_noop("Your assignments hold all the questions they can. Delete some.")
        raise Refusal("invalid", sentence)

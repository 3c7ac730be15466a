"""A learner's one page: the way in, then the questions, then how it went."""

from datetime import timedelta
from typing import Any

import msgspec
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_noop
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from accounts import logins
from games.contract import Refusal
from games.live.errors import refusal_page, refusing
from games.live.forms import sign_in
from games.questions.kinds.open import Open
from games.questions.projections import QuestionView
from games.rooms.engine import clock
from games.rooms.refusals import explain

from . import attempts
from .models import Assignment, Attempt, has_passed

NO_SUCH_ASSIGNMENT = Refusal("no_such_room", gettext_noop("No assignment has that code."))


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def assignment_page(request: HttpRequest, code: str) -> HttpResponse:
    if not (assignment := Assignment.objects.typed(code).first()):
        return refusal_page(request, NO_SUCH_ASSIGNMENT)
    try:
        return (
            _start(request, assignment) if request.method == "POST" else _show(request, assignment)
        )
    except Refusal as refusal:
        return refusing(_cover(request, assignment, problem=explain(refusal)), refusal)


@never_cache
@require_safe
def retry_mistakes(request: HttpRequest, code: str) -> HttpResponse:
    own = Attempt.objects.of(request.user.pk or 0)
    attempt = own.filter(assignment__in=Assignment.objects.typed(code)).last()
    reviewed = attempts.review(attempt) if attempt and attempt.has_feedback else []
    missed = [dealt.view() for dealt, answer in reviewed if answer.right is False]
    if not (attempt and missed):
        return redirect("assignment", code)
    return _questions(request, attempt, missed, "practice")


def _start(request: HttpRequest, assignment: Assignment) -> HttpResponse:
    login = logins.from_request(request)
    if login is None and assignment.group:
        raise Refusal("forbidden", "members_only")
    attempts.start(assignment, login or sign_in(request, request.POST.get("name", "")))
    return redirect("assignment", assignment.code)


def _show(request: HttpRequest, assignment: Assignment) -> HttpResponse:
    login, group = logins.from_request(request), assignment.group
    if login is None or (group and not group.memberships.filter(user=login.user_id).exists()):
        return _cover(request, assignment)
    learner = attempts.learner_of(assignment, login)
    made = list(assignment.attempts.filter(learner.own))
    if made and (question := attempts.progress(made[-1]).question):
        return _questions(request, made[-1], [question], "answers")
    return _cover(
        request,
        assignment,
        learner=learner,
        due=assignment.due_for(learner.own),
        is_closed=attempts.is_closed(assignment, learner),
        attempts_left=assignment.attempts_left(made),
        minutes=assignment.minutes and assignment.minutes * learner.extra_time,
        **(_outcome(made) if made else {}),
    )


def _outcome(made: list[Attempt]) -> dict[str, Any]:
    last = made[-1]
    if not last.has_feedback:
        return {"attempt": last}
    review = attempts.review(last)
    return {
        "attempt": last,
        "has_feedback": True,
        "review": review,
        "asked": last.assignment.round.questions.marked().count(),
        "best": max(each.correct for each in made),
        "awaits_marks": any(
            answer.right is None and isinstance(dealt.question.payload, Open)
            for dealt, answer in review
        ),
        "has_mistakes": any(answer.right is False for _dealt, answer in review),
    }


def _cover(request: HttpRequest, assignment: Assignment, **own: Any) -> HttpResponse:
    context = {
        "assignment": assignment,
        "due": assignment.due,
        "is_closed": has_passed(assignment.due),
        "minutes": assignment.minutes,
        "attempts_left": assignment.attempts_allowed,
        "runs_it": Assignment.objects.run_by(request.user.pk).filter(pk=assignment.pk).exists(),
    }
    return render(request, "assignments/cover.html", context | own)


def _questions(
    request: HttpRequest, attempt: Attempt, questions: list[QuestionView], route: str
) -> HttpResponse:
    work = {
        "address": f"/api/v1/attempts/{attempt.pk}/{route}",
        "questions": msgspec.to_builtins(questions),
        "shows_each": route == "practice" or attempt.assignment.feedback == "each",
        "ms_left": _ms_left(attempt) if route == "answers" else None,
    }
    context = {"assignment": attempt.assignment, "work": work, "is_practice": route == "practice"}
    return render(request, "assignments/questions.html", context)


def _ms_left(attempt: Attempt) -> int | None:
    """On its clock, if it has one, or until the deadline if that comes first."""
    if attempt.ends_ms is None:
        return None
    left = attempt.ends_ms - clock.SiteClock.read().now()
    due = attempt.assignment.due_for(attempt.learner)
    return min(left, (due - clock.wall()) // timedelta(milliseconds=1)) if due else left

"""A learner starts, answers and tries again. Each answer is committed before its reply."""

import secrets
from collections.abc import Mapping
from datetime import timedelta
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import F, Q
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext_noop
from msgspec import UNSET, Struct, UnsetType

from accounts.logins import Login
from games.contract import Points, Refusal
from games.questions import Given
from games.questions.projections import QuestionView
from games.rooms.engine import clock
from games.rounds.models import Answer, Participant, as_given

from . import marking
from .dealing import Dealt
from .models import Assignment, Attempt

CLOSED = gettext_noop("This assignment has closed.")


class Learner(NamedTuple):
    name: str
    extra_time: float
    membership_id: int | None
    user_id: int | None

    @property
    def own(self) -> Q:
        return Q(membership=self.membership_id, user=self.user_id)


class Result(Struct):
    right: bool | None
    points: Points


class Progress(Struct, kw_only=True):
    attempt: int
    question: QuestionView | None
    finished: bool
    # In the reply to an answer. Both are null while feedback is withheld.
    result: Result | UnsetType | None = UNSET
    solved: QuestionView | UnsetType | None = UNSET
    # Whether a typed answer is wrong only until the teacher has looked at it.
    close: bool | UnsetType = UNSET


def learner_of(assignment: Assignment, login: Login) -> Learner:
    if assignment.group is None:
        return Learner(login.name, 1, membership_id=None, user_id=login.user_id)
    if listed := assignment.group.memberships.filter(user=login.user_id).first():
        return Learner(listed.name, listed.extra_time, membership_id=listed.pk, user_id=None)
    raise Refusal("forbidden", "members_only")


def is_closed(assignment: Assignment, learner: Learner) -> bool:
    is_archived = assignment.group is not None and assignment.group.archived
    return is_archived or assignment.is_past_for(learner.own)


@transaction.atomic
def start(assignment: Assignment, login: Login) -> Attempt:
    """The attempt that is under way, or else a new one, or else the last."""
    # Locked, so that two devices at once share one attempt.
    get_object_or_404(Assignment.objects.select_for_update(no_key=True), pk=assignment.pk)
    learner = learner_of(assignment, login)
    made = list(assignment.attempts.filter(learner.own))
    has_no_more = not assignment.attempts_left(made) or is_closed(assignment, learner)
    if made and (has_no_more or not made[-1].is_over):
        return made[-1]
    if has_no_more:
        raise Refusal("forbidden", CLOSED)
    return _begin(assignment, learner, is_first=not made)


def progress(attempt: Attempt) -> Progress:
    coming = None if attempt.is_over else _dealt(attempt, attempt.done + 1).view()
    return Progress(attempt=attempt.pk, question=coming, finished=coming is None)


@transaction.atomic
def answer(attempt_id: int, login: Login, number: int, fields: Mapping[str, Any]) -> Progress:
    """The same answer again gets the same reply, so that a lost one can simply be resent."""
    attempts = Attempt.objects.of(login.user_id).select_related("assignment__round__group")
    attempt = get_object_or_404(attempts.select_for_update(of=["self"]), pk=attempt_id)
    if not 1 <= number <= min(attempt.done + 1, attempt.assignment.length):
        raise Refusal("invalid", gettext_noop("Answer the questions in their order."))
    dealt, *later = Dealt.among(attempt, range(number, number + 2))
    given = dealt.read(fields)
    kept = _keep(attempt, dealt, given) if number > attempt.done else _kept(attempt, dealt, given)
    feedback = attempt.assignment.feedback
    is_due = feedback == "each" or (feedback == "end" and not later)
    return Progress(
        attempt=attempt.pk,
        question=later[0].view() if later else None,
        finished=not later,
        result=Result(kept.right, kept.points) if kept and is_due else None,
        solved=dealt.view(with_key=True) if kept and is_due else None,
        close=bool(kept and is_due and not kept.right and kept.question.payload.is_close(given)),
    )


def review(attempt: Attempt) -> list[tuple[Dealt, Answer]]:
    """Only what was answered: a longer deadline may yet bring the learner back for the rest."""
    answers = attempt.participant.answers.select_related("question")
    given = {each.question_id: each for each in answers}
    dealt = Dealt.among(attempt, range(1, attempt.done + 1))
    return [(each, given[each.asked.pk]) for each in dealt if each.asked and each.asked.pk in given]


def practise(attempt: Attempt, number: int, fields: Mapping[str, Any]) -> Progress:
    """Another go at a question, of which nothing is kept."""
    dealt = _dealt(attempt, number) if 1 <= number <= attempt.done else None
    if not (dealt and dealt.asked and attempt.has_feedback):
        raise Refusal("forbidden", gettext_noop("That question’s answer is not shown yet."))
    result = Result(*marking.mark(dealt.question, dealt.asked, dealt.read(fields)))
    solved = dealt.view(with_key=True)
    return Progress(attempt=attempt.pk, question=None, finished=True, result=result, solved=solved)


def _begin(assignment: Assignment, learner: Learner, *, is_first: bool) -> Attempt:
    allowed = assignment.minutes and round(assignment.minutes * 60_000 * learner.extra_time)
    return assignment.attempts.create(
        participant=assignment.round.participants.create(
            name=learner.name, score=0, won=False, counts=is_first
        ),
        membership_id=learner.membership_id,
        user_id=learner.user_id,
        seed=secrets.token_hex(16),
        started_at=clock.wall(),
        moved_at=clock.wall(),
        ends_ms=clock.SiteClock.read().now() + allowed if allowed else None,
    )


def _dealt(attempt: Attempt, number: int) -> Dealt:
    return next(Dealt.among(attempt, range(number, number + 1)))


def _keep(attempt: Attempt, dealt: Dealt, given: Given | None) -> Answer | None:
    if attempt.is_over:
        raise Refusal("too_late")
    now, kept = clock.wall(), None
    if dealt.asked:
        right, points = marking.mark(dealt.question, dealt.asked, given)
        elapsed = max(0, (now - attempt.moved_at) // timedelta(milliseconds=1))
        kept = dealt.asked.answers.create(
            participant_id=attempt.participant_id,
            given=given,
            right=right,
            points=points,
            elapsed=elapsed,
        )
        score = marking.rounded(F("score") + points)
        Participant.objects.filter(pk=attempt.participant_id).update(score=score)
        attempt.correct += bool(right)
    attempt.done, attempt.moved_at = dealt.number, now
    attempt.finished_at = now if attempt.done == attempt.assignment.length else None
    attempt.save(update_fields=["done", "correct", "moved_at", "finished_at"])
    if attempt.assignment.attempts_allowed > 1:
        marking.count_the_best(attempt.assignment.attempts.filter(attempt.learner))
    return kept


def _kept(attempt: Attempt, dealt: Dealt, given: Given | None) -> Answer | None:
    kept = dealt.asked.answers.get(participant=attempt.participant_id) if dealt.asked else None
    if kept and as_given(kept.given) != given:
        raise Refusal("already_answered", gettext_noop("You have already answered that question."))
    return kept

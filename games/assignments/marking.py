"""Marks: as an answer comes, and again when the teacher rules on one or corrects a key."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.db import transaction
from django.db.models import Count, F, OuterRef, Q, QuerySet, Sum
from django.db.models.expressions import Combinable
from django.db.models.functions import Round
from django.shortcuts import get_object_or_404
from msgspec import to_builtins

from games.contract import Points, whole_if_possible
from games.questions import KINDS, Kind, Question
from games.quizzes.marking import ToMark, html_of, in_groups
from games.rounds.models import Answer, AskedQuestion, AskedQuestionQuerySet, Participant, as_given

from .models import Assignment, Attempt

BY_HAND = Q(kind__in=[name for name, kind in KINDS.items() if kind.open_to_appeal])


def mark(question: Question, asked: AskedQuestion, given: Any) -> tuple[bool | None, Points]:
    """A right answer is worth one point, unless its question says otherwise."""
    share = None if asked.void else asked.payload.judge(())(given)
    if share is None:
        return None, 0
    return share == 1, whole_if_possible(round(share * question.weight * (question.points or 1), 2))


def rounded(score: Combinable) -> Round:
    """Or the same thirds, added in another order, would not tie."""
    return Round(score, 2)


def unmarked(asked: AskedQuestionQuerySet) -> QuerySet[Answer]:
    """Open answers that wait for a mark, to questions that count since others' have one."""
    return Answer.objects.filter(question__in=asked.filter(BY_HAND).marked(), right=None)


def to_mark(assignment: Assignment) -> list[ToMark]:
    asked = assignment.round.questions.filter(BY_HAND).order_by("number")
    given = defaultdict(list)
    answers = Answer.objects.filter(question__in=asked).order_by("pk")
    for id, name, text in answers.values_list("question", "participant__name", "given"):
        given[id].append((name, str(text)))
    copies = assignment.round.set_questions.filter(position__in=asked.values("number"))
    return [
        ToMark(
            number=each.number,
            kind=each.kind,
            html=html_of(each.text, copy.question),
            key=html_of(each.right_answer or copy.explanation, copy.question),
            markable=True,
            answers=in_groups(each.payload, given[each.pk]),
        )
        for each, copy in zip(asked, copies, strict=True)
    ]


def rule(assignment: Assignment, number: int, text: str, share: float) -> None:
    """For everyone who gave this answer, or gives it later."""
    with _changing(assignment, number, BY_HAND) as asked:
        asked.payload = asked.payload.ruled(text, share, may_show=False)


def correct(assignment: Assignment, number: int, payload: Kind[Any], *, void: bool) -> None:
    with _changing(assignment, number, Q()) as asked:
        asked.payload, asked.void = payload, void


def count_the_best(attempts: QuerySet[Attempt]) -> None:
    """Of each learner's, the one with most right; among equals, the one that came furthest."""
    ranked = attempts.order_by("correct", "participant__score", "done", "-pk")
    fields = ("assignment", "membership", "user", "participant", "participant__counts")
    rows = list(ranked.values_list(*fields))
    best = set({row[:3]: row[3] for row in rows}.values())
    if changed := [id for *_whose, id, counts in rows if counts != (id in best)]:
        Participant.objects.filter(pk__in=changed).update(counts=~F("counts"))


@contextmanager
def _changing(assignment: Assignment, number: int, among: Q) -> Iterator[AskedQuestion]:
    with transaction.atomic():
        # With these locks, no answer can be marked by the old key and stored after the new.
        get_object_or_404(Assignment.objects.select_for_update(no_key=True), pk=assignment.pk)
        list(assignment.attempts.select_for_update().values_list("pk"))
        asked = get_object_or_404(assignment.round.questions.filter(among), number=number)
        yield asked
        asked.stored_payload = to_builtins(asked.payload)
        asked.save(update_fields=["stored_payload", "void"])
        _mark_again(assignment, asked)


def _mark_again(assignment: Assignment, asked: AskedQuestion) -> None:
    question = assignment.round.set_questions.get(position=asked.number).question
    changed = defaultdict(list)
    for who, given, *before in asked.answers.values_list("participant", "given", "right", "points"):
        if (after := mark(question, asked, as_given(given))) != tuple(before):
            changed[after].append(who)
    for (right, points), people in changed.items():
        asked.answers.filter(participant__in=people).update(right=right, points=points)
        Participant.objects.filter(pk__in=people).update(score=rounded(_total("pk", Sum("points"))))
        correct = Count("pk", filter=Q(right=True))
        Attempt.objects.filter(participant__in=people).update(
            correct=_total("participant", correct)
        )
    count_the_best(assignment.attempts.all())


def _total(participant: str, aggregate: Any) -> Any:
    own = Answer.objects.filter(participant=OuterRef(participant)).values("participant")
    return own.annotate(total=aggregate).values("total")

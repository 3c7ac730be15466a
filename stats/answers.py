"""Questions and answers, which only trivia has."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from django.db.models import Count, Exists, F, OuterRef, Q, QuerySet, Subquery, Sum
from django.db.models.functions import Coalesce

from accounts.models import User
from games.quizzes.categories import CATEGORIES
from games.trivia.models import AskedQuestion, GivenAnswer, Score

from .models import Result


@dataclass(frozen=True)
class Accuracy:
    category: int
    name: str
    answered: int
    right: int

    @property
    def share(self) -> float:
        return self.right / self.answered


@dataclass(frozen=True)
class Marked:
    question: AskedQuestion
    answer: GivenAnswer | None


def accuracy(results: QuerySet[Result]) -> list[Accuracy]:
    """By category, the best first."""
    marked = behind(results).filter(right__isnull=False, question__category__in=CATEGORIES)
    counts = marked.values_list("question__category").annotate(
        answered=Count("pk"), hits=Count("pk", filter=Q(right=True))
    )
    rows = [Accuracy(id, str(CATEGORIES[id]), answered, hits) for id, answered, hits in counts]
    return sorted(rows, key=lambda row: (-row.share, -row.answered, row.name))


def sheet(result: Result) -> list[Marked]:
    """Each question of the result's round, with its player's answer. For that player alone."""
    asked = AskedQuestion.objects.filter(room=result.round.room_id, turn=result.round.turn)
    questions = list(asked.order_by("number"))
    given = GivenAnswer.objects.filter(member=result.member_id, question__in=questions)
    by_question = {answer.question_id: answer for answer in given}
    return [Marked(question, by_question.get(question.pk)) for question in questions]


def export(user: User) -> Iterable[Any]:
    rows = behind(user.results.all()).order_by("question")
    return rows.values(
        "right",
        "points",
        room=F("question__room"),
        turn=F("question__turn"),
        asked=F("question__text"),
        right_answer=F("question__right_answer"),
        void=F("question__void"),
        answer=F("text"),
        elapsed_ms=F("elapsed"),
    )


def export_scores(user: User) -> Iterable[Any]:
    own = user.results.filter(
        member=OuterRef("member"), round__room=OuterRef("room"), round__turn=OuterRef("turn")
    )
    scores = Score.objects.filter(Exists(own), member__in=user.results.values("member"))
    rows = scores.order_by("room", "turn")
    return rows.values("room", "turn", "points", "adjustment", team_name=F("team__name"))


def misscored() -> QuerySet[Result]:
    """The trivia results whose score is not their answers' points plus the host's adjustment."""
    given = GivenAnswer.objects.filter(
        member=OuterRef("member"),
        question__room=OuterRef("round__room"),
        question__turn=OuterRef("round__turn"),
    )
    points = given.values("member").annotate(sum=Sum("points")).values("sum")
    kept = Score.objects.filter(
        member=OuterRef("member"), room=OuterRef("round__room"), turn=OuterRef("round__turn")
    )
    results = Result.objects.filter(round__game="trivia").alias(
        earned=Coalesce(Subquery(points), 0) + Subquery(kept.values("adjustment")),
        reported=Subquery(kept.values("points")),
    )
    return results.filter(Q(reported=None) | ~Q(earned=F("score"), reported=F("score")))


def behind(results: QuerySet[Result]) -> QuerySet[GivenAnswer]:
    """The answers that made these results. Someone else may have had a seat in other rounds."""
    own = results.filter(
        member=OuterRef("member"),
        round__room=OuterRef("question__room"),
        round__turn=OuterRef("question__turn"),
    )
    return GivenAnswer.objects.filter(Exists(own), member__in=results.values("member"))

"""A player's own figures, ranked or not, and a round's standings. Both come from the results."""

from dataclasses import dataclass

from django.db.models import Count, F, Q, QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404

from accounts.logins import Login
from accounts.models import User
from games.quizzes.categories import CATEGORIES
from games.rounds.answers import clear_backlog
from games.rounds.models import Answer, AskedQuestion, Participant, Round, TeamResult

from . import permissions
from .models import TALLY
from .paging import keys_on
from .totals import Tally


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
    answer: Answer | None


def find_player(user_id: int, viewer_id: int | None) -> User:
    """Only those who have played in public have a page for others, who learn of nobody else."""
    user = get_object_or_404(User, pk=user_id, is_active=True, deleted_at=None)
    if user.merged_into_id:
        return find_player(user.merged_into_id, viewer_id)
    if user.pk != viewer_id and not permissions.results_of(user.pk, viewer_id).exists():
        raise Http404
    return user


def tallies(results: QuerySet[Participant]) -> dict[tuple[str, str], Tally]:
    """By game and variant, the most played first."""
    rows = results.values_list("round__game", "round__variant").annotate(**TALLY)
    rows = rows.order_by(F("played").desc(), "round__game", "round__variant")
    return {(game, variant): Tally(*figures) for game, variant, *figures in rows}


def history(results: QuerySet[Participant]) -> QuerySet[Participant]:
    return results.select_related("round").order_by("-round_id")


class Standings:
    """A round's results in order, to be sliced."""

    def __init__(self, round: Round) -> None:
        self.round = round

    def __len__(self) -> int:
        return self.round.players

    def __getitem__(self, page: slice) -> list[Participant]:
        ordered = self.round.participants.placed().order_by("rank", "pk")
        ids = keys_on(page, ordered.values_list("pk", flat=True), len(self))
        results = Participant.objects.select_related("member", "user", "team").in_bulk(ids)
        return [results[id] for id in ids]


def seen_by(
    login: Login | None, round: Round
) -> tuple[Participant | None, Standings | list[Participant], list[TeamResult]]:
    """The viewer's own result, and the lines of players and of teams that they may read."""
    own = round.participants.filter(user=login.user_id).first() if login else None
    if permissions.sees_whole(round, login):
        return own, Standings(round), team_standings(round)
    return own, [own] if own else [], []


def accuracy(results: QuerySet[Participant]) -> list[Accuracy]:
    """By category, the best first."""
    clear_backlog()
    marked = Answer.objects.filter(
        participant__in=results, right__isnull=False, question__category__in=CATEGORIES
    )
    counts = marked.values_list("question__category").annotate(
        answered=Count("pk"), hits=Count("pk", filter=Q(right=True))
    )
    rows = [Accuracy(id, str(CATEGORIES[id]), answered, hits) for id, answered, hits in counts]
    return sorted(rows, key=lambda row: (-row.share, -row.answered, row.name))


def sheet(result: Participant) -> list[Marked]:
    """Each question of the result's round, with its player's answer. For that player alone."""
    clear_backlog()
    given = {answer.question_id: answer for answer in result.answers.select_related("question")}
    return [Marked(each, given.get(each.pk)) for each in result.round.questions.order_by("number")]


def team_standings(round: Round) -> list[TeamResult]:
    placed = round.teams.filter(rank__isnull=False)
    return list(placed.select_related("team").order_by("rank", "team"))

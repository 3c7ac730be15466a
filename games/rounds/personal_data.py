"""A user's results, when they download their data, delete their account or log in as a guest."""

from collections.abc import Iterator
from typing import Any

from django.db.models import F, Q, QuerySet

from accounts.models import User
from accounts.personal_data import DELETED_NAME, in_batches

from . import answers
from .models import Answer, Participant, Round
from .signals import results_erased


def has_results(user: User, **kwargs: Any) -> bool:
    return user.results.exists()


def export(user: User, **kwargs: Any) -> dict[str, Any]:
    answers.clear_backlog()
    results = user.results.order_by("round")
    of_the_round = ("game", "variant", "room", "turn", "finished_at", "ranked", "players")
    about = {name: F(f"round__{name}") for name in of_the_round}
    with_questions = results.filter(round__in=Round.objects.with_questions())
    return {
        "results": results.values("name", "score", "rank", "won", **about),
        "answers": _answers_of(user),
        "trivia_scores": with_questions.values(
            "adjustment",
            room=about["room"],
            turn=about["turn"],
            points=F("score"),
            team_name=F("team__name"),
        ),
        "quizzes_hosted": _hosted(user).order_by("pk").values("room", "turn", "quiz_title"),
    }


def forget(user: User, **kwargs: Any) -> None:
    """The lines stay in the standings, so that other people's places still make sense."""
    played = Participant.objects.filter(Q(user=user) | Q(member__user=user))
    answers.unpack_answers_of(Round.objects.filter(pk__in=played.values("round")))
    erase(user.results.all())
    # A guest's result counts for nobody if their account sat in the same game.
    erase(Participant.objects.placed().filter(user=None, member__user=user))
    user.results.update(user=None)
    _hosted(user).update(quiz_title="")


def erase(results: QuerySet[Participant]) -> None:
    """Take someone's name and own words out of these rounds.

    By results, not by seats, because someone else may have had a seat in other rounds.
    """
    results_erased.send(Participant, results=results)
    answers.erase(results)
    results.update(name=DELETED_NAME)


def hand_over(guest_id: int, account_id: int) -> None:
    """Both users must be locked. Where both sat in one game, the account's result stands."""
    guests = Participant.objects.filter(user=guest_id)
    shared = Participant.objects.filter(user=account_id).values("round")
    guests.filter(round__in=shared).update(user=None)
    guests.update(user=account_id)


def _answers_of(user: User) -> Iterator[dict[str, Any]]:
    given = Answer.objects.filter(participant__user=user).select_related("question__round")
    for answer in in_batches(given.order_by("question")):
        yield {
            "right": answer.right,
            "points": answer.points,
            "room": answer.question.round.room_id,
            "turn": answer.question.round.turn,
            "asked": answer.question.text,
            "right_answer": answer.question.right_answer,
            "void": answer.question.void,
            "answer": answer.text,
            "elapsed_ms": answer.elapsed,
        }


def _hosted(user: User) -> QuerySet[Round]:
    """A quiz's title is its host's own words."""
    return Round.objects.filter(room__host=user).exclude(quiz_title="")

"""What becomes of results when their user is renamed, banned, merged or deleted."""

from collections.abc import Collection
from typing import Any

from django.db import transaction

from accounts.models import User
from accounts.personal_data import in_batches
from games.rooms.actions.account_changes import anonymise
from games.rooms.models import Member

from . import answers, totals
from .erasure import erase
from .models import Result

TOTALS_DEPEND_ON = {"username", "nickname", "is_guest", "is_active", "merged_into"}


def follow_change(
    instance: User, created: bool, update_fields: Collection[str] | None, **kwargs: Any
) -> None:
    if created or (update_fields and TOTALS_DEPEND_ON.isdisjoint(update_fields)):
        return
    account_id = instance.merged_into_id
    with transaction.atomic():
        users = totals.lock(filter(None, (instance.pk, account_id)))
        if account_id:
            _hand_over(instance.pk, account_id)
        totals.rebuild(users.values())


def disown_results(user: User, **kwargs: Any) -> None:
    """The lines stay in the standings, so that other people's places still make sense."""
    # A user who was handed another seat has no other tie to the one that they had before.
    anonymise(Member.objects.filter(user=None, results__user=user))
    erase(user.results.all())
    # A guest's result counts for nobody if their account sat in the same game.
    erase(Result.objects.filter(user=None, member__user=user))
    user.results.update(user=None)
    user.totals.all().delete()


def has_results(user: User, **kwargs: Any) -> bool:
    return user.results.exists()


def export_results(user: User, **kwargs: Any) -> dict[str, Any]:
    results = user.results.select_related("round").order_by("round")
    return {
        "results": (
            {
                "game": result.round.game,
                "variant": result.round.variant,
                "room": result.round.room_id,
                "turn": result.round.turn,
                "finished_at": result.round.finished_at,
                "ranked": result.round.ranked,
                "players": result.round.players,
                "name": result.name,
                "score": result.score,
                "rank": result.rank,
                "won": result.won,
            }
            for result in in_batches(results)
        ),
        "answers": answers.export(user),
        "trivia_scores": answers.export_scores(user),
    }


def _hand_over(guest_id: int, account_id: int) -> None:
    guests = Result.objects.filter(user=guest_id)
    # Where both sat in one game, the account's result stands.
    guests.filter(round__in=Result.objects.filter(user=account_id).values("round")).update(
        user=None
    )
    guests.update(user=account_id)

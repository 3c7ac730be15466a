"""A quiz's title is its host's own words, so finished rounds keep it no longer than the account."""

from typing import Any

from django.db.models import QuerySet

from accounts.models import User

from .models import FinishedRound


def export(user: User, **kwargs: Any) -> dict[str, Any]:
    hosted = _titled().filter(room__host=user).order_by("pk")
    return {"quizzes_hosted": hosted.values("room", "turn", "quiz_title")}


def forget(user: User, **kwargs: Any) -> None:
    _titled().filter(room__host=user).update(quiz_title="")


def forget_if_host_is_deleted(room_id: int) -> None:
    """Rounds can still finish after the deletion, until the room hears of it and closes."""
    _titled().filter(room=room_id, room__host__deleted_at__isnull=False).update(quiz_title="")


def _titled() -> QuerySet[FinishedRound]:
    return FinishedRound.objects.exclude(quiz_title="")

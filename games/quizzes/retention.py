"""Clearing away what own quizzes leave behind, and following their owners' accounts."""

from datetime import timedelta
from typing import Any

from django.db.models import Exists, OuterRef, QuerySet
from django.urls import reverse
from django.utils import timezone
from msgspec.structs import asdict

from accounts.models import User
from accounts.personal_data import in_batches
from games.questions import Item
from games.rooms.models import Room

from . import dealing
from .models import Picture, Quiz, QuizQuestion, Upload

UNFINISHED_IMPORTS_LAST = timedelta(days=1)
# Longer, because an unsaved draft or an import's preview holds a picture that no question does.
UNUSED_PICTURES_LAST = timedelta(days=7)


def sweep() -> None:
    now = timezone.now()
    Upload.objects.filter(created_at__lt=now - UNFINISHED_IMPORTS_LAST).delete()
    Quiz.objects.filter(filled=False, changed_at__lt=now - UNFINISHED_IMPORTS_LAST).delete()
    dealing.discard_leftovers()
    used = Exists(QuizQuestion.objects.filter(picture=OuterRef("pk")))
    Picture.objects.filter(used).exclude(unused_since=None).update(unused_since=None)
    Picture.objects.filter(~used, unused_since=None).update(unused_since=now)
    expired = Picture.objects.filter(~used, unused_since__lt=now - UNUSED_PICTURES_LAST)
    # Between two sweeps a picture may be used, dealt to a room and dropped again, unnoticed.
    older_rooms = _rooms_of(OuterRef("owner")).filter(
        created_at__lt=OuterRef("unused_since") + UNUSED_PICTURES_LAST
    )
    expired.exclude(Exists(older_rooms)).only("pk").delete()


def describe_quizzes(user: User, **kwargs: Any) -> dict[str, Any]:
    """Receives `data_requested`."""
    quizzes = (
        {
            "title": quiz.title,
            "shuffle": quiz.shuffle,
            "questions": (
                asdict(Item.of(row.question)) for row in in_batches(quiz.questions.all())
            ),
        }
        for quiz in Quiz.objects.of(user.pk)
    )
    ids = user.pictures.values_list("pk", flat=True)
    pictures = {pk: reverse("quizzes:picture", args=[pk]) for pk in ids}
    return {"quizzes": quizzes, "pictures": pictures}


def forget_quizzes(user: User, **kwargs: Any) -> None:
    """Receives `account_deleted`. Pictures that a game may yet show are left to `sweep`."""
    user.uploads.all().delete()
    user.quizzes.all().delete()
    if not _rooms_of(user.pk).exists():
        user.pictures.filter(questions=None).only("pk").delete()


def _rooms_of(user_id: Any) -> QuerySet[Room]:
    """Those that may be playing a quiz of theirs. A host is a member, even after handing over."""
    return Room.objects.open().filter(always_open="", members__user=user_id)

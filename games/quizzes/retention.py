"""Clearing away what own quizzes leave behind, and following their owners' accounts."""

from contextlib import suppress
from datetime import datetime, timedelta
from typing import Any

from django.core.files.storage import default_storage
from django.db.models import Exists, Max, OuterRef, Q, QuerySet
from django.urls import reverse
from django.utils import timezone
from msgspec import to_builtins

from accounts.models import User
from accounts.personal_data import in_batches
from games.questions import Item
from games.rooms.models import Room

from . import dealing
from .models import ClipFile, Picture, Quiz, QuizQuestion, Upload

UNFINISHED_IMPORTS_LAST = timedelta(days=1)
# Longer, because an unsaved draft or an import's preview holds a picture that no question does.
UNUSED_PICTURES_LAST = timedelta(days=7)


def sweep() -> None:
    now = timezone.now()
    Upload.objects.filter(created_at__lt=now - UNFINISHED_IMPORTS_LAST).delete()
    Quiz.objects.filter(filled=False, changed_at__lt=now - UNFINISHED_IMPORTS_LAST).delete()
    dealing.discard_leftovers()
    # The sample is the only quiz that a guest can have.
    Quiz.objects.filter(owner__is_guest=True).exclude(Exists(_rooms_of(OuterRef("owner")))).filter(
        changed_at__lt=now - UNFINISHED_IMPORTS_LAST
    ).delete()
    attached = Q(pk__in=QuizQuestion.objects.attachments())
    asked = Exists(QuizQuestion.objects.filter(picture=OuterRef("pk")))
    _expire(Picture, Q(asked) | attached | Q(pk__in=_decor()))
    _expire(ClipFile, attached)
    _delete_stray_files(older_than=now - UNFINISHED_IMPORTS_LAST)


def _decor() -> set[str]:
    """The logo and the background of each host's last room, which their next one will have."""
    hosted = Room.objects.filter(host__deleted_at=None).values("host")
    latest = Q(pk__in=hosted.annotate(last=Max("pk")).values("last"))
    rooms = Room.objects.filter(latest | Q(closed_at=None)).exclude(logo="", background="")
    return {id for ids in rooms.values_list("logo", "background") for id in ids}


def _expire(model: type[Picture | ClipFile], used: Q) -> None:
    now, stored = timezone.now(), model._default_manager
    stored.filter(used).exclude(unused_since=None).update(unused_since=None)
    stored.filter(~used, unused_since=None).update(unused_since=now)
    expired = stored.filter(~used, unused_since__lt=now - UNUSED_PICTURES_LAST)
    # Between two sweeps a picture may be used, dealt to a room and dropped again, unnoticed.
    older_rooms = _rooms_of(OuterRef("owner")).filter(
        created_at__lt=OuterRef("unused_since") + UNUSED_PICTURES_LAST
    )
    expired.exclude(Exists(older_rooms)).only("pk", *["file"] * (model is ClipFile)).delete()


def _delete_stray_files(older_than: datetime) -> None:
    """A process that dies between writing a clip and its row leaves one."""
    known = set(ClipFile.objects.values_list("file", flat=True))
    with suppress(FileNotFoundError):
        for name in {f"clips/{each}" for each in default_storage.listdir("clips")[1]} - known:
            if default_storage.get_modified_time(name) < older_than:
                default_storage.delete(name)


def describe_quizzes(user: User, **kwargs: Any) -> dict[str, Any]:
    """Receives `data_requested`."""
    quizzes = (
        {
            "title": quiz.title,
            "shuffle": quiz.shuffle,
            "questions": (
                to_builtins(Item.of(row.question)) for row in in_batches(quiz.questions.all())
            ),
        }
        for quiz in Quiz.objects.of(user.pk)
    )
    ids = user.pictures.values_list("pk", flat=True)
    pictures = {pk: reverse("quizzes:picture", args=[pk]) for pk in ids}
    clips = {each.pk: reverse("quizzes:clip", args=[each.pk]) for each in user.clips.all()}
    return {"quizzes": quizzes, "pictures": pictures, "clips": clips}


def forget_quizzes(user: User, **kwargs: Any) -> None:
    """Receives `account_deleted`. Media that a game may yet show is left to `sweep`."""
    user.uploads.all().delete()
    user.quizzes.all().delete()
    if not _rooms_of(user.pk).exists():
        # A group's homework stays with its other leaders.
        kept = QuizQuestion.objects.filter(set_in__group__isnull=False).attachments()
        user.pictures.filter(questions=None).exclude(pk__in=kept).only("pk").delete()
        user.clips.exclude(pk__in=kept).delete()


def _rooms_of(user_id: Any) -> QuerySet[Room]:
    """Those that may be playing a quiz of theirs. A host is a member, even after handing over."""
    return Room.objects.open().filter(always_open="", members__user=user_id)

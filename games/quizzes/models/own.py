"""People's own quizzes. `own` and `editor.changes` write them."""

from functools import cached_property
from typing import Any, Self

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from msgspec import convert, to_builtins

from games.questions import Clip, Item, Question
from games.questions.items import SHARED
from games.questions.rounds import Listing, Plan, plan_of

from ..text import MAX_TITLE_LENGTH, digest


class QuizQuerySet(models.QuerySet["Quiz"]):
    def of(self, owner_id: int) -> Self:
        """The one access check: a quiz exists for its owner alone."""
        return self.filter(owner_id=owner_id, filled=True).order_by("-changed_at", "-pk")


class Quiz(models.Model):
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="quizzes")
    title = models.CharField(_("title"), max_length=MAX_TITLE_LENGTH)
    shuffle = models.BooleanField(_("shuffle the choices"), default=False)
    filled = models.BooleanField(default=True, help_text=_("Unset while it is being imported."))
    # Whoever has it can copy the quiz.
    share_key = models.CharField(max_length=32, null=True, unique=True, editable=False)  # noqa: DJ001
    changed_at = models.DateTimeField(default=timezone.now)

    objects = QuizQuerySet.as_manager()

    class Meta:
        verbose_name = _("quiz")
        verbose_name_plural = _("quizzes")

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("quizzes:quiz", args=[self.pk])

    @property
    def version(self) -> str:
        """Of its own fields, not of its questions."""
        return digest(repr((self.title, self.shuffle)))

    def items(self) -> list[Item]:
        return [Item.of(row.question) for row in self.questions.all()]

    def pictures(self) -> "models.QuerySet[Picture]":
        used = Q(pk__in=self.questions.values("picture")) | Q(pk__in=self.questions.attachments())
        return Picture.objects.filter(used)

    def clips(self) -> "models.QuerySet[ClipFile]":
        return ClipFile.objects.filter(pk__in=self.questions.attachments())


class Picture(models.Model):
    """Never changed once stored, so a running game needs only its id."""

    id = models.CharField(max_length=32, primary_key=True)
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="pictures")
    unused_since = models.DateTimeField(null=True)
    # Last, so that SQLite reads the other columns without passing through it.
    content = models.BinaryField()

    def __str__(self) -> str:
        return self.id


class ClipFile(models.Model):
    """A sound or a video. Like a picture, it is never changed."""

    id = models.CharField(max_length=32, primary_key=True)
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="clips")
    unused_since = models.DateTimeField(null=True)
    file = models.FileField(upload_to="clips")
    content_type = models.CharField(max_length=20)
    size = models.PositiveBigIntegerField()

    def __str__(self) -> str:
        return self.id


class QuestionQuerySet(models.QuerySet["QuizQuestion"]):
    def plan(self) -> Plan:
        if not self.exclude(round="").exists():
            return Plan()
        return plan_of(map(Listing._make, self.values_list("round", "payload__kind", "reveal")))

    def attachments(self) -> set[str]:
        listed = self.exclude(attachments="").order_by().values_list("attachments", flat=True)
        return {id for ids in listed for id in ids.split()}


class QuizQuestion(models.Model):
    """A question at its place in a quiz."""

    # Null once it is out of its quiz, and kept only for a round in play. See `dealing`.
    quiz = models.ForeignKey(
        Quiz, models.SET_NULL, null=True, related_name="questions", db_index=False
    )
    # For a copy that was set as an assignment.
    set_in = models.ForeignKey(
        "rounds.Round", models.CASCADE, null=True, related_name="set_questions"
    )
    # From 1, without gaps. Not unique, as a shift passes through states in which two are equal.
    position = models.PositiveIntegerField()
    text = models.TextField()
    payload = models.JSONField()
    seconds = models.PositiveSmallIntegerField(null=True)
    weight = models.PositiveSmallIntegerField(default=1)
    explanation = models.TextField(blank=True)
    picture = models.ForeignKey(Picture, models.RESTRICT, null=True, related_name="questions")
    alt = models.TextField(blank=True)
    round = models.TextField(blank=True)
    points = models.PositiveSmallIntegerField(null=True)
    reveal = models.CharField(max_length=5, null=True)  # noqa: DJ001
    notes = models.TextField(blank=True)
    clip = models.JSONField(null=True)
    rich = models.BooleanField(default=False)
    # The ids of its clip and of its choices' pictures, so that none need be sought in the JSON.
    attachments = models.TextField(blank=True)
    # The question's, so that the quota need not read the text.
    size = models.PositiveIntegerField(default=0)

    objects = QuestionQuerySet.as_manager()

    class Meta:
        ordering = ["position"]
        indexes = [models.Index(fields=["quiz", "position"], name="questions_in_order")]

    def __str__(self) -> str:
        return f"Question {self.position} of quiz {self.quiz_id}"

    @classmethod
    def holding(cls, question: Question, **place: Any) -> Self:
        fields = {name: getattr(question, name) for name in SHARED}
        fields |= {"picture_id": fields.pop("picture"), "clip": to_builtins(question.clip)}
        ids = [*question.payload.pictures, question.clip.id if question.clip else ""]
        fields["attachments"] = " ".join(filter(None, ids))
        return cls(payload=to_builtins(question.payload), size=question.size, **fields, **place)

    @property
    def version(self) -> str:
        return digest(repr(self.question))

    @cached_property
    def question(self) -> Question:
        fields = {name: self.serializable_value(name) for name in SHARED}
        fields["clip"] = convert(self.clip, Clip | None)
        return Question(payload=self.payload, **fields)


class DealtQuestion(models.Model):
    """A question's place in the round that a room is playing."""

    room = models.ForeignKey("rooms.Room", models.CASCADE, related_name="+", db_index=False)
    number = models.PositiveIntegerField()
    question = models.ForeignKey(QuizQuestion, models.DO_NOTHING, related_name="deals")

    class Meta:
        constraints = [
            models.UniqueConstraint("room", "number", name="one_dealt_question_for_each_number")
        ]

    def __str__(self) -> str:
        return f"Question {self.number} in room {self.room_id}"


class Upload(models.Model):
    """What was read from a file, while its owner looks at the preview."""

    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="uploads")
    created_at = models.DateTimeField(default=timezone.now)
    saved_as = models.ForeignKey(Quiz, models.SET_NULL, null=True, related_name="+")
    reading = models.BinaryField()
    # A sheet is kept, to be read again once its owner has said what its columns are.
    file = models.BinaryField(default=b"")

    def __str__(self) -> str:
        return f"Upload {self.pk}"

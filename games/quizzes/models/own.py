"""People's own quizzes. `own` and `editor.changes` write them."""

from typing import Any, Self

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from msgspec import convert
from msgspec.structs import asdict

from ..checks import MAX_TITLE_LENGTH
from ..items import Item


class QuizQuerySet(models.QuerySet["Quiz"]):
    def of(self, owner_id: int) -> Self:
        """The one access check: a quiz exists for its owner alone."""
        return self.filter(owner_id=owner_id, filled=True).order_by("-changed_at", "-pk")


class Quiz(models.Model):
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="quizzes")
    title = models.CharField(_("title"), max_length=MAX_TITLE_LENGTH)
    shuffle = models.BooleanField(_("shuffle the choices"), default=False)
    filled = models.BooleanField(default=True, help_text=_("Unset while it is being imported."))
    changed_at = models.DateTimeField(default=timezone.now)

    objects = QuizQuerySet.as_manager()

    class Meta:
        verbose_name = _("quiz")
        verbose_name_plural = _("quizzes")

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("quizzes:quiz", args=[self.pk])

    def items(self) -> list[Item]:
        return [convert(fields, Item) for fields in self.questions.values(*Item.__struct_fields__)]

    def pictures(self) -> "models.QuerySet[Picture]":
        return Picture.objects.filter(pk__in=self.questions.values("picture"))


class Picture(models.Model):
    """Never changed once stored, so a running game needs only its id."""

    id = models.CharField(max_length=32, primary_key=True)
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="pictures")
    unused_since = models.DateTimeField(null=True)
    # Last, so that SQLite reads the other columns without passing through it.
    content = models.BinaryField()

    def __str__(self) -> str:
        return self.id


class QuizQuestion(models.Model):
    """An `Item` at its place in a quiz."""

    class Kind(models.TextChoices):
        CHOICE = "choice", _("Multiple choice")
        BOOLEAN = "boolean", _("True or false")
        MULTIPLE = "multiple", _("Select all that apply")
        TYPED = "typed", _("Typed answer")
        NUMBER = "number", _("Nearest number")
        ORDER = "order", _("Put in order")
        POLL = "poll", _("Poll")

    # Null once it is out of its quiz, and kept only for a round in play. See `dealing`.
    quiz = models.ForeignKey(
        Quiz, models.SET_NULL, null=True, related_name="questions", db_index=False
    )
    # From 1, without gaps. Not unique, as a shift passes through states in which two are equal.
    position = models.PositiveIntegerField()
    kind = models.CharField(max_length=8, choices=Kind)
    text = models.TextField()
    choices = models.JSONField()
    correct = models.JSONField()
    seconds = models.PositiveSmallIntegerField(null=True)
    weight = models.PositiveSmallIntegerField(default=1)
    tolerance = models.FloatField(null=True)
    explanation = models.TextField(blank=True)
    picture = models.ForeignKey(Picture, models.RESTRICT, null=True, related_name="questions")
    alt = models.TextField(blank=True)
    # The item's, so that the quota need not read the text.
    size = models.PositiveIntegerField(default=0)

    class Meta:
        ordering = ["position"]
        indexes = [models.Index(fields=["quiz", "position"], name="questions_in_order")]

    def __str__(self) -> str:
        return f"Question {self.position} of quiz {self.quiz_id}"

    @classmethod
    def holding(cls, item: Item, **place: Any) -> Self:
        fields = asdict(item)
        return cls(picture_id=fields.pop("picture"), size=item.size, **fields, **place)

    @property
    def item(self) -> Item:
        fields = {name: self.serializable_value(name) for name in Item.__struct_fields__}
        return convert(fields, Item)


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

    def __str__(self) -> str:
        return f"Upload {self.pk}"

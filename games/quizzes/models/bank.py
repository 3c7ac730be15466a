"""The shared question bank, and what keeps it stocked."""

import re
from random import Random
from typing import Any, cast

from django.db import models
from django.utils.translation import gettext_lazy as _

from games import questions

from ..categories import CATEGORIES
from ..text import MAX_CHOICE_LENGTH, MAX_TEXT_LENGTH, fingerprint_of

REFERS_UPWARD = re.compile(r"\bof the above\b", re.IGNORECASE)


class Difficulty(models.TextChoices):
    EASY = "easy", _("Easy")
    MEDIUM = "medium", _("Medium")
    HARD = "hard", _("Hard")


class Source(models.TextChoices):
    OPENTDB = "opentdb", _("Open Trivia DB")
    STARTER = "starter", _("Starter (model-written)")
    STAFF = "staff", _("Staff")


class Question(models.Model):
    text = models.CharField(_("question"), max_length=MAX_TEXT_LENGTH)
    right = models.CharField(_("right answer"), max_length=MAX_CHOICE_LENGTH)
    wrong = models.JSONField(_("wrong answers"))
    category = models.PositiveSmallIntegerField(_("category"), choices=CATEGORIES)
    difficulty = models.CharField(_("difficulty"), max_length=6, choices=Difficulty)
    source = models.CharField(_("source"), max_length=7, choices=Source, default=Source.STAFF)
    retired = models.BooleanField(
        _("retired"), default=False, help_text=_("A retired question is never asked.")
    )
    # Of the wording that it arrived with, so that no later import undoes or doubles an edit.
    fingerprint = models.CharField(max_length=64, unique=True, editable=False)

    class Meta:
        verbose_name = _("question")
        verbose_name_plural = _("questions")
        indexes = [models.Index(fields=["category", "difficulty"])]

    def __str__(self) -> str:
        return self.text

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.fingerprint = self.fingerprint or fingerprint_of(self.text, self.right)
        super().save(*args, **kwargs)

    def dealt(self, random: Random) -> questions.Question:
        """With its choices in the order in which to show them."""
        choices = [self.right, *self.wrong]
        random.shuffle(choices)
        choices.sort(key=lambda choice: choice.casefold() if REFERS_UPWARD.search(choice) else "")
        return questions.Question(
            id=self.pk,
            text=self.text,
            payload=questions.kinds.Choice(tuple(choices), (choices.index(self.right),)),
            category=self.category,
            difficulty=cast(questions.Difficulty, self.difficulty),
            source=self.source,
        )


class Sighting(models.Model):
    """The last time that a room had a question on screen."""

    room = models.ForeignKey("rooms.Room", models.CASCADE, related_name="+", db_index=False)
    question = models.ForeignKey(Question, models.CASCADE, related_name="sightings")
    seen_at = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["room", "question"], name="one_sighting")]

    def __str__(self) -> str:
        return f"Question {self.question_id} in room {self.room_id}"


class Supplier(models.Model):
    """The one row through which all workers share Open Trivia DB's rate limit and token."""

    next_request_at = models.DateTimeField()
    failures = models.PositiveIntegerField(default=0)
    token = models.TextField(blank=True)
    token_used_at = models.DateTimeField(null=True)
    fetches_without_token = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return "Open Trivia DB"


class Shelf(models.Model):
    """What the worker has learned of Open Trivia DB's stock for one filter."""

    ANY_CATEGORY = 0

    category = models.PositiveSmallIntegerField()
    difficulty = models.CharField(max_length=6, blank=True)
    shortages = models.PositiveSmallIntegerField(default=0)
    empty_until = models.DateTimeField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["category", "difficulty"], name="one_shelf")]

    def __str__(self) -> str:
        return f"{CATEGORIES.get(self.category, 'any category')}, {self.difficulty or 'any level'}"


class Order(models.Model):
    """A filter that is waiting to be fetched.

    Rooms write these while holding their own lock. A unique constraint would make one room wait
    for another's commit, so there is none, and the worker settles equal orders together.
    """

    category = models.PositiveSmallIntegerField()
    difficulty = models.CharField(max_length=6, blank=True)
    for_room = models.BooleanField()
    queued_at = models.DateTimeField()
    failures = models.PositiveIntegerField(default=0)

    class Meta:
        ordering = ["-for_room", "queued_at", "pk"]

    def __str__(self) -> str:
        return f"Order {self.pk}"

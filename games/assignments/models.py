"""An assignment's questions and answers are in its round, where each attempt is a participant."""

from datetime import UTC, datetime
from typing import Self

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from games.groups.models import Group, Membership
from games.rooms import codes
from games.rooms.engine import clock
from games.rounds.models import Answer, Participant, Round

MAX_ATTEMPTS, MAX_MINUTES = 20, 600
LATEST_DEADLINE = datetime(9000, 1, 1, tzinfo=UTC)


class AssignmentQuerySet(models.QuerySet["Assignment"]):
    def run_by(self, user_id: int | None) -> Self:
        """A group's belong to its leaders of the day, and any other to whoever set it."""
        led = Q(round__group__in=Group.objects.led_by(user_id))
        return self.filter(led | Q(owner=user_id, round__group=None)).select_related("round__group")

    def typed(self, code: str) -> Self:
        return self.filter(code=codes.read_code(code)).select_related("round__group")


class Assignment(models.Model):
    class Feedback(models.TextChoices):
        EACH = "each", _("After each question")
        END = "end", _("At the end")
        DUE = "due", _("After the deadline")

    code = models.CharField(_("code"), max_length=codes.ASSIGNMENT_LENGTH, unique=True)
    round = models.OneToOneField(Round, models.CASCADE, editable=False)
    owner = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.PROTECT,
        related_name="assignments",
        verbose_name=_("set by"),
    )
    # Its questions and slides.
    length = models.PositiveSmallIntegerField(_("questions"))
    due = models.DateTimeField(_("deadline"), null=True, blank=True)
    attempts_allowed = models.PositiveSmallIntegerField(_("attempts"), default=1)
    feedback = models.CharField(
        _("learners see the answers"), max_length=4, choices=Feedback, default=Feedback.EACH
    )
    minutes = models.PositiveSmallIntegerField(_("minutes for an attempt"), null=True, blank=True)
    created_at = models.DateTimeField(_("created at"), auto_now_add=True)

    objects = AssignmentQuerySet.as_manager()

    class Meta:
        ordering = ["-pk"]
        verbose_name = _("assignment")
        verbose_name_plural = _("assignments")

    def __str__(self) -> str:
        return self.code

    def get_absolute_url(self) -> str:
        return reverse("assignments:progress", args=[self.code])

    @property
    def title(self) -> str:
        return self.round.quiz_title

    @property
    def group(self) -> Group | None:
        return self.round.group

    def due_for(self, learner: Q) -> datetime | None:
        later = self.extensions.filter(learner, due__gt=self.due).first() if self.due else None
        return later.due if later else self.due

    def attempts_left(self, made: list["Attempt"]) -> int:
        if any(each.is_last for each in made):
            return 0
        return max(0, self.attempts_allowed - len(made))

    def is_past_for(self, learner: Q) -> bool:
        return has_passed(self.due) and has_passed(self.due_for(learner))


class OfALearner(models.Model):
    """Something that is one learner's: a member's in a group's assignment, and else a user's."""

    membership = models.ForeignKey(Membership, models.CASCADE, null=True, related_name="%(class)ss")
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="%(class)ss"
    )

    class Meta:
        abstract = True

    @property
    def learner(self) -> Q:
        return Q(membership=self.membership_id, user=self.user_id)


class AttemptQuerySet(models.QuerySet["Attempt"]):
    def of(self, user_id: int) -> Self:
        listed = Membership.objects.filter(user=user_id)
        return self.filter(Q(user=user_id) | Q(membership__in=listed))

    def erase(self) -> None:
        """With their answers, which Django would leave behind."""
        Answer.objects.filter(participant__in=self.values("participant")).delete()
        Participant.objects.filter(pk__in=self.values("participant")).delete()


class Attempt(OfALearner):
    assignment = models.ForeignKey(Assignment, models.CASCADE, related_name="attempts")
    participant = models.OneToOneField(Participant, models.CASCADE)
    # Of its shuffle, which would give away the key of an ordering question.
    seed = models.CharField(max_length=32)
    # How many questions and slides are behind it, and how many it got right.
    done = models.PositiveSmallIntegerField(default=0)
    correct = models.PositiveSmallIntegerField(default=0)
    started_at = models.DateTimeField()
    moved_at = models.DateTimeField()
    finished_at = models.DateTimeField(null=True)
    # In site time, so that an outage takes none of its minutes.
    ends_ms = models.BigIntegerField(null=True)
    # Its keys came out at a deadline that was then moved, so no other attempt may follow it.
    is_last = models.BooleanField(default=False)

    objects = AttemptQuerySet.as_manager()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"attempt {self.pk}"

    @property
    def is_over(self) -> bool:
        if self.finished_at or (self.assignment.group and self.assignment.group.archived):
            return True
        is_out_of_time = self.ends_ms is not None and clock.SiteClock.read().now() > self.ends_ms
        return is_out_of_time or self.assignment.is_past_for(self.learner)

    @property
    def has_feedback(self) -> bool:
        """Whether its learner may know the marks and keys of the questions behind them."""
        match self.assignment.feedback:
            case Assignment.Feedback.END:
                return self.is_over
            case Assignment.Feedback.DUE:
                return self.assignment.is_past_for(self.learner)
        return True


class Extension(OfALearner):
    assignment = models.ForeignKey(Assignment, models.CASCADE, related_name="extensions")
    due = models.DateTimeField()

    def __str__(self) -> str:
        return f"until {self.due}"


def has_passed(moment: datetime | None) -> bool:
    return moment is not None and moment < clock.wall()

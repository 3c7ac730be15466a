"""A round need not have a room, nor a participant a seat in one."""

from functools import cached_property
from typing import Any, Self

from django.conf import settings
from django.db import models
from django.db.models import Exists, OuterRef, Q
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from games.contract import Points, whole_if_possible
from games.contract.game import title_of
from games.questions import KINDS, Given, Kind
from games.questions.question import read_payload


class PointsField(models.FloatField):
    """Whole points come back as integers, so that only a half is ever shown with a fraction."""

    def from_db_value(self, value: float | None, *args: Any) -> Points | None:
        return None if value is None else whole_if_possible(value)

    def deconstruct(self) -> Any:
        """To a migration it is Django's own, so that none depends on this code."""
        name, _path, args, options = super().deconstruct()
        return name, "django.db.models.FloatField", args, options


class RoundQuerySet(models.QuerySet["Round"]):
    def with_questions(self) -> Self:
        """Those that a host's report covers."""
        return self.filter(Exists(AskedQuestion.objects.filter(round=OuterRef("pk"))))


class Round(models.Model):
    """A finished game, round or hand. With its room and turn, a game finds its own record of it."""

    room = models.ForeignKey(
        "rooms.Room",
        models.PROTECT,
        null=True,
        related_name="rounds",
        db_index=False,
        verbose_name=_("room"),
    )
    # A group's rounds are in its markbook, and in no ranking or profile.
    group = models.ForeignKey(
        "groups.Group", models.CASCADE, null=True, related_name="rounds", verbose_name=_("group")
    )
    turn = models.PositiveIntegerField(_("turn"), default=0)
    game = models.CharField(_("game"), max_length=20)
    variant = models.CharField(_("variant"), max_length=20)
    finished_at = models.DateTimeField(_("finished at"))
    ranked = models.BooleanField(_("ranked"))
    # How many of its participants have a place.
    players = models.PositiveIntegerField(_("players"))
    # A quiz is private, so its title is only for the host's report.
    quiz_title = models.TextField(db_default="")
    # The host kept its scores from the players, so it is in the report and nowhere else.
    hidden = models.BooleanField(db_default=False, default=False)
    # If all its questions were drawn from one category of the bank.
    category = models.PositiveSmallIntegerField(null=True)

    objects = RoundQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint("room", "turn", name="one_round_for_each_room_turn")]
        indexes = [
            models.Index(
                fields=["game", "variant", "id"], condition=Q(ranked=True), name="rounds_ranked"
            )
        ]
        verbose_name = _("round")
        verbose_name_plural = _("rounds")

    def __str__(self) -> str:
        return f"{self.title} #{self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("stats:round", args=[self.pk])

    @property
    def title(self) -> str:
        return title_of(self.game, self.variant) if self.room_id else str(_("Assignment"))


class ParticipantQuerySet(models.QuerySet["Participant"]):
    def placed(self) -> Self:
        return self.filter(rank__isnull=False)


class Participant(models.Model):
    """Someone in a round, and their result. One who has no place has no user or name either."""

    round = models.ForeignKey(
        Round, models.CASCADE, related_name="participants", db_index=False, verbose_name=_("round")
    )
    member = models.ForeignKey(
        "rooms.Member", models.PROTECT, null=True, related_name="results", verbose_name=_("member")
    )
    # Not the member's user, because a seat can change hands after a round.
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.PROTECT,
        null=True,
        related_name="results",
        db_index=False,
        help_text=_("Empty if it counts for nobody, such as a computer or a deleted account."),
        verbose_name=_("user"),
    )
    membership = models.ForeignKey(
        "groups.Membership", models.SET_NULL, null=True, related_name="results", db_index=False
    )
    # False for an attempt at an assignment that another of the same learner's has outdone.
    counts = models.BooleanField(db_default=True)
    name = models.TextField(
        _("name"), help_text=_("At the finish: a member can join again under another.")
    )
    team = models.ForeignKey(
        "rooms.Team", models.SET_NULL, null=True, related_name="+", db_index=False
    )
    score = PointsField(_("score"))
    # The part of the score that the host gave or took.
    adjustment = PointsField(db_default=0)
    # Null for someone who never answered.
    rank = models.PositiveIntegerField(_("rank"), null=True)
    won = models.BooleanField(_("won"))
    # Whether they finished the round, and were not kicked at its podium.
    stayed = models.BooleanField(db_default=True)
    # Among equal totals, whoever has more of this in the room's last round is ahead.
    tie_break = models.PositiveIntegerField(db_default=0)

    objects = ParticipantQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint("user", "round", name="one_result_for_each_player")]
        indexes = [
            models.Index(fields=["round", "rank", "id"], name="participants_by_rank"),
            models.Index(
                fields=["membership"], condition=Q(membership__isnull=False), name="of_members"
            ),
        ]
        verbose_name = _("result")
        verbose_name_plural = _("results")

    def __str__(self) -> str:
        return f"member {self.member_id} in round {self.round_id}"

    @property
    def removed(self) -> bool:
        """Kicked or banned, perhaps for the name itself."""
        return bool((self.member and self.member.kicked) or (self.user and not self.user.is_active))

    @property
    def shown_name(self) -> str:
        return str(_("Removed player")) if self.removed else self.name

    @property
    def profile_id(self) -> int | None:
        return None if self.removed else self.user_id


class TeamResult(models.Model):
    round = models.ForeignKey(Round, models.CASCADE, related_name="teams")
    team = models.ForeignKey("rooms.Team", models.CASCADE, related_name="results")
    # The average of its members, and any bonus.
    score = PointsField()
    # Null if none of them answered.
    rank = models.PositiveSmallIntegerField(null=True)
    won = models.BooleanField()
    tie_break = models.PositiveSmallIntegerField(db_default=0)

    def __str__(self) -> str:
        return f"team {self.team_id} in round {self.round_id}"


class AskedQuestionQuerySet(models.QuerySet["AskedQuestion"]):
    def marked(self) -> Self:
        """Those that there were to get right. An open question is one once a person marks it."""
        kinds = [name for name, kind in KINDS.items() if kind.has_key]
        ruled = Exists(Answer.objects.filter(question=OuterRef("pk"), right__isnull=False))
        return self.filter(Q(kind__in=kinds) | Q(ruled), void=False)


class AskedQuestion(models.Model):
    """A question as it was dealt, whatever has become of it in its quiz or in the bank."""

    round = models.ForeignKey(Round, models.CASCADE, related_name="questions", db_index=False)
    number = models.PositiveSmallIntegerField()
    text = models.TextField()
    # A copy of the payload's, for queries.
    kind = models.CharField(max_length=20)
    stored_payload = models.JSONField()
    category = models.PositiveSmallIntegerField(null=True)
    source = models.CharField(max_length=20, blank=True)
    # Whether its texts have formulas and code.
    rich = models.BooleanField(db_default=False)
    # Its answers score nothing, and are neither right nor wrong.
    void = models.BooleanField(default=False)

    objects = AskedQuestionQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint("round", "number", name="one_question_in_each_place")
        ]

    def __str__(self) -> str:
        return self.text

    @cached_property
    def payload(self) -> Kind[Any]:
        return read_payload(self.stored_payload)

    @property
    def right_answer(self) -> str:
        return self.payload.key_in_words()

    def in_words(self, stored: Any) -> str:
        """An answer as `Answer.given` holds it."""
        return "" if stored is None else self.payload.in_words(as_given(stored))


class Answer(models.Model):
    # Without constraints, which PostgreSQL would check one by one for a crowd's 100,000 answers.
    question = models.ForeignKey(
        AskedQuestion, models.CASCADE, related_name="answers", db_constraint=False
    )
    # Answers go with their question. Left to cascade, Django would load each participant first.
    participant = models.ForeignKey(
        Participant, models.DO_NOTHING, related_name="answers", db_constraint=False, db_index=False
    )
    # As it was sent, so that it can be marked again. Null once it has been erased.
    given = models.JSONField(null=True)
    # Null if no answer was right or wrong.
    right = models.BooleanField(null=True)
    points = PointsField()
    # In milliseconds.
    elapsed = models.PositiveBigIntegerField()

    class Meta:
        constraints = [
            models.UniqueConstraint("participant", "question", name="one_answer_to_each_question")
        ]

    def __str__(self) -> str:
        return self.text

    @property
    def text(self) -> str:
        return self.question.in_words(self.given)


class Backlog(models.Model):
    """Part of a large round that is committed, and has yet to be spread over its own rows."""

    round = models.ForeignKey(Round, models.CASCADE, related_name="+")
    # Answers, as MessagePack.
    marks = models.BinaryField(null=True)
    # Or the ids of users whose totals are to be counted again.
    users = models.JSONField(null=True)

    def __str__(self) -> str:
        return f"part of round {self.round_id}"


def as_given(stored: Any) -> Given:
    """JSON has no tuples."""
    given: Given = tuple(stored) if isinstance(stored, list) else stored
    return given

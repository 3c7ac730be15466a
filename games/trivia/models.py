"""What outlasts a match: finished rounds, and extra time. They hold member ids, never names."""

from django.db import models
from django.utils.translation import gettext_lazy as _

from games.contract import GAMES
from games.quizzes.categories import CATEGORIES
from games.rooms.models import Member, Room, Team


class FinishedRound(models.Model):
    """The list of a room's rounds: what counts them, and says whether the room has a report.

    A round's questions and scores have the same room and turn. A quiz is private, so the title
    is only for the host's report.
    """

    room = models.ForeignKey(Room, models.CASCADE, related_name="trivia_rounds", db_index=False)
    turn = models.PositiveIntegerField(help_text=_("The room's turn on which the round finished."))
    quiz_title = models.TextField(blank=True)
    preset = models.CharField(max_length=20)
    category = models.PositiveSmallIntegerField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint("room", "turn", name="one_trivia_round_for_each_turn")
        ]

    def __str__(self) -> str:
        return self.title

    @property
    def title(self) -> str:
        preset = GAMES["trivia"].variants[self.preset].title
        return self.quiz_title or str(CATEGORIES.get(self.category or 0, preset))


class AskedQuestion(models.Model):
    """A question as it was asked, whatever has become of it in the bank."""

    room = models.ForeignKey(Room, models.CASCADE, related_name="asked_questions", db_index=False)
    turn = models.PositiveIntegerField(help_text=_("The room's turn on which the round finished."))
    number = models.PositiveSmallIntegerField()
    kind = models.CharField(max_length=20)
    text = models.TextField()
    choices = models.JSONField(help_text=_("As dealt. For a typed answer, those accepted."))
    correct = models.JSONField(default=list, help_text=_("Indexes of the choices."))
    spread = models.JSONField(default=list, help_text=_("A count for each choice."))
    right_answer = models.TextField(blank=True)
    category = models.PositiveSmallIntegerField(null=True)
    source = models.CharField(max_length=20, blank=True)
    void = models.BooleanField(
        default=False, help_text=_("Its answers score nothing, and are neither right nor wrong.")
    )

    class Meta:
        constraints = [
            models.UniqueConstraint("room", "turn", "number", name="one_question_for_each_number")
        ]

    def __str__(self) -> str:
        return self.text


class GivenAnswer(models.Model):
    # Without constraints, which PostgreSQL would check one by one for a crowd's 100,000 answers.
    question = models.ForeignKey(
        AskedQuestion, models.CASCADE, related_name="answers", db_constraint=False
    )
    member = models.ForeignKey(
        Member, models.CASCADE, related_name="answers", db_constraint=False, db_index=False
    )
    text = models.TextField()
    right = models.BooleanField(null=True, help_text=_("Empty if no answer was right or wrong."))
    points = models.IntegerField()
    elapsed = models.PositiveBigIntegerField(help_text=_("In milliseconds."))

    class Meta:
        constraints = [
            models.UniqueConstraint("member", "question", name="one_answer_for_each_question")
        ]

    def __str__(self) -> str:
        return self.text


class Score(models.Model):
    """A player's result in one round, even if they answered nothing."""

    room = models.ForeignKey(
        Room, models.CASCADE, related_name="scores", db_constraint=False, db_index=False
    )
    turn = models.PositiveIntegerField(help_text=_("The room's turn on which the round finished."))
    member = models.ForeignKey(Member, models.CASCADE, related_name="scores", db_constraint=False)
    team = models.ForeignKey(
        Team, models.SET_NULL, null=True, related_name="member_scores", db_constraint=False
    )
    points = models.IntegerField(help_text=_("The answers' points, plus the adjustment."))
    adjustment = models.IntegerField(default=0)
    # False for someone who never answered, and so has no place.
    took_part = models.BooleanField(default=True)
    stayed = models.BooleanField(
        default=True, help_text=_("Finished the round, and was not kicked at its podium.")
    )

    class Meta:
        constraints = [
            models.UniqueConstraint("room", "turn", "member", name="one_score_for_each_round")
        ]

    def __str__(self) -> str:
        return f"member {self.member_id}: {self.points}"


class TeamScore(models.Model):
    """The average of a team's members in one round."""

    room = models.ForeignKey(Room, models.CASCADE, related_name="team_scores", db_index=False)
    turn = models.PositiveIntegerField(help_text=_("The room's turn on which the round finished."))
    team = models.ForeignKey(Team, models.CASCADE, related_name="scores")
    points = models.IntegerField()
    # Empty if none of its members answered.
    rank = models.PositiveSmallIntegerField(null=True)
    won = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint("room", "turn", "team", name="one_team_score_for_each_round")
        ]

    def __str__(self) -> str:
        return f"team {self.team_id}: {self.points}"


class ExtraTime(models.Model):
    """A player who gets longer for each question, for as long as their room lasts."""

    member = models.OneToOneField(
        Member, models.CASCADE, primary_key=True, related_name="extra_time"
    )
    factor = models.FloatField(null=True, help_text=_("Empty for no timer at all."))

    def __str__(self) -> str:
        return f"member {self.member_id}: {self.factor}"

"""The questions that a group most often gets wrong, and a quiz of them."""

from collections import defaultdict
from typing import NamedTuple

from django.db.models import Count, Q
from msgspec.structs import replace

from games.groups.models import Group
from games.questions import Question
from games.quizzes.credit import CREDIT
from games.quizzes.models import QuizQuestion
from games.rounds.answers import clear_backlog
from games.rounds.models import Answer, AskedQuestion

LISTED = 10


class Hard(NamedTuple):
    asked: AskedQuestion
    answered: int
    right: int

    @property
    def share(self) -> float:
        return self.right / self.answered


def hardest(group: Group) -> list[Hard]:
    """One that was asked several times counts as one."""
    clear_backlog()
    questions = AskedQuestion.objects.filter(round__group=group)
    marked = Answer.objects.filter(
        question__in=questions, right__isnull=False, participant__counts=True
    )
    counts = marked.values_list("question").annotate(
        Count("pk"), hits=Count("pk", filter=Q(right=True))
    )
    figures = {id: rest for id, *rest in counts}
    alike = defaultdict(list)
    for asked in questions.order_by("-pk"):
        if asked.pk in figures:
            alike[_identity(asked)].append(Hard(asked, *figures[asked.pk]))
    merged = (
        Hard(same[0].asked, sum(each.answered for each in same), sum(each.right for each in same))
        for same in alike.values()
    )
    missed = (each for each in merged if each.right < each.answered)
    return sorted(missed, key=lambda each: (each.share, -each.answered))[:LISTED]


def to_practise(asked: AskedQuestion, leader_id: int) -> Question:
    """A round keeps no picture, clip or explanation, so those come from the leader's own copy."""
    payload = asked.payload
    # By way of the editor's form, which leaves out what players wrote and how they were marked.
    if payload.ordered:
        payload = replace(payload, choices=tuple(payload.choices[at] for at in payload.correct))
    form = {name: value for name, value in payload.to_form().items() if "picture" not in name}
    bare = type(payload).from_form(form)
    own = Q(quiz__owner=leader_id) | Q(set_in__assignment__owner=leader_id)
    for row in QuizQuestion.objects.filter(own, text=asked.text).order_by("-pk"):
        if _identity(copy := row.question) == _identity(asked):
            # The round has the key as it was last corrected.
            latest = copy.payload if copy.payload.pictures else bare
            return replace(copy, payload=latest, round="", reveal=None)
    credit = CREDIT if asked.source == "opentdb" else ""
    return Question(text=asked.text, payload=bare, rich=asked.rich, explanation=credit)


def _identity(question: AskedQuestion | Question) -> tuple[object, ...]:
    """However its choices were shuffled."""
    payload = question.payload
    return question.text, frozenset(
        payload.choices[:1] if payload.secret_choices else payload.choices
    )

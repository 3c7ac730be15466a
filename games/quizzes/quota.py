"""How much one account may store. Requests that race can each pass, and overshoot a little."""

from collections.abc import Sequence

from django.conf import settings
from django.db.models import QuerySet, Sum
from django.db.models.functions import Length
from django.template.defaultfilters import filesizeformat
from django.utils.formats import number_format
from django.utils.translation import gettext as _

from games.questions import Question

from .models import ClipFile, Picture, Quiz, QuizQuestion


class Full(Exception):
    """The message is for the author."""


def check_new_quiz(owner_id: int) -> None:
    limit = settings.MAX_OWNER_QUIZZES
    if Quiz.objects.of(owner_id).count() >= limit:
        message = _("You have reached the limit of %s quizzes. Delete one first.")
        raise Full(message % number_format(limit, force_grouping=True))


def check_questions(owner_id: int, adding: Sequence[Question]) -> None:
    limit = settings.MAX_OWNER_QUESTIONS
    if adding and _questions_of(owner_id).count() + len(adding) > limit:
        message = _("Your quizzes can have at most %s questions in all. Delete some first.")
        raise Full(message % number_format(limit, force_grouping=True))
    check_text(owner_id, sum(question.size for question in adding))


def check_text(owner_id: int, growth: int) -> None:
    """Someone who is already past the limit may still shorten a question."""
    limit = settings.MAX_OWNER_TEXT_BYTES
    questions = _questions_of(owner_id)
    if growth > 0 and questions.aggregate(total=Sum("size", default=0))["total"] + growth > limit:
        message = _("Your quizzes can have at most %s of text in all. Delete some first.")
        raise Full(message % filesizeformat(limit))


def check_media(owner_id: int, id: str, size: int) -> None:
    limit = settings.MAX_OWNER_PICTURE_BYTES
    for model, sizes in ((Picture, Sum(Length("content"))), (ClipFile, Sum("size"))):
        others = model._default_manager.filter(owner=owner_id).exclude(pk=id)
        size += others.aggregate(total=sizes)["total"] or 0
    if size > limit:
        message = _(
            "Your pictures and clips can take at most %s in all. "
            "One stops counting a week after the last question that used it."
        )
        raise Full(message % filesizeformat(limit))


def _questions_of(owner_id: int) -> QuerySet[QuizQuestion]:
    return QuizQuestion.objects.filter(quiz__owner=owner_id)

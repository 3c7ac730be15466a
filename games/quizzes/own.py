"""People's own quizzes, as the rest of the site sees them."""

from collections.abc import Iterable, Mapping
from types import MappingProxyType

from msgspec.structs import replace

from accounts.models import User

from . import quota
from .checks import MAX_TITLE_LENGTH
from .items import Item
from .models import Quiz, QuizQuestion
from .pictures import store

QUESTIONS_PER_COMMIT = 500


def outline(quiz_id: int, owner_id: int) -> tuple[str, int, bool] | None:
    """Its title, length and shuffling, without loading what may be 20,000 questions."""
    quiz = Quiz.objects.of(owner_id).filter(pk=quiz_id).first()
    return (quiz.title, quiz.questions.count(), quiz.shuffle) if quiz else None


def titles(owner_id: int) -> list[tuple[int, str]]:
    """The last changed comes first."""
    return list(Quiz.objects.of(owner_id).values_list("pk", "title"))


def create(
    owner: User,
    title: str,
    items: Iterable[Item],
    pictures: Mapping[str, bytes] = MappingProxyType({}),
    *,
    shuffle: bool = False,
) -> Quiz:
    """An item's `picture` is a key of `pictures`, or else the id of one that `owner` has stored.

    SQLite has one writer, and live rooms wait for it. So a long quiz goes in over many short
    commits, and appears only with the last. Raises quota.Full.
    """
    items = list(items)
    quota.check_new_quiz(owner.pk)
    quota.check_questions(owner.pk, items)
    ids = {name: store(owner, data) for name, data in pictures.items()}
    items = [replace(item, picture=ids.get(item.picture or "", item.picture)) for item in items]
    quiz = Quiz.objects.create(
        owner=owner, title=title[:MAX_TITLE_LENGTH], shuffle=shuffle, filled=False
    )
    for done in range(0, len(items), QUESTIONS_PER_COMMIT):
        QuizQuestion.objects.bulk_create(
            QuizQuestion.holding(item, quiz=quiz, position=position)
            for position, item in enumerate(items[done : done + QUESTIONS_PER_COMMIT], done + 1)
        )
    quiz.filled = True
    quiz.save(update_fields=["filled"])
    return quiz

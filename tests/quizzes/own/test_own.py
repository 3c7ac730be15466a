from games.quizzes import own
from games.quizzes.models import Quiz
from tests.trivia.quizzes import create_quiz

from .support import EVERY_KIND, numbered


def test_a_quiz_is_playable_by_its_owner_alone(quiz, ann, bob):
    assert own.outline(quiz.pk, ann.pk) == ("Friday", len(EVERY_KIND), False, 0, 0)
    assert own.titles(ann.pk) == [(quiz.pk, "Friday")]
    assert own.outline(quiz.pk, bob.pk) is None
    assert own.outline(10**30, ann.pk) is None
    assert own.titles(bob.pk) == []


def test_a_long_quiz_keeps_its_order_across_commits(ann):
    assert create_quiz(ann, "Long", numbered(1001)).items() == numbered(1001)


def test_a_quiz_is_hidden_until_it_is_filled(quiz, ann):
    Quiz.objects.update(filled=False)
    assert (own.outline(quiz.pk, ann.pk), own.titles(ann.pk)) == (None, [])

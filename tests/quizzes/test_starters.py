from collections import Counter

import pytest
from django.apps.registry import Apps
from django.core.management import call_command

from games.questions.text import tidy
from games.quizzes import starters
from games.quizzes.categories import CATEGORIES
from games.quizzes.models import Difficulty, Question

pytestmark = pytest.mark.django_db


def test_a_new_database_has_five_starters_for_each_category_and_difficulty():
    shelves = Counter(Question.objects.values_list("source", "category", "difficulty"))
    assert shelves == {
        ("starter", category, level): 5 for category in CATEGORIES for level in Difficulty.values
    }


def test_every_starter_is_tidy_and_has_four_different_choices():
    for question in Question.objects.all():
        choices = [question.right, *question.wrong]
        question.clean_fields()
        assert len(choices) == len({choice.casefold() for choice in choices}) == 4, question
        assert all(text and text == tidy(text) for text in [question.text, *choices]), question


def test_no_two_starters_read_the_same():
    texts = [question.text for file in starters.read_files() for question in file.questions]
    assert len(texts) == len(set(texts)) == 360


def test_migrating_again_neither_undoes_nor_doubles_what_staff_changed():
    question = Question.objects.first()
    question.text, question.retired = "Reworded?", True
    question.save()
    call_command("migrate", verbosity=0)
    assert Question.objects.count() == 360
    assert Question.objects.get(retired=True).text == "Reworded?"


def test_nothing_is_loaded_before_the_bank_has_a_table(django_assert_num_queries):
    with django_assert_num_queries(0):
        starters.load(using="default", apps=Apps([]))

from importlib import import_module
from types import SimpleNamespace

from django.apps import apps
from django.db import connection
from msgspec.structs import replace

from games.quizzes import own, pictures
from games.quizzes.models import Quiz

from .support import EVERY_KIND, numbered, picture


def test_a_quiz_is_playable_by_its_owner_alone(quiz, ann, bob):
    assert own.outline(quiz.pk, ann.pk) == ("Friday", len(EVERY_KIND), False)
    assert own.titles(ann.pk) == [(quiz.pk, "Friday")]
    assert own.outline(quiz.pk, bob.pk) is None
    assert own.outline(10**30, ann.pk) is None
    assert own.titles(bob.pk) == []


def test_a_long_quiz_keeps_its_order_across_commits(ann):
    assert own.create(ann, "Long", numbered(1001)).items() == numbered(1001)


def test_a_quiz_is_hidden_until_it_is_filled(quiz, ann):
    Quiz.objects.update(filled=False)
    assert (own.outline(quiz.pk, ann.pk), own.titles(ann.pk)) == (None, [])


def test_pictures_are_given_by_name_or_by_id(ann):
    stored = pictures.store(ann, picture())
    items = [replace(EVERY_KIND[0], picture=name) for name in ("map.png", stored)]
    quiz = own.create(ann, "Maps", items, {"map.png": picture()})
    assert [item.picture for item in quiz.items()] == [stored, stored]


def test_the_migration_measures_stored_questions_as_the_quota_does(ann):
    items = [*EVERY_KIND, replace(EVERY_KIND[0], text='"é"\n😀')]
    questions = own.create(ann, "Old", items).questions
    questions.update(size=0)
    migration = import_module("games.quizzes.migrations.0003_measure_questions")
    migration.measure(apps, SimpleNamespace(connection=connection))
    assert [each.size for each in questions.all()] == [item.size for item in items]

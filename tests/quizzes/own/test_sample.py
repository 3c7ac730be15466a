import pytest
from django.utils import translation

from games.questions import KINDS
from games.quizzes import sample


@pytest.mark.parametrize("language", ["en", "es"])
def test_the_sample_has_every_kind_and_is_made_once(django_user_model, language):
    owner = django_user_model.objects.create_user("ada")
    with translation.override(language):
        quiz = sample.quiz_for(owner)
        assert sample.quiz_for(owner) == quiz
    assert sorted(item.kind for item in quiz.items()) == sorted(KINDS)

import pytest
from django.conf import settings
from django.utils import translation

from games.questions import KINDS
from games.quizzes.formats import values


@pytest.mark.parametrize("language", dict(settings.LANGUAGES))
def test_a_file_may_name_each_kind_as_the_editor_does(language):
    with translation.override(language):
        assert [values.kind(translation.gettext(each.label)) for each in KINDS.values()] == [*KINDS]

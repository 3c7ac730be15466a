import pytest

from games.quizzes import formats
from games.quizzes.models import Question
from tests.trivia import pub_quiz
from tests.trivia.quizzes import create_quiz

from .support import AS_SCRIPT
from .test_editing import add


@pytest.fixture
def quiz(ann):
    return create_quiz(ann, "Friday", pub_quiz.items())


def test_a_night_exports_and_imports_whole(quiz):
    for export in (formats.workbook("T", quiz.items()), formats.archive("T", quiz.items(), {})):
        assert formats.read(export).items == pub_quiz.items()


def test_a_rounds_terms_reach_its_questions_and_those_that_join_it(client, quiz):
    address = f"/quizzes/{quiz.pk}/rounds"
    forms = client.get(address).context["forms"]
    fields = [*forms.management_form, *(field for form in forms for field in form)]
    data = {field.html_name: "" if field.value() is None else field.value() for field in fields}
    music = {"round": "Tunes", "seconds": 45, "points": 3, "reveal": "each"}
    client.post(address, data | {f"form-2-{name}": value for name, value in music.items()})
    add(client, quiz, round="Tunes")
    terms = [(i.seconds, i.points, i.reveal) for i in quiz.items() if i.round == "Tunes"]
    assert terms == [(45, 3, "each"), (900, 3, "each"), (None, 3, "each")]
    assert quiz.items()[:5] == pub_quiz.items()[:5]
    assert "changed meanwhile" in client.post(address, data, headers=AS_SCRIPT).json()["message"]


def test_a_round_is_drawn_from_a_category_of_the_bank(client, quiz):
    def draw(count):
        data = {"category": 22, "count": count}
        return client.post(f"/quizzes/{quiz.pk}/bank/round", data, headers=AS_SCRIPT).json()

    Question.objects.update(category=9)
    Question.objects.filter(pk__in=Question.objects.values("pk")[:4]).update(category=22)
    draw(3)
    assert [item.round for item in quiz.items()[-4:]] == ["Tie-break", *["Geography"] * 3]
    assert draw(3)["message"] == "The bank has too few such questions left: 1."


def test_the_script_has_the_answers_and_the_blank_sheets_have_none(client, quiz):
    script, blank = (client.get(f"/quizzes/{quiz.pk}/print{end}").text for end in ("", "?blank"))
    for text in ("Lima", "Not Cusco.", "How many keys"):
        assert (text in script, text in blank) == (True, False)
    assert (blank.count("<li></li>"), blank.count('class="lines"')) == (9, 7)

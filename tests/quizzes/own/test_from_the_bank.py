import pytest

from games.quizzes import bank
from games.quizzes.models import Question
from tests.trivia.quizzes import create_quiz


@pytest.fixture
def quiz(ann):
    return create_quiz(ann, "Empty", [])


def copy(client, quiz, questions):
    ticked = {"questions": [question.pk for question in questions]}
    return client.post(f"/quizzes/{quiz.pk}/bank", ticked, follow=True)


def test_the_bank_is_searched_by_wording_and_filters_but_never_by_answer(client, quiz, stock):
    [wanted], _ = stock(1, category=10, difficulty="hard"), stock(2, category=10)
    stock(1, retired=True)
    Question.objects.update(right="Zanzibar")

    def search(**query):
        page = client.get(f"/quizzes/{quiz.pk}/bank", query)
        assert "Zanzibar" not in page.text
        return list(page.context["page"])

    assert len(search()) == 3
    assert search(words="q0") == search(category=10, difficulty="hard") == [wanted]
    assert search(words="zanzibar") == search(category="x") == search(words="\0") == []


def test_a_copy_has_the_key_and_the_credit_that_is_due(client, quiz, stock):
    copy(client, quiz, stock(1) + stock(1, source="starter"))
    fetched, starter = quiz.items()
    assert [item.choices[item.correct[0]] for item in quiz.items()] == ["A", "A"]
    assert ("CC BY-SA 4.0" in fetched.explanation, starter.explanation) == (True, "")


def test_a_question_cannot_be_copied_while_a_room_has_it_on_screen(client, quiz, stock, room):
    questions = stock(2)
    room.underway = True
    room.save()
    for question in questions:
        bank.mark_seen(room.pk, question.pk)
    assert "“Q1?” is being played just now" in copy(client, quiz, questions).text
    assert [item.text for item in quiz.items()] == ["Q0?"]

    room.underway = False
    room.save()
    copy(client, quiz, questions[1:])
    assert [item.text for item in quiz.items()] == ["Q0?", "Q1?"]


def test_an_id_too_large_for_the_database_is_refused_like_any_unknown_one(client, quiz):
    refusal = client.post(f"/quizzes/{quiz.pk}/bank", {"questions": 10**25})
    assert (refusal.status_code, "has left the bank" in refusal.text) == (400, True)

import pytest
from django.urls import reverse
from msgspec.structs import replace

from accounts.models import User
from games.quizzes import pictures
from games.quizzes.editor import urls
from games.quizzes.editor.forms import QuestionForm
from games.quizzes.models import Quiz
from tests.trivia.quizzes import create_quiz

from .support import AS_SCRIPT, EVERY_KIND, numbered, picture

QUESTION = {"kind": "choice", "text": "Q?", "choice_1": "a", "choice_2": "b", "right_1": "on"}


def add(client, quiz, **fields):
    address = reverse("quizzes:add", args=[quiz.pk])
    return client.post(address, {"weight": 1, **QUESTION, **fields}, headers=AS_SCRIPT)


def press(client, quiz, position, action, /, **fields):
    question = quiz.questions.get(position=position)
    return client.post(reverse(f"quizzes:{action}", args=[quiz.pk, question.pk]), fields)


def order_of(quiz):
    positions, texts = zip(*quiz.questions.values_list("position", "text"), strict=True)
    assert positions == tuple(range(1, len(texts) + 1))
    return " ".join(texts)


@pytest.mark.parametrize("route", urls.of_a_quiz, ids=lambda route: route.name)
def test_no_route_of_a_quiz_exists_for_anyone_else(client, quiz, route):
    ids = {"quiz_id": quiz.pk} | dict.fromkeys(route.pattern.converters, quiz.questions.first().pk)
    address = reverse(f"quizzes:{route.name}", kwargs=ids)
    client.force_login(User.objects.create_superuser("Boss"))
    assert (client.get(address).status_code, client.post(address).status_code) == (404, 404)
    assert quiz.items() == EVERY_KIND


@pytest.mark.parametrize("action", ["edit", "move", "repeat", "remove"])
def test_a_question_cannot_be_reached_through_another_quiz(client, quiz, bob, action):
    theirs = create_quiz(bob, "Theirs", numbered(1)).questions.get()
    assert client.post(reverse(f"quizzes:{action}", args=[quiz.pk, theirs.pk])).status_code == 404


def test_a_picture_can_be_seen_and_used_by_its_owner_alone(client, quiz, ann, bob):
    mine, theirs = pictures.store(ann, picture()), pictures.store(bob, picture())
    assert client.get(f"/quizzes/pictures/{mine}")["Content-Type"] == "image/webp"
    assert client.get(f"/quizzes/pictures/{theirs}").status_code == 404
    assert "Choose it again" in add(client, quiz, picture=theirs).json()["message"]


def test_guests_and_strangers_are_sent_to_register_and_come_back(client):
    client.force_login(User.objects.create_user("guest-1", is_guest=True, nickname="Gil"))
    assert client.get("/quizzes/import").url == "/accounts/signup/?next=/quizzes/import"
    client.logout()
    assert client.post("/quizzes/upload/picture").url == "/accounts/signup/?next=/quizzes/"


def test_they_are_told_why(client):
    client.logout()
    assert "You need an account for that." in client.get("/quizzes/", follow=True).text


@pytest.mark.parametrize("item", EVERY_KIND, ids=lambda item: item.kind)
def test_saving_a_form_untouched_changes_nothing(ann, item):
    item = replace(item, text="Two\nlines", picture=pictures.store(ann, picture()), alt="A map")
    shown = QuestionForm(None, ann, item.question()).initial
    form = QuestionForm({name: str(shown[name]) for name in shown if shown[name] is not None}, ann)
    assert form.is_valid(), form.errors
    assert form.question == item.question()


def test_blank_choices_close_up_and_the_key_follows(client, quiz):
    add(client, quiz, choice_1="", right_1="", choice_5="e\r\nf", right_5="on")
    assert (quiz.items()[-1].choices, quiz.items()[-1].correct) == (("b", "e\nf"), (1,))


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"right_1": ""}, "No answer is marked as right."),
        ({"right_3": "on"}, "An answer is blank."),
        ({"seconds": "soon"}, "Seconds: Enter a whole number."),
        ({"seconds": 10**12}, "The time must be 5 to 600 seconds."),
        ({"text": "a\0"}, "Question: Null characters are not allowed."),
        ({"kind": "number", "number": "1,5,"}, "The answer must be one number"),
    ],
)
def test_a_bad_question_is_explained_and_not_saved(client, quiz, fields, message):
    assert add(client, quiz, **fields).json()["message"].startswith(message)
    assert quiz.items() == EVERY_KIND


@pytest.mark.parametrize(
    ("fields", "stored"),
    [
        ({"number": "56", "margin": "exactly", "tolerance": "3"}, ("56", 0)),
        ({"number": "3/4", "margin": "nearest"}, ("0.75", None)),
        ({"number": "384.400", "tolerance": "0,5", "decimal_mark": ","}, ("384400", 0.5)),
        ({"number": "384,400", "margin": "within", "tolerance": "0,5"}, ("384400", 0.5)),
    ],
)
def test_a_number_is_saved_as_its_writer_means_it(client, quiz, fields, stored):
    add(client, quiz, kind="number", **fields)
    assert (*quiz.items()[-1].choices, quiz.items()[-1].tolerance) == stored


def test_a_stale_tab_overwrites_a_question_or_a_title_only_once_it_has_been_told(client, quiz):
    row = quiz.questions.first()
    forms = [
        (reverse("quizzes:edit", args=[quiz.pk, row.pk]), "text", QUESTION | {"weight": 1}, row),
        (quiz.get_absolute_url(), "title", {}, quiz),
    ]
    for address, name, fields, thing in forms:
        fields |= {"version": thing.version}
        replies = [
            client.post(address, fields | {name: text}, headers=AS_SCRIPT)
            for text in ("First", "First", "Second")
        ]
        assert [reply.status_code for reply in replies] == [200, 200, 409]
        assert "now reads “First”" in replies[2].json()["message"]
        client.post(address, fields | {name: "Second", "version": replies[2].json()["version"]})
        thing.refresh_from_db()
        assert getattr(thing, name) == "Second"


def test_a_full_quiz_takes_no_more(client, quiz, settings):
    settings.MAX_QUIZ_QUESTIONS = len(EVERY_KIND)
    assert add(client, quiz).json() == {"message": "A quiz can have at most 7 questions."}
    assert "at most 7" in press(client, quiz, 1, "repeat").text


def test_questions_are_moved_copied_and_deleted_without_gaps(client, ann):
    quiz = create_quiz(ann, "Four", numbered(4))
    for position, action, fields, expected in [
        (1, "move", {"to": "0"}, "Q1 Q2 Q3 Q4"),
        (1, "move", {"to": "2"}, "Q2 Q1 Q3 Q4"),
        (4, "move", {"to": "3"}, "Q2 Q1 Q4 Q3"),
        (2, "repeat", {}, "Q2 Q1 Q1 Q4 Q3"),
        (1, "remove", {}, "Q1 Q1 Q4 Q3"),
        (2, "move", {"to": 10**20}, "Q1 Q4 Q3 Q1"),
    ]:
        press(client, quiz, position, action, **fields)
        assert order_of(quiz) == expected


def test_a_long_quiz_is_paged_and_a_move_follows_its_question(client, ann):
    quiz = create_quiz(ann, "Long", numbered(120))
    address = press(client, quiz, 50, "move", to=51).url
    page = client.get(address)
    assert [question.position for question in page.context["page"]] == list(range(51, 101))
    assert "?page=3" in page.text


def test_a_quiz_is_created_renamed_duplicated_and_deleted(client, ann):
    address = client.post("/quizzes/", {"title": "Draft"}).url
    assert client.get(f"{address}preview").url == address
    add(client, Quiz.objects.get())
    client.post(address, {"title": "x" * 120, "shuffle": "on"})
    client.post(f"{address}duplicate")
    client.post(f"{address}delete")
    copy = Quiz.objects.get()
    assert (copy.title, copy.shuffle, order_of(copy)) == ("Copy of " + "x" * 112, True, "Q?")


def test_text_stays_text_on_every_page(client, ann):
    item = replace(EVERY_KIND[0], text="<u>", choices=("<u>", "b"), explanation="<u>", alt='"><u>')
    quiz = create_quiz(ann, "<u>", [replace(item, picture="p")], {"p": picture()})
    pages = ["../", "", "preview", "bank?words=<u>", f"questions/{quiz.questions.get().pk}"]
    for page in pages:
        html = client.get(f"/quizzes/{quiz.pk}/{page}".replace(f"{quiz.pk}/../", "")).text
        assert "&lt;u&gt;" in html
        assert "<u>" not in html


def test_staff_can_delete_a_quiz_without_reading_it(admin_client, quiz):
    address = reverse("admin:quizzes_quiz_delete", args=[quiz.pk])
    assert "Peru" not in admin_client.get(address).text
    admin_client.post(address, {"post": "yes"})
    assert not Quiz.objects.exists()

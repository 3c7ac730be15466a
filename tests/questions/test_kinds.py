"""What a kind of question gets from the rest of the site, and a round that has no room."""

from pathlib import Path

import pytest
from django.utils import timezone

from accounts.models import User
from accounts.personal_data import delete_account
from games import questions
from games.questions.kinds import Number
from games.quizzes import formats
from games.quizzes.models import Quiz
from games.rooms.commands import Configure
from games.rounds import answers
from games.rounds.models import Answer as StoredAnswer
from games.rounds.models import Round
from games.trivia.rules.commands import Answer
from tests.accounts.support import data_of
from tests.rooms.conftest import fake_clock, open_bench
from tests.stats.support import user_of
from tests.support.site import CHECKOUT

from . import toy

__all__ = ["fake_clock", "open_bench"]


@pytest.fixture
def rhyme(settings):
    [engine] = settings.TEMPLATES
    settings.TEMPLATES = [engine | {"DIRS": [*engine["DIRS"], Path(toy.__file__).parent]}]
    questions.register(toy.Rhyme)
    yield
    del questions.KINDS["rhyme"]


def test_a_new_kind_is_written_played_reported_exported_and_erased(rhyme, open_bench, client):
    room = open_bench("Ann", "Bob")
    host = user_of(room, "Host")
    User.objects.filter(pk=host.pk).update(is_guest=False)
    quiz = Quiz.objects.create(owner=host, title="Poems")
    client.force_login(host)
    editor, fields = f"/quizzes/{quiz.pk}/questions", {"kind": "rhyme", "text": "Cat?", "weight": 1}
    assert "two letters" in client.post(f"{editor}/new", fields | {"word": "c"}).text
    client.post(f"{editor}/new", fields | {"word": "cat"})
    assert 'name="word" value="cat"' in client.get(f"{editor}/{quiz.questions.get().pk}").text
    assert "Find a rhyme" in client.get(quiz.get_absolute_url()).text
    assert "js/questions/kinds/rhyme.js" in client.get(f"/quizzes/{quiz.pk}/preview").text
    archive = client.get(f"/quizzes/{quiz.pk}/export.zip").getvalue()
    assert [each.payload for each in formats.read(archive).questions()] == [toy.Rhyme("cat")]

    User.objects.filter(pk=host.pk).update(is_guest=True)
    room.do("Host", Configure({"quiz": quiz.pk})).start()
    assert (room.game["question"]["kind"], room.game["question"]["choices"]) == ("rhyme", [])
    for name, text in {"Ann": "Wombat", "Bob": "Numbskull"}.items():
        room.do(name, Answer(room.game["turn"], text=text))
    room.assert_a_fresh_process_agrees()
    assert room.advance().scores == {"Ann": 100, "Bob": -100}

    def reported():
        page = client.get(f"/r/{room.code}/report").text
        file = client.get(f"/api/v1/rooms/{room.code}/answers.csv").text
        return [(word in page, word in file) for word in ("wombat", "numbskull")]

    assert reported() == [(True, True), (True, True)]
    assert [each["answer"] for each in data_of(user_of(room, "Ann"))["answers"]] == ["wombat"]
    delete_account(user_of(room, "Ann"))
    assert reported() == [(False, False), (True, True)]


def test_every_kind_has_its_browser_module_and_its_template():
    modules = {path.stem for path in CHECKOUT.glob("static/js/questions/kinds/*.js")}
    templates = {path.stem for path in CHECKOUT.glob("templates/questions/*.html")}
    assert modules == set(questions.KINDS)
    assert templates >= {kind.editor for kind in questions.KINDS.values()}


def test_a_round_without_a_room_takes_answers_singly_and_marks_them_again(db):
    round = Round.objects.create(finished_at=timezone.now(), ranked=False, players=2)
    answers.ask(round, [questions.Question(text="A marathon, in km?", payload=Number("42.2"))])
    asked = round.questions.get()

    def marks():
        given = list(StoredAnswer.objects.order_by("pk").values_list("given", flat=True))
        return list(map(asked.payload.judge(given), given))

    seen = []
    for name, guess in {"Ann": 40.0, "Bob": 42.0}.items():
        participant = round.participants.create(name=name, score=0, won=False)
        participant.answers.create(question=asked, given=guess, points=0, elapsed=0)
        seen.append(marks())
    assert seen == [[True], [False, True]]

"""Choosing and playing an own quiz, through the write path on a real database."""

import pytest
from msgspec.structs import replace

from accounts.models import User
from games.contract import GAMES, Refusal
from games.rooms.commands import Configure, Restart
from games.rooms.models import Room
from games.rooms.opening import open_room
from games.rounds.models import Answer as StoredAnswer
from games.rounds.models import AskedQuestion
from games.trivia.rules.commands import Accept, Answer, QuestionChanged
from tests.trivia.quizzes import create_quiz

from .quizzes import BOOLEAN, CHOICE, EVERY_KIND, ORDER, POLL
from .table import Table


def quiz_of(room, who, items=EVERY_KIND, **options):
    return create_quiz(User.objects.get(pk=room.login(who).user_id), "Friday", items, **options)


def choose(room, quiz, who="Host"):
    return room.send(who, Configure({"quiz": quiz.pk}))


def test_every_question_is_played_in_order_unranked_and_untouched_by_the_bank():
    items = [replace(CHOICE, text=f"Number {number}") for number in range(120)]
    table = Table(items=items).start().tell(QuestionChanged(1))
    assert (len(table.state.round.questions), table.view.question.of) == (1, 120)
    assert [
        (each.text, each.payload.choices) for each in table.finish_round().state.round.questions
    ] == [(each.text, each.choices) for each in items]
    assert not Table(items=items[:5]).start().finish_round(p1=1).events[-1].ranked


@pytest.mark.parametrize(
    ("default", "setting", "shuffled"),
    [(False, None, False), (True, None, True), (True, False, False), (False, True, True)],
)
def test_choices_are_shuffled_as_the_room_says_or_else_the_quiz(default, setting, shuffled):
    table = Table(items=[CHOICE, BOOLEAN, POLL] * 10, shuffle=setting)
    table.bank.own.shuffle = default
    questions = table.start().finish_round().state.round.questions
    assert (len({each.payload.choices for each in questions}) > 3) is shuffled
    for each in questions[::3]:
        assert {each.payload.choices[choice] for choice in each.payload.correct} == {"5", "7"}
    assert {each.payload.choices for each in questions if each.kind != "choice"} == {
        BOOLEAN.choices,
        POLL.choices,
    }


def test_only_the_host_chooses_a_quiz_and_only_their_own(open_bench):
    room = open_bench("Ann", "Bob", preset="race")
    hosts, anns = quiz_of(room, "Host"), quiz_of(room, "Ann")
    assert choose(room, anns) == choose(room, quiz_of(room, "Host", [])) == "invalid"
    assert choose(room, anns, "Ann") == choose(room, hosts, "Ann") == "forbidden"
    assert room.drop("Host").wait(70).frame("Ann")["can_control"]
    assert choose(room, anns, "Ann") == choose(room, hosts, "Ann") == "forbidden"
    assert room.game["quiz"] is None

    assert choose(room.connect("Host"), hosts) is None
    room.do("Ann", Configure({"seconds": 9})).do("Host", Configure({"preset": "hosted"}))
    room.do("Host", Restart())
    assert room.game["quiz"] == {
        "title": "Friday",
        "questions": 7,
        "shuffle": False,
        "slides": 0,
        "rounds": 0,
    }
    with pytest.raises(Refusal):
        open_room(room.login("Host"), GAMES["trivia"], {"quiz": anns.pk})
    assert Room.objects.count() == 1


@pytest.mark.parametrize("restarted", [False, True])
def test_a_quiz_deleted_before_the_start_leaves_a_note_and_a_room_that_works(room, restarted):
    quiz = quiz_of(room, "Host")
    choose(room, quiz)
    if restarted:
        room.start()
    quiz.delete()
    room.do("Host", Configure({"hints": True}) if not restarted else Restart())
    game = room.game if restarted else room.start().game
    assert (game["phase"], game["note"], game["quiz"]) == ("lobby", "quiz_gone", None)
    choose(room, quiz_of(room, "Host"))
    assert (room.game["note"], room.start().game["question"]["of"]) == (None, 7)


def test_a_round_outlives_its_quiz_and_history_keeps_every_kind_as_text(room):
    quiz = quiz_of(room, "Host")
    choose(room, quiz)
    room.start()
    quiz.delete()
    answers = [
        *({"choice": 3}, {"choice": 0}, {"choices": (2, 0)}, {"text": "=SP()"}),
        *({"number": 40.0}, None, {"choice": 1}),
    ]
    for given in answers:
        shown = room.game["question"]["choices"]
        fields = given or {"choices": tuple(map(shown.index, reversed(ORDER.choices)))}
        room.do("Ann", Answer(room.game["turn"], **fields)).advance()
        if "text" in fields:
            assert room.send("Ann", Accept(room.game["turn"], "=sp()")) == "forbidden"
            room.do("Host", Accept(room.game["turn"], "=sp()"))
        room.assert_a_fresh_process_agrees()
        room.advance()

    kept = StoredAnswer.objects.order_by("question__number")
    assert [(each.question.right_answer, each.text, each.right, each.points) for each in kept] == [
        ("5 / 7", "7", True, 100),
        ("False", "True", False, -100),
        ("Mars + Venus", "Mars + Venus", True, 200),
        ("São Paulo / Sampa / =SP()", "=SP()", True, 100),
        ("42.2", "40", True, 100),
        ("Ant → Cat → Horse", "Horse → Cat → Ant", False, -100),
        ("", "Coffee", None, 0),
    ]
    assert set(AskedQuestion.objects.values_list("category", "source")) == {(None, "own")}
    assert room.scores["Ann"] == 300

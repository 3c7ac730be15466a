import pytest

from games.rooms.commands import Restart
from games.rounds.models import Answer, AskedQuestion
from tests.trivia.table import RIGHT, WRONG, Table

from .support import play_round


def test_a_finished_round_keeps_each_question_as_asked_and_each_answer(room):
    room.start().wait(2)
    state = play_round(room, Ann=3).replica.state

    asked = AskedQuestion.objects.filter(round__turn=state.turn).order_by("number")
    assert [(row.text, row.right_answer, row.category) for row in asked] == [
        (each.text, each.payload.choices[each.payload.correct[0]], each.category)
        for each in state.round.questions
    ]
    assert [(row.kind, row.payload.choices) for row in asked] == [
        (each.kind, each.payload.choices) for each in state.round.questions
    ]
    answers = Answer.objects.order_by("question__number")
    assert {answer.participant.member_id for answer in answers} == {room.player("Ann")}
    marks = [(each.right, each.text == each.question.right_answer, each.points) for each in answers]
    assert marks == [(True, True, 100)] * 3 + [(False, False, -100)] * 2
    assert answers[0].elapsed == 2000


def test_an_aborted_round_keeps_nothing(room):
    room.start().answer("Ann").do("Host", Restart())
    assert not AskedQuestion.objects.exists()


@pytest.mark.parametrize(
    ("choices", "winners"),
    [
        ({"p1": RIGHT, "p2": WRONG}, [1]),
        ({"p1": RIGHT, "p2": RIGHT}, [1, 2]),
        ({"p1": WRONG}, []),
        ({"p1": WRONG, "p2": WRONG}, []),
    ],
)
def test_those_who_answered_and_came_first_have_won(choices, winners):
    finished = Table().start().finish_round(**choices).events[-1]
    assert [standing.player for standing in finished.standings if standing.won] == winners


@pytest.mark.parametrize(("questions", "ranked"), [(5, True), (4, False), (10, False)])
def test_only_a_round_of_the_presets_length_is_ranked(questions, ranked):
    assert Table(questions=questions).start().finish_round(p1=RIGHT).events[-1].ranked is ranked

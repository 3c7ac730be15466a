"""A round whose players have all gone."""

import pytest

from games.contract import CameBack, Joined, Left, WentAway
from games.trivia.settings import always_open

from .table import RIGHT, WRONG, Table

TEN_MINUTES = 600


def deserted(preset="classic", **options):
    """In its second question, with 1 in the lead."""
    return Table(preset, **options).play(RIGHT, WRONG).advance().tell(WentAway(1), WentAway(2))


@pytest.mark.parametrize("preset", ["classic", "countdown", "race"])
def test_it_is_held_for_ten_minutes_with_its_scores(preset):
    table = deserted(preset)
    scores = table.scores
    table.wait(TEN_MINUTES - 1).tell(CameBack(2))
    assert (table.at, table.scores) == (("question", 2), scores)
    assert scores[1] > 0


@pytest.mark.parametrize("preset", ["classic", "countdown", "race"])
def test_and_is_then_called_off(preset):
    table = deserted(preset).wait(TEN_MINUTES)
    assert (table.phase, table.view.note) == ("lobby", "aborted")


def test_its_clock_stands_still_meanwhile():
    table = Table("countdown").start().wait(4).tell(WentAway(1), WentAway(2)).wait(300)
    assert (table.view.deadline, table.view.question.removed) == (None, [])
    assert table.tell(CameBack(1)).view.deadline == table.now + 26_000
    assert table.answer(1).scores[1] == 100


def test_it_is_held_at_a_reveal_too():
    table = Table().play(RIGHT, WRONG).tell(WentAway(1), WentAway(2)).wait(300)
    assert table.tell(CameBack(1)).at == ("reveal", 1)
    assert table.wait(3).at == ("question", 2)


def test_it_is_called_off_at_once_only_when_all_have_pressed_leave():
    table = deserted().tell(Left(1))
    assert table.phase == "question"
    assert table.tell(Left(2)).phase == "lobby"


def test_a_newcomer_within_a_minute_joins_it():
    table = deserted().wait(55).tell(Joined(3))
    assert (table.at, table.scores[1]) == (("question", 2), 100)


def test_a_later_one_gets_a_new_round():
    table = deserted().wait(56).tell(Joined(3))
    assert (table.at, table.scores[1]) == (("question", 1), 0)


def test_someone_who_is_given_a_seat_but_is_not_here_changes_nothing():
    table = deserted().wait(90).tell(Joined(3), WentAway(3)).tell(CameBack(1))
    assert (table.at, table.scores[1]) == (("question", 2), 100)


def test_and_in_a_room_that_is_always_open_the_usual_settings():
    table = Table(settings=always_open("race")).configure(questions=2).start()
    table.tell(WentAway(1), WentAway(2)).wait(56).tell(Joined(3))
    assert (table.scores, table.state.settings) == ({3: 0}, always_open("race"))


def test_a_round_whose_last_answer_is_revealed_still_finishes():
    table = Table(questions=1).play(RIGHT, WRONG).tell(WentAway(1), WentAway(2))
    assert table.wait(3).view.winners == [1]

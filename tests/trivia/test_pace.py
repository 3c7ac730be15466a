"""Reading aloud, timers off, and extra time for one player."""

import msgspec
import pytest
from msgspec.structs import replace

from games.contract import GRACE_MS, Left, Refusal, WentAway
from games.live.sockets.parsing import command_in
from games.trivia.rules.commands import QuestionChanged

from .quizzes import BOOLEAN
from .table import RIGHT, Table
from .test_classic import refusal_of


class TestReadingAloud:
    def test_the_question_shows_alone_until_the_host_starts_the_clock(self):
        table = Table("hosted", read_aloud=True).start().wait(3600)
        view = table.view
        assert (view.phase, view.deadline, view.question.choices) == ("reading", None, ())
        assert (view.question.text, view.question.correct) == ("Question 1?", msgspec.UNSET)
        assert refusal_of(lambda: table.answer(1)) == "wrong_phase"
        assert refusal_of(lambda: table.configure(streak=True)) == "wrong_phase"

        table.advance()
        assert (table.view.turn, table.view.deadline) == (view.turn + 1, table.now + 20_000)
        assert table.play(RIGHT).scores[1] == 1000
        assert (table.advance().at, table.you(1).answer) == (("reading", 2), None)

    def test_a_room_that_sets_its_own_pace_never_waits_for_a_reader(self):
        assert Table("race", read_aloud=True).start().phase == "question"

    def test_a_question_retired_while_it_is_read_is_replaced(self):
        table = Table("hosted", read_aloud=True).start()
        table.bank.edits[1] = None
        table.tell(QuestionChanged(1))
        assert (table.phase, table.view.question.text) == ("reading", "Question 11?")


def test_timers_off_overrides_a_questions_own_seconds():
    table = Table("hosted", items=[replace(BOOLEAN, seconds=8)], timers=False).start().wait(3600)
    assert (table.view.deadline, table.view.question.seconds) == (None, None)
    assert table.play(1).scores[1] == 1000


class TestExtraTime:
    def test_the_question_stays_open_for_that_player_alone(self):
        table = Table("hosted", players=(1, 2, 3)).extend(1, 2).start()
        deadlines = [table.you(1).deadline, table.you(2).deadline, table.view.deadline]
        assert [each - table.now for each in deadlines] == [40_000, 20_000, 20_000]
        assert refusal_of(lambda: table.wait(21).answer(2)) == "too_late"
        assert table.wait(19, GRACE_MS - 1).phase == "question"
        assert refusal_of(lambda: table.answer(1)) == "too_late"
        assert table.wait(ms=1).phase == "reveal"

    def test_speed_is_measured_against_their_own_allowance(self):
        table = Table("hosted").extend(1, 1.5).start().wait(10).answer(2).wait(5).answer(1)
        assert table.scores == {1: 750, 2: 750}
        assert table.extend(1, 1).void(1).void(1, False).scores == {1: 750, 2: 750}

    @pytest.mark.parametrize(
        "end",
        [
            lambda table: table.answer(1),
            lambda table: table.extend(1, 1),
            lambda table: table.tell(WentAway(1)),
            lambda table: table.tell(Left(1)),
        ],
    )
    def test_someone_with_no_timer_is_waited_for_while_there_is_a_reason(self, end):
        table = Table("hosted").start().extend(1, None).wait(3600)
        assert (table.phase, table.you(1).deadline) == ("question", None)
        assert end(table).wait().phase == "reveal"

    def test_nobody_else_is_told_and_hints_keep_the_rooms_time(self):
        plain, extended = Table("countdown"), Table("countdown").extend(1, 3)
        for table in (plain, extended):
            table.start().wait(23)
        assert len(extended.view.question.removed) == 2
        assert (extended.view, extended.you(2)) == (plain.view, plain.you(2))

    def test_it_is_for_a_player_and_from_one_to_three_times(self):
        assert refusal_of(lambda: Table().extend(9, 2)) == "invalid"
        for factor in ("0.5", "3.1", '"2"'):
            frame = f'{{"id": "a", "type": "extend_time", "player": 1, "factor": {factor}}}'
            with pytest.raises(Refusal) as refused:
                command_in(frame)
            assert "factor" in refused.value.details["cause"]

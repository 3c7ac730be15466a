"""The host voids a question, adjusts a score, finishes early, or shows a wrong answer."""

import msgspec
import pytest

from games.contract import Joined, Left, RoundFinished, Unkicked
from games.trivia.rules.commands import ShowAnswer

from .quizzes import NUMBER, TYPED
from .table import RIGHT, WRONG, Table
from .test_classic import refusal_of


def places(table):
    return [(each.player, each.score, each.rank, each.won) for each in table.standings]


class TestVoid:
    def test_it_takes_back_points_and_penalties_and_can_be_undone(self):
        table = Table().play(RIGHT, WRONG).void(1).void(1)
        assert (table.scores, table.view.question.void) == ({1: 0, 2: 0}, True)
        assert (table.you(1).right, table.you(1).points) == (None, 0)
        assert (table.void(1, False).scores, table.view.voided) == ({1: 100, 2: -100}, [])

    def test_an_open_question_scores_nothing_for_answers_before_or_after(self):
        table = Table().start().answer(1).void(1).answer(2)
        assert table.scores == {1: 0, 2: 0}
        assert table.void(1, False).scores == {1: 100, 2: 100}

    def test_streaks_are_as_if_it_had_never_been_asked(self):
        table = Table("hosted", streak=True).play(RIGHT, RIGHT).play(WRONG, RIGHT)
        table.play(RIGHT, RIGHT).advance().answer(1)
        assert table.void(2).scores == {1: 2100, 2: 2100}
        assert table.answer(2).scores == {1: 3300, 2: 3300}
        assert table.void(2, False).scores == {1: 3100, 2: 4600}

    @pytest.mark.parametrize("number", [-1, 0, 2])
    def test_only_a_question_already_asked(self, number):
        assert refusal_of(lambda: Table().void(number)) == "wrong_phase"
        assert refusal_of(lambda: Table().start().void(number)) == "invalid"


class TestAdjust:
    def test_adjustments_add_up_show_at_once_and_end_with_the_round(self):
        table = Table("hosted").start().adjust(2, 50).adjust(2, -80)
        assert (table.scores, table.you(2).rank) == ({1: 0, 2: -30}, 2)
        assert table.finish_round().start().scores == {1: 0, 2: 0}

    def test_only_a_player_of_this_round_and_within_the_limit(self):
        table = Table("hosted").play(RIGHT).adjust(1, 1_000_000)
        assert refusal_of(lambda: table.adjust(1, 1)) == "invalid"
        assert refusal_of(lambda: table.adjust(3, 1)) == "invalid"
        assert refusal_of(lambda: table.finish().tell(Joined(3)).adjust(3, 1)) == "invalid"


@pytest.mark.parametrize(
    ("correct", "ranked"),
    [
        (lambda table: table.void(1), False),
        (lambda table: table.adjust(1, 5), False),
        (lambda table: table.void(1).void(1, False).adjust(1, 5).adjust(1, -5), True),
    ],
)
def test_a_corrected_round_is_not_ranked(correct, ranked):
    assert correct(Table().play(RIGHT)).finish_round().events[-1].ranked is ranked


@pytest.mark.parametrize(
    ("answers", "undone", "ranked"),
    [
        ((RIGHT, WRONG, None), False, False),
        ((RIGHT, WRONG, None), True, True),
        ((RIGHT, RIGHT, WRONG), False, True),
        ((WRONG, RIGHT, WRONG), False, True),
        ((None, WRONG, WRONG), False, True),
    ],
)
def test_a_kick_unranks_a_round_only_if_no_finalist_reaches_that_score(answers, undone, ranked):
    table = Table(players=(1, 2, 3)).play(*answers).kick(1)
    if undone:
        table.tell(Unkicked(1), Joined(1))
    assert table.finish_round().events[-1].ranked is ranked


class TestAtThePodium:
    def test_a_correction_can_change_the_winner_among_the_same_people(self):
        table = Table("hosted", players=(1, 2, 3)).play(RIGHT, WRONG, RIGHT).tell(Left(3))
        table.finish().tell(Joined(4), Left(2)).adjust(2, 400).void(1)
        assert places(table) == [(1, 0, 2, False), (2, 400, 1, True), (3, 0, 3, False)]
        assert table.view.winners == [2]

    def test_the_round_keeps_its_scoring_though_the_next_ones_is_chosen(self):
        table = Table("hosted", streak=True).play(RIGHT).play(RIGHT).finish()
        assert table.configure(preset="classic").void(1).void(1, False).scores[1] == 2100

    def test_a_timed_podium_starts_again_so_that_the_room_sees_it(self):
        table = Table().play(RIGHT).finish().wait(9).adjust(2, 500)
        assert table.view.deadline == table.now + 10_000


class TestFinishNow:
    def test_an_open_question_is_dropped_and_those_who_saw_no_other_have_no_place(self):
        table = Table().play(RIGHT, WRONG).advance().tell(Joined(3)).answer(2).finish()
        assert (table.at, table.view.question.of) == (("finished", 1), 1)
        placed = [(row.player, row.score, row.rank) for row in table.view.board if row.placed]
        assert placed == [(1, 100, 1), (2, -100, 2)]

    def test_it_needs_a_revealed_question_and_ends_a_round_once(self):
        assert refusal_of(Table().start().finish) == "wrong_phase"
        events = Table().play(RIGHT).finish().finish().events
        assert sum(isinstance(event, RoundFinished) for event in events) == 1

    def test_a_longer_round_cut_to_the_usual_length_is_not_ranked(self):
        table = Table(questions=8)
        for _ in range(5):
            table.play(RIGHT)
        assert not table.finish().events[-1].ranked


class TestCommonestAnswers:
    def answered(self, item, field, answers):
        table = Table("hosted", players=range(len(answers)), items=[item]).start()
        for player, given in enumerate(answers):
            table.give(player, **{field: given})
        return table

    def given(self, table):
        return [msgspec.structs.astuple(each) for each in table.view.question.given]

    def test_numbers_are_listed_commonest_first(self):
        table = self.answered(NUMBER, "number", [40.0, 26.2, 26.2, 100.0])
        assert self.given(table) == [("26.2", 2, False), ("40", 1, True), ("100", 1, False)]

    def test_no_typed_text_shows_that_the_host_did_not_write_or_pick(self):
        table = self.answered(TYPED, "text", ["SAOPA ULO", "rude", "rude", "rude", "Rio", "rio"])
        assert self.given(table) == [("São Paulo", 1, True)]
        table.tell(ShowAnswer(table.state.turn, "RIO"))
        assert self.given(table) == [("Rio", 2, False), ("São Paulo", 1, True)]
        assert self.given(table.accept("Rio"))[0] == ("Rio", 2, True)
        assert refusal_of(lambda: table.tell(ShowAnswer(table.state.turn, "Lima"))) == "invalid"

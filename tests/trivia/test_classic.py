import pytest

from games.contract import CameBack, Joined, Left, Refusal, RoundFinished, Standing, WentAway
from games.trivia.rules.commands import Answer, Stop

from .table import RIGHT, WRONG, Table


def refusal_of(action):
    with pytest.raises(Refusal) as refused:
        action()
    return refused.value.code


def test_a_round_is_five_untimed_questions_begun_by_the_host():
    table = Table().wait(3600)
    assert table.phase == "lobby"
    table.start().wait(3600)
    assert (table.at, table.view.question.of, table.view.deadline) == (("question", 1), 5, None)


def test_right_wins_a_hundred_and_wrong_loses_a_hundred_at_once():
    table = Table(players=(1, 2, 3)).start().answer(1, RIGHT).answer(2, WRONG)
    assert table.scores == {1: 100, 3: 0, 2: -100}
    assert [(table.you(p).right, table.you(p).points) for p in (1, 2, 3)] == [
        (True, 100),
        (False, -100),
        (None, None),
    ]
    assert [row.answered for row in table.view.board] == [True, False, True]


def test_a_player_answers_once_even_after_leaving_and_joining_again():
    table = Table().start().answer(1, WRONG)
    assert refusal_of(lambda: table.answer(1)) == "already_answered"
    table.tell(Left(1)).tell(Joined(1))
    assert refusal_of(lambda: table.answer(1)) == "already_answered"
    assert table.scores[1] == -100


@pytest.mark.parametrize("choice", [-1, 4, 2**70])
def test_a_choice_that_is_not_on_offer_is_refused(choice):
    assert refusal_of(lambda: Table().start().answer(1, choice)) == "invalid"


def test_an_answer_to_another_turn_is_refused():
    table = Table().start()
    first = table.state.turn
    table.advance().advance()
    assert refusal_of(lambda: table.tell(Answer(first, RIGHT), player=1)) == "stale_turn"


def test_the_answer_shows_for_three_seconds_once_all_have_answered():
    table = Table().start().answer(1).answer(2, WRONG)
    assert (table.view.question.correct, table.view.question.spread) == ((RIGHT,), [1, 0, 1, 0])
    assert table.wait(ms=2999).at == ("reveal", 1)
    assert table.wait(ms=1).at == ("question", 2)


@pytest.mark.parametrize("going", [Left(2), WentAway(2)])
def test_the_question_closes_when_the_last_one_awaited_goes(going):
    assert Table().start().answer(1).tell(going).phase == "reveal"


def test_a_late_joiner_plays_the_current_question_and_is_waited_for():
    table = Table().start().answer(1).tell(Joined(3)).answer(2)
    assert table.phase == "question"
    assert table.answer(3).at == ("reveal", 1)


def test_someone_away_keeps_their_score_and_is_waited_for_again_on_returning():
    table = Table(players=(1, 2, 3)).start().answer(3).advance().advance().tell(WentAway(3))
    assert [(row.player, row.score) for row in table.view.board if row.away] == [(3, 100)]
    assert table.tell(CameBack(3)).answer(1).answer(2).phase == "question"


def test_the_winner_shows_for_ten_seconds_and_then_all_start_again_at_zero():
    table = Table().start().finish_round(p1=RIGHT, p2=WRONG)
    assert (table.view.winners, table.scores) == ([1], {1: 500, 2: -500})
    assert table.wait(ms=9999).phase == "finished"
    assert (table.wait(ms=1).at, table.scores) == (("question", 1), {1: 0, 2: 0})
    assert table.view.winners == []


def test_all_who_tie_win_and_the_next_rank_is_skipped():
    table = Table(players=(1, 2, 3, 4)).start().finish_round(p1=RIGHT, p2=WRONG, p3=RIGHT)
    assert table.view.winners == [1, 3]
    [finished] = [event for event in table.events if isinstance(event, RoundFinished)]
    assert finished.standings == (
        Standing(1, 500, 1, True, won=True),
        Standing(2, -500, 3, True),
        Standing(3, 500, 1, True, won=True),
        Standing(4, 0, 4, False),
    )


def test_the_podium_keeps_a_winner_who_leaves_and_gives_a_newcomer_no_place_on_it():
    table = Table().start().finish_round(p1=RIGHT, p2=RIGHT).tell(Left(1), Joined(3))
    assert table.view.winners == [1, 2]
    assert [(row.player, row.rank) for row in table.view.board] == [(1, 1), (2, 1), (3, 3)]


def test_the_podium_counts_its_finalists_who_come_before_anyone_who_returns():
    table = Table(players=(1, 2, 3)).play(RIGHT, WRONG, WRONG).tell(Left(1))
    assert table.view.finalist_count == 0
    table.finish_round().tell(Left(2), Joined(1), Joined(4))
    assert (table.view.finalist_count, list(table.scores)) == (2, [2, 3, 1, 4])
    assert table.kick(3).view.finalist_count == 1


def test_a_kicked_winner_comes_off_the_podium():
    table = Table().start().finish_round(p1=RIGHT, p2=WRONG).tell(Left(1, kicked=True))
    assert (table.view.winners, list(table.scores)) == ([2], [2])


@pytest.mark.parametrize("going", [Left, WentAway])
def test_a_round_is_aborted_when_all_have_gone_and_the_next_to_come_starts_another(going):
    table = Table().start().answer(1).advance().advance().tell(going(1), going(2))
    assert (table.wait(3600).phase, table.view.note) == ("lobby", "aborted")
    assert not any(isinstance(event, RoundFinished) for event in table.events)
    assert table.tell(Joined(3)).at == ("question", 1)
    assert set(table.scores.values()) == {0}


def test_a_round_whose_last_answer_is_out_finishes_even_if_all_go():
    table = Table(questions=1).start().answer(1).answer(2, WRONG).tell(WentAway(1), WentAway(2))
    assert table.wait(3).view.winners == [1]
    assert table.wait(10).phase == "lobby"


def test_a_round_needs_someone_to_play_it():
    assert refusal_of(Table(players=()).start) == "no_players"


def test_a_running_round_can_be_neither_started_nor_configured():
    table = Table().start()
    assert refusal_of(table.start) == "wrong_phase"
    assert refusal_of(lambda: table.configure(category=9)) == "wrong_phase"


def test_stopping_waits_in_the_lobby_for_the_host():
    table = Table(autostart=True).answer(1).tell(Stop()).tell(Joined(3)).wait(3600)
    assert (table.phase, set(table.scores.values())) == ("lobby", {0})


def test_an_empty_bank_leaves_the_room_in_the_lobby_and_says_why():
    table = Table()
    table.bank.empty = True
    assert (table.start().phase, table.view.note) == ("lobby", "no_questions")


def test_a_board_of_more_than_fifty_shows_the_top_twenty_and_each_player_their_own_place():
    assert len(Table(players=range(50)).view.board) == 50
    table = Table(players=range(51)).start().answer(50).answer(0, WRONG)
    assert [row.player for row in table.view.board] == [50, *range(1, 20)]
    assert (table.you(0).rank, len(table.views.board())) == (51, 51)


class TestPatience:
    def test_the_one_silent_player_is_waited_for_a_minute_after_the_others_answered(self):
        table = Table(players=(1, 2, 3)).start().answer(1).wait(30).answer(2)
        assert table.wait(ms=59_999).phase == "question"
        assert (table.wait(ms=1).phase, table.you(3).idle) == ("reveal", True)

    def test_they_are_not_waited_for_again(self):
        table = Table().start().answer(1).wait(63)
        assert table.answer(1).at == ("reveal", 2)

    def test_until_they_answer(self):
        table = Table().start().answer(1).wait(63).answer(2).answer(1).wait(3)
        assert table.answer(1).at == ("question", 3)

    def test_or_say_that_they_are_back(self):
        table = Table().start().answer(1).wait(63).tell(Joined(2))
        assert table.answer(1).at == ("question", 2)

    def test_several_who_are_still_thinking_are_not_hurried(self):
        assert Table(players=(1, 2, 3)).start().answer(1).wait(3600).at == ("question", 1)

    def test_a_late_joiner_gets_a_minute_of_their_own(self):
        table = Table().start().answer(1).wait(59).tell(Joined(3)).tell(Left(2))
        assert table.wait(59).phase == "question"

    def test_leaving_and_joining_again_does_not_buy_another_minute(self):
        table = Table().start().answer(1).tell(Joined(3)).answer(2).wait(50)
        assert table.tell(Left(3), Joined(3)).wait(10).phase == "reveal"

    def test_it_is_forgotten_in_a_round_with_a_clock(self):
        table = Table().start().answer(1).wait(63).tell(Stop()).configure(preset="race")
        assert table.start().answer(1).phase == "question"


def test_someone_who_joins_after_the_last_question_closed_cannot_win():
    table = Table(questions=2).play(WRONG, WRONG).play(None, WRONG).tell(Joined(3))
    assert table.wait(3).view.winners == [1]


def test_someone_who_never_answered_has_no_place_and_their_zero_wins_nothing():
    table = Table(players=(1, 2, 3), questions=4).tell(WentAway(1))
    table.play(None, RIGHT, WRONG)
    for _ in range(3):
        table.play(None, WRONG, WRONG)
    view = table.advance().view
    board = [(row.player, row.score, row.rank, row.placed) for row in view.board]
    assert board == [(2, -200, 1, True), (3, -400, 2, True), (1, 0, 3, False)]
    assert (view.winners, view.finalist_count, table.you(1).placed) == ([2], 2, False)


def test_nobody_wins_when_all_tie_on_zero_or_less():
    view = Table(questions=1).play(WRONG, WRONG).advance().view
    assert [(row.score, row.rank) for row in view.board] == [(-100, 1), (-100, 1)]
    assert (view.winners, view.winner_count, view.counted) == ([], 0, True)


def test_a_round_that_nobody_answered_does_not_count():
    view = Table("hosted", questions=1).play().advance().view
    assert (view.phase, view.winners, view.counted) == ("finished", [], False)


def test_an_aborted_room_that_becomes_a_hosted_quiz_waits_for_its_host():
    table = Table().start().tell(Left(1), Left(2)).configure(preset="hosted")
    assert table.tell(Joined(3)).phase == "lobby"

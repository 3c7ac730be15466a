import msgspec
import pytest

from games.contract import GRACE_MS, CameBack, Joined, Left, WentAway
from games.trivia.game import TRIVIA
from games.trivia.settings import always_open

from .table import RIGHT, WRONG, Table, question
from .test_classic import refusal_of


class TestDeadline:
    def test_the_game_moves_on_when_nobody_answers(self):
        table = Table("countdown").start()
        assert table.view.deadline == table.now + 30_000
        assert table.wait(30, GRACE_MS - 1).at == ("question", 1)
        assert table.wait(ms=1).at == ("reveal", 1)
        assert table.wait(3).at == ("question", 2)

    def test_an_answer_just_before_it_counts_and_one_just_after_does_not(self):
        table = Table("race").start().wait(30).answer(1).wait(ms=1)
        assert refusal_of(lambda: table.answer(2)) == "too_late"
        assert table.scores == {1: 10, 2: 0}

    def test_the_question_closes_early_once_all_who_are_here_have_answered(self):
        assert Table("race").start().tell(WentAway(2)).answer(1).phase == "reveal"

    def test_but_not_while_most_are_away(self):
        table = Table("race", players=(1, 2, 3)).start().tell(WentAway(2), WentAway(3)).answer(1)
        assert table.wait(29).phase == "question"
        assert table.tell(CameBack(2)).answer(2).phase == "reveal"

    def test_a_round_survives_a_wifi_drop_shorter_than_the_question(self):
        table = Table("race").start().answer(1).tell(WentAway(1), WentAway(2)).wait(20)
        assert table.tell(CameBack(1), CameBack(2)).at == ("question", 1)
        assert table.scores[1] == 25


class TestHints:
    def test_one_wrong_choice_goes_at_half_time_and_another_at_three_quarters(self):
        table = Table("countdown").start()
        turn = table.view.turn
        gone = [len(table.wait(ms=ms).view.question.removed) for ms in (14_999, 1, 7499, 1, 7500)]
        assert gone == [0, 1, 1, 2, 2]
        assert RIGHT not in table.view.question.removed
        assert table.view.turn == turn

    @pytest.mark.parametrize("count", [2, 3, 4, 6])
    def test_they_always_leave_two(self, count):
        table = Table("countdown").start()
        table.state.round.questions[0] = question(1, choices=tuple("abcdef"[:count]), correct=(0,))
        assert count - len(table.wait(30).view.question.removed) == max(2, count - 2)

    def test_a_removed_choice_is_refused_and_another_may_be_picked(self):
        table = Table("countdown").start().wait(15)
        assert refusal_of(lambda: table.answer(1, table.view.question.removed[0])) == "invalid"
        assert table.answer(1).scores[1] == 50

    def test_they_are_off_unless_asked_for(self):
        assert Table("race").start().wait(29).view.question.removed == []
        assert len(Table("race", hints=True).start().wait(29).view.question.removed) == 2


class TestHosted:
    def test_no_view_differs_between_a_right_and_a_wrong_answer_before_the_reveal(self):
        def seen(choice):
            table = Table("hosted", streak=True).team_up(7, 1).team_up(8, 2)
            table.play(RIGHT, RIGHT).finish().start().play(RIGHT, RIGHT).advance().answer(1, choice)
            yield look(table)
            for number in (1, 2):
                yield look(table.void(number))
                yield look(table.void(number, False))

        def look(table):
            you = msgspec.structs.replace(table.you(1), answer=None)
            return table.view, table.views.board(), you, table.you(2)

        assert list(seen(RIGHT)) == list(seen(WRONG))

    def test_the_reveal_shows_results_and_waits_for_the_host(self):
        table = Table("hosted").start().answer(1).answer(2, WRONG).wait(3600)
        assert (table.at, table.you(1).right, table.scores) == (
            ("reveal", 1),
            True,
            {1: 1000, 2: 0},
        )
        assert table.advance().at == ("question", 2)

    def test_away_players_are_waited_for_until_time_is_up(self):
        table = Table("hosted", players=(1, 2, 3)).start().tell(WentAway(3)).answer(1).answer(2)
        assert table.wait(20).phase == "question"
        assert table.wait(ms=GRACE_MS).phase == "reveal"

    def test_an_empty_room_is_not_aborted(self):
        table = Table("hosted").start().answer(1).tell(WentAway(1), Left(2)).wait(3600)
        assert (table.advance().at, table.scores) == (("question", 2), {1: 1000})

    def test_the_podium_stays(self):
        table = Table("hosted").start().finish_round(p1=RIGHT).wait(86_400)
        assert (table.phase, table.view.winners, table.view.deadline) == ("finished", [1], None)

    def test_no_player_ever_runs_it(self):
        assert not TRIVIA.permissions(Table("hosted").state).deputy


class TestRace:
    def test_the_next_question_follows_a_visible_countdown(self):
        table = Table("race").start().advance()
        assert table.view.deadline == table.now + 5000

    def test_final_scores_show_for_ten_seconds_and_then_the_lobby_with_scores_reset(self):
        table = Table("race").start().finish_round(p1=RIGHT)
        assert table.wait(ms=9999).scores == {1: 250, 2: 0}
        assert (table.wait(3600).phase, table.scores) == ("lobby", {1: 0, 2: 0})

    def test_any_player_may_change_the_round_but_not_the_kind_of_game(self):
        table = Table("race").configure(in_control=False, questions=3, seconds=None, category=21)
        assert (table.state.settings.questions, table.state.settings.category) == (3, 21)
        for change in ({"preset": "classic"}, {"autostart": True}):
            assert (
                refusal_of(lambda c=change: table.configure(in_control=False, **c)) == "forbidden"
            )


class TestStartingByItself:
    def test_classic_starts_with_the_first_player(self):
        table = Table(players=(), autostart=True).wait(60)
        assert table.phase == "lobby"
        assert table.tell(Joined(1)).at == ("question", 1)

    def test_race_waits_fifteen_seconds_before_each_round(self):
        table = Table("race", autostart=True)
        assert table.wait(ms=14_999).phase == "lobby"
        assert table.wait(ms=1).phase == "question"
        table.finish_round().wait(10)
        assert (table.phase, table.view.deadline) == ("lobby", table.now + 15_000)

    def test_players_may_start_only_to_cut_that_wait_short(self):
        assert "start" in TRIVIA.permissions(Table("race", autostart=True).state).player_controls
        assert "start" not in TRIVIA.permissions(Table("race").state).player_controls

    def test_the_wait_is_called_off_when_everyone_leaves(self):
        table = Table("race", autostart=True).tell(Left(1), Left(2))
        assert (table.view.deadline, table.wait(60).phase) == (None, "lobby")

    def test_it_tries_an_empty_bank_again(self):
        table = Table(players=(), autostart=True)
        table.bank.empty = True
        table.tell(Joined(1)).wait(60)
        table.bank.empty = False
        assert table.wait(15).phase == "question"


class TestStandingRooms:
    def test_away_players_are_dropped_between_rounds_and_not_during_one(self):
        table = Table(settings=always_open("classic")).tell(WentAway(2)).finish_round(p1=RIGHT)
        assert list(table.scores) == [1, 2]
        assert list(table.wait(10).scores) == [1]

    def test_two_idle_tabs_do_not_stall_a_newcomer(self):
        table = Table(settings=always_open("classic"), players=(1, 2, 3)).answer(3).wait(60)
        assert table.phase == "reveal"

    def test_a_stream_of_newcomers_does_not_keep_an_idle_tab_awaited(self):
        table = Table(settings=always_open("classic")).answer(1).wait(50).tell(Joined(3)).answer(3)
        assert table.wait(10).phase == "reveal"

    def test_the_settings_go_back_to_the_preset_when_the_room_empties(self):
        table = Table(settings=always_open("race")).configure(in_control=False, questions=50)
        assert table.tell(Left(1), Left(2)).state.settings == always_open("race")

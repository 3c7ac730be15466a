from datetime import timedelta

import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts import admin, guests
from games.contract import Advance
from games.rooms.commands import Claim, Close, HandOver, Kick, Leave, Pause, Restart
from games.rooms.engine.replica import Replica
from games.rounds.models import AskedQuestion, Participant, Round
from games.rounds.signals import round_ranked
from stats import profiles
from stats.models import Ladder, Total
from stats.report.report import Report
from stats.totals import Tally, forget_past_weeks, this_week

from .support import play_round, play_to_last_reveal, seat_account, tell_rooms, totals, user_of

pytestmark = pytest.mark.usefixtures("recounted")
WEEK = 7 * 24 * 3600


def results():
    rows = Participant.objects.placed().order_by("round", "rank", "pk")
    return [(row.user and row.user.name, row.score, row.rank, row.won) for row in rows]


def test_rounds_add_up_and_a_player_who_never_answered_gets_no_result(room):
    play_round(room.join("Cy"), Ann=5, Bob=1)
    assert results() == [("Ann", 500, 1, True), ("Bob", -300, 2, False)]
    play_round(room, Ann=3, Bob=4)
    assert totals() == totals(this_week()) == {"Ann": (2, 1, 600, 500), "Bob": (2, 1, 0, 300)}


def test_results_stand_or_fall_with_the_finishing_commit_and_are_written_once(room):
    def fail(**kwargs):
        raise OSError("The disk is full.")

    finish = Advance(play_to_last_reveal(room, Ann=5, Bob=0).game["turn"])
    round_ranked.connect(fail)
    with pytest.raises(OSError, match="disk"):
        room.send("Host", finish, id="last")
    round_ranked.disconnect(fail)
    assert (results(), totals(), AskedQuestion.objects.count()) == ([], {}, 0)

    for _ in range(2):
        room.replica = Replica()
        assert room.send("Host", finish, id="last") is None
    room.assert_a_fresh_process_agrees()
    assert totals() == {"Ann": (1, 1, 500, 500), "Bob": (1, 0, -500, -500)}


def test_a_restarted_round_counts_for_nothing(room):
    play_to_last_reveal(room, Ann=5, Bob=1).do("Host", Restart())
    assert not Round.objects.exists()


@pytest.mark.parametrize("closer", ["Host", None], ids=["by hand", "by itself"])
def test_closing_a_room_keeps_the_questions_that_were_revealed(open_bench, closer):
    room = open_bench("Ann", "Bob", preset="hosted", scoring="flat").start()
    for _ in range(4):
        room.answer("Ann").answer("Bob", right=False).advance()
    room.answer("Bob").do("Host", Pause()).drop("Ann").drop("Bob").wait(24 * 3600)
    room.do(closer, Close())
    assert results() == [("Ann", 4000, 1, True), ("Bob", 0, 2, False)]
    lines = Report(room.row).players[:]
    assert [(line.correct, line.asked) for line in lines] == [(4, 4), (0, 4)]


def test_closing_before_any_reveal_keeps_nothing(room):
    room.start().answer("Ann").do("Host", Close())
    assert not Round.objects.exists()


@pytest.mark.parametrize(("questions", "players"), [(5, {"Ann": 5}), (6, {"Ann": 5, "Bob": 1})])
def test_a_game_alone_or_of_another_length_counts_only_personally(open_bench, questions, players):
    room = play_round(open_bench("Ann", "Bob", questions=questions), **players)
    assert totals() == {}
    [tally] = profiles.tallies(user_of(room, "Ann").results.all()).values()
    assert (tally.played, tally.wins) == (1, 1)


def test_a_new_week_starts_afresh_and_old_weeks_are_forgotten(room):
    play_round(room, Ann=5, Bob=1)
    first = this_week()
    room.outage(2 * WEEK)
    play_round(room, Ann=3, Bob=4)
    assert this_week() == first + timedelta(weeks=2)
    assert totals(this_week()) == {"Ann": (1, 0, 100, 100), "Bob": (1, 1, 300, 300)}
    forget_past_weeks()
    assert (totals(first), Ladder.objects.count(), totals()["Ann"]) == ({}, 2, (2, 1, 600, 500))


def test_finishing_takes_as_many_queries_for_a_crowd_as_for_two(open_bench):
    def queries(size):
        names = {f"P{number}": number % 5 for number in range(size)}
        room = play_to_last_reveal(open_bench(*names), **names)
        with CaptureQueriesContext(connection) as captured:
            room.advance()
        return len(captured)

    queries(2)  # Makes the ladders.
    assert queries(12) == queries(2)


def test_a_guests_results_follow_them_and_the_accounts_own_result_stands(room):
    account = seat_account(room, "Ada")
    play_round(room, Ann=5, Ada=1, Bob=2)
    play_round(room, Ann=4, Bob=0)
    guests.merge(user_of(room, "Ann"), account)
    assert totals() == {"Ada": (2, 1, 0, 300), "Bob": (2, 0, -600, -100)}
    assert results()[:3] == [(None, 500, 1, True), ("Bob", -100, 2, False), ("Ada", -300, 3, False)]
    assert sum(row.right for row in profiles.accuracy(account.results.all())) == 1 + 4


@pytest.mark.parametrize(
    ("players", "expected"),
    [
        ({"Ann": 5, "Bob": 0}, {"Ada": (1, 1, 500, 500), "Bob": (1, 0, -500, -500)}),
        ({"Ann": 5, "Bob": 0, "Ada": 3}, {"Ada": (1, 0, 100, 100), "Bob": (1, 0, -500, -500)}),
        ({"Ann": 5, "Ada": 3}, {}),
    ],
)
def test_a_merge_counts_before_the_room_has_heard_of_it(room, players, expected):
    account = seat_account(room, "Ada")
    play_to_last_reveal(room, **players)
    guests.merge(user_of(room, "Ann"), account)
    room.advance()
    assert (totals(), account.results.count()) == (expected, 1)


def test_a_seat_that_changes_hands_leaves_earlier_results_and_answers_behind(room):
    play_round(room, Ann=5, Bob=1).advance().drop("Ann").wait(6)
    room.connect("Cy").do("Cy", Claim("Ann")).do("Host", HandOver(room.player("Cy")))
    play_round(room, Cy=2, Bob=1)
    for name, right, score in [("Ann", 5, 500), ("Cy", 2, -100)]:
        user = user_of(room, name)
        assert list(profiles.tallies(user.results.all()).values()) == [Tally.of(score, won=True)]
        assert sum(row.right for row in profiles.accuracy(user.results.all())) == right


def test_a_ban_takes_a_player_off_the_tables_until_it_is_lifted(room):
    play_round(room, Ann=5, Bob=1)
    play_to_last_reveal(room, Ann=5, Bob=1)
    admin.ban(user_of(room, "Ann"))
    room.advance()
    assert list(totals()) == ["Bob"]
    admin.unban(user_of(room, "Ann"))
    assert totals()["Ann"] == totals(this_week())["Ann"] == (2, 2, 1000, 500)


def test_a_guest_who_hosts_without_playing_keeps_the_room_on_logging_in(room):
    account = seat_account(room, "Ada")
    guests.merge(user_of(room, "Host"), account)
    tell_rooms(room)
    assert room.row.host == account


def test_the_recount_names_a_total_or_a_score_that_is_wrong(room, capsys):
    ann = user_of(play_round(room, Ann=5, Bob=1), "Ann")
    call_command("check_statistics")
    assert capsys.readouterr().out == "4 totals agree with 2 results.\n"
    for rows, field, true, fault in [
        (Total.objects.filter(user=ann), "wins", 1, f"user {ann.pk}, trivia classic, all time"),
        (Participant.objects.filter(user=ann), "score", 500, "answers do not add up to 7"),
        (Round.objects.all(), "players", 2, "does not have 7 results"),
    ]:
        rows.update(**{field: 7})
        with pytest.raises(CommandError, match=fault):
            call_command("check_statistics")
        rows.update(**{field: true})


def test_leaving_escapes_no_score_and_wins_nothing_but_a_kick_leaves_no_result(room):
    play_to_last_reveal(room.join("Cy").join("Di"), Ann=3, Bob=5, Cy=0, Di=4)
    room.do("Bob", Leave()).do("Cy", Leave()).do("Host", Kick(room.player("Di"))).advance()
    assert results() == [("Ann", 100, 1, True), ("Bob", 500, 2, False), ("Cy", -500, 3, False)]
    assert (room.scores, room.game["winners"]) == ({"Ann": 100}, [room.player("Ann")])
    room.assert_a_fresh_process_agrees()


def test_a_round_in_which_nobody_took_part_stores_nothing(room):
    assert play_round(room).phase == "finished"
    assert (Round.objects.count(), AskedQuestion.objects.count()) == (0, 0)

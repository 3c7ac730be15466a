"""What a long quiz costs to host and to play. Work is counted, never timed."""

import sys
from collections import Counter

import pytest
from django.db import connection
from msgspec.structs import replace

from accounts.personal_data import delete_account
from games.quizzes.editor import changes
from games.quizzes.models import DealtQuestion, QuizQuestion
from games.rooms.commands import Close, Restart
from games.rooms.engine import journal
from games.trivia.rules.commands import Finish, Stop

from .quizzes import CHOICE, POLL
from .table import Table
from .test_own_quiz import choose, quiz_of


def numbered(count, words=""):
    return [replace(CHOICE, text=f"{words}{number}") for number in range(1, count + 1)]


def asked_from_now_on(room):
    texts = []
    while room.phase != "finished":
        texts.append(room.game["question"]["text"])
        room.advance().advance().assert_a_fresh_process_agrees()
    return texts


def test_hosting_and_restarting_write_only_the_question_that_is_asked(room):
    choose(room, quiz_of(room, "Host", numbered(300, "long " * 300)))
    written = []

    def watch(execute, statement, params, many, context):
        written.append(str(params))
        return execute(statement, params, many, context)

    with connection.execute_wrapper(watch):
        room.start().replica.take_snapshot()
        room.do("Host", Restart())
        assert room.game["question"]["of"] == 300
    assert "".join(written).count("long " * 300) == 3
    assert (QuizQuestion.objects.count(), DealtQuestion.objects.count()) == (300, 300)


def test_each_round_plays_the_quiz_as_it_was_at_its_start(open_bench):
    first, second = open_bench("Ann", preset="hosted"), open_bench("Bob", preset="hosted")
    quiz = quiz_of(first, "Host", numbered(4))
    _one, two, three, four = quiz.questions.values_list("pk", flat=True)
    choose(first, quiz)
    first.start()
    changes.rewrite(quiz, two, replace(CHOICE, text="edited").question())
    changes.remove(quiz, three)
    changes.move(quiz, four, to=1)
    changes.add(quiz, [replace(CHOICE, text="added").question()])
    quiz.owner_id = second.login("Host").user_id
    quiz.save()
    choose(second, quiz)
    second.start()
    changes.rewrite(quiz, two, replace(CHOICE, text="edited again").question())
    quiz.delete()

    assert asked_from_now_on(first) == ["1", "2", "3", "4"]
    assert asked_from_now_on(second) == ["4", "1", "edited", "added"]
    assert not QuizQuestion.objects.exists()


@pytest.mark.parametrize("ending", [Stop, Restart, Close, Finish])
def test_a_deleted_accounts_questions_go_however_their_round_ends(room, ending):
    quiz = quiz_of(room, "Host", numbered(3))
    choose(room, quiz)
    room.start().advance()
    unplayed = quiz_of(room, "Ann")
    delete_account(unplayed.owner)
    quiz.delete()
    assert QuizQuestion.objects.count() == 3
    room.do("Host", Finish(room.game["turn"]) if ending is Finish else ending())
    assert not QuizQuestion.objects.exists()


def lines_run_in_a_round(items):
    """With a streak that never ends, in teams, and with every screen drawn at every step."""
    table = Table("hosted", items=items, streak=True).team_up(1, 1).team_up(2, 2).start()
    events = Counter()

    def count(frame, event, argument):
        events[event] += 1
        return count

    before = sys.gettrace()
    sys.settrace(count)
    try:
        while table.phase != "finished":
            if table.phase == "question":
                table.answer(1, items[0].correct[0] if items[0].correct else 0).you(1)
            table.advance().you(1)
        table.void(1)
    finally:
        sys.settrace(before)
    return events["line"]


@pytest.mark.once
@pytest.mark.parametrize("item", [CHOICE, POLL])
def test_ten_times_the_questions_take_ten_times_the_work(item):
    assert lines_run_in_a_round([item] * 300) < 10.2 * lines_run_in_a_round([item] * 30)


@pytest.mark.once
def test_a_long_rounds_snapshots_add_up_to_a_few_times_its_last(room, monkeypatch):
    monkeypatch.setattr("games.rooms.engine.replica.EVENTS_BETWEEN_SNAPSHOTS", 5)
    choose(room, quiz_of(room, "Host", numbered(100)))
    sizes = []
    room.start()
    while room.replica.state.phase != "finished":
        if room.advance().replica.snapshot_is_due:
            room.replica.take_snapshot()
            sizes.append(journal.read_snapshot(room.replica.game, room.replica.match_id)[2])
    assert len(sizes) > 3
    assert sum(sizes) < 5 * sizes[-1]

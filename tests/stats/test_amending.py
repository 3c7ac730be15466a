"""The host corrects a round at its podium."""

import pytest

from accounts import guests
from accounts.personal_data import collect, delete_account
from games.quizzes import own
from games.rooms.commands import Configure
from games.trivia.models import GivenAnswer, Score
from games.trivia.rules.commands import Adjust, Answer, Void
from stats import answers
from stats.models import Result, Round
from stats.recount import faults
from tests.trivia.quizzes import TYPED

from .support import play_round, seat_account, totals, user_of

pytestmark = pytest.mark.usefixtures("recounted")


def results(round):
    return {each.name: (each.score, each.rank, each.won) for each in round.results.all()}


def test_an_amended_round_has_new_results_and_leaves_the_rankings(room):
    play_round(play_round(room, Ann=1, Bob=2), Ann=5, Bob=4)
    room.do("Host", Void(5)).do("Host", Adjust(room.player("Bob"), 1))

    first, second = Round.objects.order_by("turn")
    assert results(second) == {"Ann": (400, 2, False), "Bob": (401, 1, True)}
    assert (first.ranked, second.ranked) == (True, False)
    assert totals() == {"Ann": (1, 0, -300, -300), "Bob": (1, 1, -100, -100)}


def test_a_void_question_is_out_of_personal_statistics_until_it_is_restored(client, room):
    def marks():
        rows = answers.accuracy(user_of(room, "Ann"))
        return sum(row.right for row in rows), sum(row.answered for row in rows)

    play_round(room, Ann=2).do("Host", Void(1))
    assert marks() == (1, 4)
    client.force_login(user_of(room, "Ann"))
    assert client.get(Round.objects.get().get_absolute_url()).text.count("Void:") == 1
    room.do("Host", Void(1, void=False))
    assert marks() == (2, 5)


@pytest.mark.parametrize("answering", [{"Ann": 0}, {}], ids=["others answered", "nobody answered"])
def test_points_from_the_host_give_a_result_to_someone_who_never_answered(room, answering):
    play_round(room, **answering).do("Host", Adjust(room.player("Bob"), 50))
    assert results(Round.objects.get())["Bob"] == (50, 1, True)
    [score] = collect(user_of(room, "Bob"))["trivia_scores"]
    assert (score["points"], score["adjustment"]) == (50, 50)


def test_an_amendment_follows_a_result_that_has_changed_hands(open_bench, room):
    ada = seat_account(open_bench(), "Ada")
    play_round(room, Ann=5, Bob=1)
    guests.merge(user_of(room, "Ann"), ada)
    room.do("Host", Void(1))
    assert (ada.results.get().score, totals()) == (400, {})


def test_an_amendment_brings_back_nothing_of_a_deleted_account(room):
    quiz = own.create(user_of(room, "Host"), "Cities", [TYPED])
    room.do("Host", Configure({"quiz": quiz.pk})).start()
    for name in ("Ann", "Bob"):
        room.do(name, Answer(room.game["turn"], text=f"I am {name}"))
    room.advance()
    delete_account(user_of(room, "Ann"))
    room.do("Host", Void(1))
    assert set(GivenAnswer.objects.values_list("text", flat=True)) == {"", "I am Bob"}
    assert set(Result.objects.values_list("name", "score")) == {("Deleted player", 0), ("Bob", 0)}


def test_the_recount_notices_a_score_that_the_report_would_get_wrong(room):
    play_round(room, Ann=5)
    kept = Score.objects.filter(member=room.player("Ann"))
    kept.update(points=499)
    assert len(list(faults())) == 1
    kept.update(points=500)

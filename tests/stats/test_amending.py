"""The host corrects a round at its podium."""

from functools import partial

import pytest

from accounts import admin, guests
from accounts.personal_data import delete_account
from games.rooms.commands import Configure, Kick, Unkick
from games.rounds.models import Answer as StoredAnswer
from games.rounds.models import Participant, Round
from games.trivia.rules.commands import Adjust, Answer, ExtendTime, Void
from stats import profiles
from stats.recount import faults
from stats.report.report import Report
from tests.accounts.support import data_of
from tests.trivia.quizzes import TYPED, create_quiz

from .support import play_round, seat_account, tell_rooms, totals, user_of

pytestmark = pytest.mark.usefixtures("recounted")


def results(round):
    return {
        each.name: (each.score, each.rank, each.won) for each in round.participants.placed().all()
    }


def test_an_amended_round_has_new_results_and_leaves_the_rankings(room):
    play_round(play_round(room, Ann=1, Bob=2), Ann=5, Bob=4)
    room.do("Host", Void(5)).do("Host", Adjust(room.player("Bob"), 1))

    first, second = Round.objects.order_by("turn")
    assert results(second) == {"Ann": (400, 2, False), "Bob": (401, 1, True)}
    assert (first.ranked, second.ranked) == (True, False)
    assert totals() == {"Ann": (1, 0, -300, -300), "Bob": (1, 1, -100, -100)}


def places(room):
    """On the podium, in the report and in the statistics."""
    names = {room.player(name): name for name in ("Ann", "Bob", "Cy")}
    stored = Round.objects.get().participants.placed()
    assert room.game["winners"] == [each.member_id for each in stored if each.won]
    ranks = {names[each.member_id]: each.rank for each in stored}
    assert {names[line.player]: line.rank for line in Report(room.row).players[:]} == ranks
    assert all(row["rank"] == ranks[row["name"]] for row in room.game["board"])
    return sorted(ranks, key=ranks.get)


@pytest.fixture
def podium(open_bench):
    return play_round(open_bench("Ann", "Bob", "Cy"), Ann=5, Bob=4, Cy=3)


def test_a_winner_kicked_at_the_podium_comes_last_everywhere_until_it_is_undone(podium):
    ann = podium.player("Ann")
    assert places(podium.do("Host", Kick(ann))) == ["Bob", "Cy", "Ann"]
    assert (Round.objects.get().ranked, totals()) == (False, {})
    assert places(podium.do("Host", Unkick(ann))) == ["Ann", "Bob", "Cy"]


def test_kicking_a_loser_at_the_podium_costs_nobody_their_ranked_game(podium):
    before = totals()
    assert places(podium.do("Host", Kick(podium.player("Bob")))) == ["Ann", "Cy", "Bob"]
    assert (Round.objects.get().ranked, totals()) == (True, before)


def test_a_ban_at_the_podium_is_a_kick_until_the_player_joins_again(podium):
    admin.ban(user_of(podium, "Ann"))
    tell_rooms(podium)
    assert places(podium) == ["Bob", "Cy", "Ann"]
    admin.unban(user_of(podium, "Ann"))
    assert places(podium.join("Ann")) == ["Ann", "Bob", "Cy"]


def test_a_kick_after_the_podium_moves_nobody(podium):
    podium.advance().do("Host", Kick(podium.player("Ann")))
    assert results(Round.objects.get())["Ann"] == (500, 1, True)
    first = Report(podium.row).players[:1][0]
    assert (first.name, first.rank) == ("Removed player", 1)


def test_only_the_host_may_do_themselves_a_favour(room):
    room.join("Host").start()
    for favour in (partial(Adjust, points=50), partial(ExtendTime, factor=2)):
        room.do("Host", favour(room.player("Host")))
    room.drop("Host").wait(70)
    assert room.frame()["room"]["deputy"] == "Ann"
    for favour in (partial(Adjust, points=50), partial(ExtendTime, factor=2)):
        assert room.send("Ann", favour(room.player("Ann"))) == "forbidden"
        room.do("Ann", favour(room.player("Bob")))
    assert room.scores == {"Ann": 0, "Bob": 50, "Host": 50}


def test_a_void_question_is_out_of_personal_statistics_until_it_is_restored(client, room):
    def marks():
        rows = profiles.accuracy(user_of(room, "Ann").results.all())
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
    [score] = data_of(user_of(room, "Bob"))["trivia_scores"]
    assert (score["points"], score["adjustment"]) == (50, 50)


def test_an_amendment_follows_a_result_that_has_changed_hands(open_bench, room):
    ada = seat_account(open_bench(), "Ada")
    play_round(room, Ann=5, Bob=1)
    guests.merge(user_of(room, "Ann"), ada)
    room.do("Host", Void(1))
    assert (ada.results.get().score, totals()) == (400, {})


def test_an_amendment_brings_back_nothing_of_a_deleted_account(room):
    quiz = create_quiz(user_of(room, "Host"), "Cities", [TYPED])
    room.do("Host", Configure({"quiz": quiz.pk})).start()
    for name in ("Ann", "Bob"):
        room.do(name, Answer(room.game["turn"], text=f"I am {name}"))
    room.advance()
    delete_account(user_of(room, "Ann"))
    room.do("Host", Void(1))
    assert {each.text for each in StoredAnswer.objects.all()} == {"", "I am Bob"}
    assert set(Participant.objects.values_list("name", "score")) == {
        ("Deleted player", 0),
        ("Bob", 0),
    }


def test_the_recount_notices_a_score_that_the_report_would_get_wrong(room):
    play_round(room, Ann=5)
    kept = Participant.objects.filter(member=room.player("Ann"))
    kept.update(score=499)
    assert len(list(faults())) == 1
    kept.update(score=500)

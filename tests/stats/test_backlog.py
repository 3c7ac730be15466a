"""A stadium's round, at a size that a test can play."""

import pytest

from games.rounds import answers
from games.rounds.models import Answer, Backlog, Round
from games.trivia.rules.commands import Void

from .support import play_round, totals, user_of

pytestmark = pytest.mark.usefixtures("recounted")
TOTALS = {"Ann": (1, 1, 500, 500), "Bob": (1, 0, 100, 100), "Cy": (1, 0, -300, -300)}


@pytest.fixture
def finished(open_bench, monkeypatch):
    monkeypatch.setattr(answers, "ANSWERS_AT_ONCE", 4)
    monkeypatch.setattr(answers, "USERS_AT_ONCE", 2)
    return play_round(open_bench("Ann", "Bob", "Cy"), Ann=5, Bob=3, Cy=1)


def test_the_standings_are_stored_at_once_and_the_rest_follows_in_parts(finished):
    assert Round.objects.get().participants.placed().count() == 3
    assert (Answer.objects.count(), totals(), Backlog.objects.count()) == (0, {}, 4 + 2)
    answers.clear_backlog()
    assert (Answer.objects.count(), totals(), Backlog.objects.count()) == (15, TOTALS, 0)


def test_a_part_that_is_cut_short_is_done_again_whole(finished, monkeypatch):
    def die(part):
        raise SystemExit

    with monkeypatch.context() as patched:
        patched.setattr(Backlog, "delete", die)
        with pytest.raises(SystemExit):
            answers.clear_backlog()
    assert Answer.objects.count() == 0
    answers.clear_backlog()
    assert (Answer.objects.count(), totals()) == (15, TOTALS)


def test_rankings_never_show_a_round_half_stored(finished, client):
    user = user_of(finished, "Ann")
    assert client.get(f"/api/v1/stats/players/{user.pk}").status_code == 200
    assert totals() == TOTALS


def test_a_void_unpacks_its_own_round_and_no_other(finished, open_bench):
    other = play_round(open_bench("Di", "Ed"), Di=5, Ed=1)
    other.do("Host", Void(1))
    stored = Answer.objects.values_list("participant__name", "question__number", "points")
    assert {name for name, _, _ in stored} == {"Di", "Ed"}
    assert [points for _, number, points in stored if number == 1] == [0, 0]

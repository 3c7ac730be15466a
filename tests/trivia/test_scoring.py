import pytest
from msgspec.structs import replace

from games.contract import Joined

from .quizzes import BOOLEAN, POLL, TYPED
from .table import RIGHT, WRONG, Table


def score(preset, ms, **settings):
    table = Table(preset, hints=False, **settings).start().wait(ms=ms).answer(1).advance()
    return table.scores[1]


@pytest.mark.parametrize(
    ("ms", "points"),
    [(0, 100), (4999, 100), (5000, 75), (9999, 75), (10_000, 50), (19_999, 50), (20_000, 25)],
)
def test_countdown_pays_in_steps_that_scale_with_the_time(ms, points):
    assert score("countdown", ms) == points
    assert score("countdown", ms * 2 + 1, seconds=60) == points
    assert score("countdown", ms // 5, seconds=6) == points


@pytest.mark.parametrize(("difficulty", "base"), [("easy", 10), ("medium", 20), ("hard", 30)])
@pytest.mark.parametrize(
    ("ms", "bonus"), [(0, 15), (1, 14), (2000, 14), (2001, 13), (28_000, 1), (28_001, 0)]
)
def test_race_pays_by_difficulty_plus_half_the_seconds_left(difficulty, base, ms, bonus):
    assert score("race", ms, difficulty=difficulty) == base + bonus


@pytest.mark.parametrize(
    ("ms", "points"),
    [(0, 1000), (499, 1000), (500, 988), (540, 987), (541, 986), (10_000, 750), (20_000, 500)],
)
def test_hosted_pays_from_a_thousand_down_to_half(ms, points):
    assert score("hosted", ms) == points


@pytest.mark.parametrize(("preset", "points"), [("countdown", 25), ("race", 10)])
def test_an_answer_on_the_deadline_still_scores(preset, points):
    assert score(preset, 30_000) == points


@pytest.mark.parametrize(("preset", "points"), [("countdown", 100), ("race", 10), ("hosted", 1000)])
def test_without_a_clock_speed_does_not_count(preset, points):
    assert score(preset, 3_600_000, seconds=None) == points


@pytest.mark.parametrize(
    ("preset", "points"), [("classic", -100), ("countdown", -100), ("race", 0), ("hosted", 0)]
)
def test_a_wrong_answer_may_cost_and_no_answer_never_does(preset, points):
    assert Table(preset).start().answer(1, WRONG).advance().scores == {1: points, 2: 0}


@pytest.mark.parametrize(("preset", "points"), [("countdown", 100), ("race", 10), ("hosted", 1000)])
def test_flat_scoring_pays_the_same_however_slow(preset, points):
    assert score(preset, 1, scoring="flat") == score(preset, 19_000, scoring="flat") == points


def test_classic_is_flat_unless_speed_is_asked_for():
    assert score("classic", 25_000, seconds=30) == 100
    assert score("classic", 25_000, seconds=30, scoring="speed") == 25


def test_a_streak_adds_a_tenth_a_step_up_to_a_half_and_ends_with_a_miss_or_a_mistake():
    table = Table("hosted", streak=True, questions=12)
    choices = [*[RIGHT] * 7, None, RIGHT, RIGHT, WRONG, RIGHT]
    seen = [table.play(choice).you(1) for choice in choices]
    assert [you.streak for you in seen] == [1, 2, 3, 4, 5, 6, 7, 0, 1, 2, 0, 1]
    assert [you.points for you in seen] == [
        *(1000, 1100, 1200, 1300, 1400, 1500, 1500, None, 1000, 1100, 0, 1000)
    ]


def test_a_poll_and_a_question_for_no_points_leave_a_streak_alone():
    items = [BOOLEAN, POLL, replace(BOOLEAN, weight=0), replace(BOOLEAN, weight=2)]
    you = Table("hosted", items=items, streak=True).play(1).play().play(0).play(1).you(1)
    assert (you.streak, you.points) == (2, 2200)


def test_an_accepted_answer_earns_its_bonus_and_carries_the_streak_on():
    table = Table("hosted", items=[BOOLEAN, TYPED, BOOLEAN], streak=True).play(1).advance()
    assert table.give(1, text="SP").advance().you(1).streak == 0
    assert table.accept("SP").play(1).scores[1] == 1000 + 1100 + 1200


def test_where_results_show_at_once_so_does_the_streak():
    table = Table().play(RIGHT, RIGHT).advance().tell(Joined(3)).answer(1).answer(2, WRONG)
    assert (table.phase, table.you(1).streak, table.you(2).streak) == ("question", 2, 0)


@pytest.mark.parametrize("change", [{"scoring": "speed"}, {"streak": True}])
def test_other_scoring_than_the_presets_is_not_ranked(change):
    assert Table().start().finish_round(p1=RIGHT).events[-1].ranked
    assert not Table(**change).start().finish_round(p1=RIGHT).events[-1].ranked

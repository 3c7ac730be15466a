from random import Random

import pytest

from games.quizzes import bank
from games.quizzes.models import Question, Sighting
from games.rooms.models import Room


@pytest.fixture
def draw(room):
    def draw(count=5, category=9, difficulty="easy", seed=0, **options):
        filters = {"category": category, "difficulty": difficulty}
        return bank.draw(room.pk, count=count, random=Random(seed), **filters, **options)

    return draw


@pytest.fixture
def see(room, clock):
    def see(questions):
        for question in questions:
            clock.advance(1)
            bank.mark_seen(room.pk, question.pk)

    return see


def test_a_draw_keeps_to_the_filter(stock, draw):
    matching = stock(5)
    stock(5, category=10), stock(5, difficulty="hard")
    drawn = draw()
    assert (set(drawn.questions), drawn.widened) == (set(matching), None)


def test_a_draw_without_filters_is_never_widened(stock, draw):
    everything = stock(2) + stock(2, category=10, difficulty="hard")
    drawn = draw(category=None, difficulty=None)
    assert (set(drawn.questions), drawn.widened) == (set(everything), None)


def test_fetched_and_staff_questions_come_before_starters(stock, draw):
    stock(20, source="starter")
    fresh = stock(2) + stock(1, source="staff")
    assert set(draw().questions[:3]) == set(fresh)


def test_matching_starters_come_before_fetched_questions_of_another_difficulty(stock, draw):
    stock(20, difficulty="hard")
    starters = stock(5, source="starter")
    assert set(draw().questions) == set(starters)


def test_other_difficulties_come_before_repeats(stock, draw, see):
    see(stock(5))
    unseen = stock(2) + stock(3, difficulty="hard")
    stock(5, category=10)
    drawn = draw()
    assert (set(drawn.questions), drawn.widened) == (set(unseen), "difficulty")


def test_a_used_up_category_repeats_what_was_seen_longest_ago(stock, draw, see):
    questions = stock(7)
    stock(5, category=10)
    see([*questions, questions[0]])
    assert draw() == bank.Draw(questions[1:6], widened=None)


def test_a_small_category_is_filled_up_from_others_at_the_same_difficulty(stock, draw):
    wanted = stock(2) + stock(3, category=10)
    stock(20, category=10, difficulty="hard")
    drawn = draw()
    assert (set(drawn.questions), drawn.widened) == (set(wanted), "category")


def test_a_small_category_repeats_only_once_the_others_are_used_up(stock, draw, see):
    seen = stock(3)
    see(seen)
    others = stock(4, category=10)
    questions = draw().questions
    assert (set(questions[:4]), questions[4]) == (set(others), seen[0])


@pytest.mark.parametrize("category", [None, 9, 11])
@pytest.mark.parametrize("difficulty", [None, "easy", "medium"])
def test_a_small_bank_gives_each_usable_question_once(stock, draw, see, category, difficulty):
    usable = stock(2) + stock(2, category=10, difficulty="hard")
    retired, excluded = stock(4, retired=True), stock(4)
    see(usable[::2] + retired[::2] + excluded[::2])
    drawn = draw(5, category, difficulty, exclude={question.pk for question in excluded})
    assert sorted(drawn.questions, key=lambda question: question.pk) == usable


def test_an_empty_bank_gives_nothing(stock, draw):
    assert draw() == bank.Draw([], widened=None)


def test_a_room_sees_no_repeat_until_it_has_used_up_the_pool(stock, draw, see):
    pool = stock(8) + stock(5, source="starter") + stock(4, difficulty="hard")
    shown = []
    for seed in range(4):
        questions = draw(seed=seed).questions
        see(questions)
        shown += questions
    assert set(shown[:17]) == set(pool)
    assert shown[17:] == shown[:3]


def test_what_another_room_has_seen_does_not_count(stock, draw):
    fetched = stock(5)
    stock(5, source="starter")
    other = Room.objects.create(code="ZZZZZZ")
    for question in fetched:
        bank.mark_seen(other.pk, question.pk)
    assert set(draw().questions) == set(fetched)


def test_the_random_source_alone_decides_a_draw(stock, draw):
    stock(100)
    assert draw(seed=1) == draw(seed=1) != draw(seed=2)


def test_a_draw_from_a_large_bank_takes_two_reads(stock, draw, django_assert_num_queries):
    stock(10_000)
    with django_assert_num_queries(2):
        assert len(draw(category=None, difficulty=None).questions) == 5


def test_seeing_a_question_that_is_gone_records_nothing(room):
    bank.mark_seen(room.pk, 10**9)
    assert not Sighting.objects.exists()


def dealt(question, seed):
    payload = question.dealt(Random(seed)).payload
    return list(payload.choices), *payload.correct


def test_the_right_answer_lands_in_every_position():
    question = Question(right="A", wrong=["B", "C", "D"])
    deals = [dealt(question, seed) for seed in range(40)]
    assert {right for _, right in deals} == {0, 1, 2, 3}
    assert all(choices[right] == "A" and sorted(choices) == [*"ABCD"] for choices, right in deals)


@pytest.mark.parametrize("seed", range(10))
def test_choices_that_refer_to_those_above_stay_last(seed):
    question = Question(right="None of the Above", wrong=["All of the above", "B", "C"])
    choices, right = dealt(question, seed)
    assert (choices[2:], right) == (["All of the above", "None of the Above"], 3)

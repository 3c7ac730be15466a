import math
from random import Random

import msgspec
import pytest
from msgspec.structs import replace

from games.contract import Refusal
from games.questions.kinds import Choice, Typed
from games.quizzes.marking import OTHERS_LISTED
from games.trivia.host_api import Viewer, groups_of
from games.trivia.rules import marking
from games.trivia.rules.commands import MarkAnswer

from .quizzes import BOOLEAN, CHOICE, EVERY_KIND, MULTIPLE, NUMBER, ORDER, POLL, TYPED
from .table import PEOPLE, Table


def playing(*items, preset="classic", players=(1, 2, 3), **settings):
    return Table(preset, players, items=items, **settings).start()


def refusal(action, *args, **fields):
    with pytest.raises(Refusal) as refused:
        action(*args, **fields)
    return refused.value.reason


def test_any_accepted_choice_is_right_and_says_so_at_once():
    assert playing(CHOICE).answer(1, 1).answer(2, 3).scores == {1: 100, 2: 100, 3: 0}


def test_select_all_needs_exactly_the_right_ones_and_double_points_double_the_penalty():
    table = playing(MULTIPLE).give(1, choices=(2, 0)).give(2, choices=(0,))
    assert (table.you(1).right, table.you(1).points, table.scores[1]) == (None, None, 0)
    assert table.give(3, choices=(0, 1, 2)).scores == {1: 200, 2: -200, 3: -200}
    assert (table.view.question.spread, table.view.question.right_count) == ([3, 1, 2, 0], 1)


@pytest.mark.parametrize(
    ("typed", "key", "same"),
    [
        ("  SAO   paulo ", "São Paulo", True),
        ("saopaulo", "São Paulo", True),
        ("lodz", "Łódź", True),
        ("STRASSE", "Straße", True),
        ("istanbul", "İstanbul", True),
        ("o’clock", "o'clock", True),
        ("ｔｏｋｙｏ\u200b", "Tokyo", True),
        ("spiderman", "Spider-Man", True),
        ("25.0", "25", True),
        ("25,00", "25", True),
        ("25.000", "25", False),
        ("st john’s", "St. John's", True),
        ("Sao Paulo.", "São Paulo", True),
        ("beatles", "The Beatles", True),
        ("thebeatles", "The Beatles", True),
        ("an otter", "Otter", True),
        ("1,080", "1080", True),
        ("1 080", "1,080", True),
        ("0,5", ".5", True),
        ("1½", "1 1/2", True),
        ("x^2", "x²", True),
        ("h2o", "H₂O", True),
        ("catch 22", "Catch-22", True),
        ("tom and jerry", "Tom & Jerry!", True),
        ("july 4 1776", "July 4, 1776", True),
        ("(2,3)", "(2, 3)", True),
        ("?", "?", True),
        ("11/2", "1 1/2", False),
        ("x2", "x²", False),
        ("314", "3.14", False),
        ("1080", "1.080", False),
        ("xy", "x-y", False),
        ("O", "O-", False),
        ("10", "1-0", False),
        ("5", "5!", False),
        ("5", "5%", False),
        ("f(x)", "f'(x)", False),
        ("a+b*c", "(a+b)*c", False),
        ("minor", "A minor", False),
        ("el mesa", "la mesa", False),
        ("!", "?", False),
        ("sulphite", "sulphate", False),
        ("C", "C#", False),
        ("5", "-5", False),
        ("=", "≠", False),
        ("かき", "かぎ", False),
        ("कल", "कुल", False),
    ],
)
def test_typing_forgives_case_accents_and_spaces_and_nothing_that_changes_the_word(
    typed, key, same
):
    assert Typed((key,)).judge(())(typed) is same


@pytest.mark.parametrize(
    ("typed", "key", "usually", "leniently"),
    [
        ("Mississipi", "Mississippi", "close", "right"),
        ("Leonrado da Vinci", "Leonardo da Vinci", "close", "right"),
        ("Misisipi", "Mississippi", "close", "close"),
        ("Iraq", "Iran", "close", "close"),
        ("Louis XVII", "Louis XVIII", "close", "close"),
        ("Einstein", "Albert Einstein", "close", "close"),
        ("1.080", "1080", "close", "close"),
        ("Apollo 12", "Apollo 11", "wrong", "wrong"),
        ("Rio", "São Paulo", "wrong", "wrong"),
    ],
)
def test_a_misspelling_is_close_and_lenient_marking_forgives_one(typed, key, usually, leniently):
    payloads = (Typed((key,)), Typed((key,), "lenient"))
    marks = [(each.judge(())(typed), each.is_close(typed)) for each in payloads]
    names = {(True, False): "right", (False, True): "close", (False, False): "wrong"}
    assert [names[mark] for mark in marks] == [usually, leniently]


def others(table):
    groups = groups_of(Viewer(table.state, PEOPLE, may_see_keys=True), table.state, 1)
    return [(each.text, each.count) for each in groups if each.share != 1]


def test_in_exact_marking_case_and_accents_count():
    is_right = Typed(("Co", "l’été"), "exact").judge(())
    assert [*map(is_right, ("Co", "l'été", "CO", "l'ete"))] == [True, True, False, False]


def test_a_close_answer_is_offered_first_and_its_acceptance_can_be_undone():
    table = playing(TYPED, preset="hosted")
    table.give(1, text="Rio").give(2, text="Rio").give(3, text="Sao Paolo")
    assert others(table) == [("Sao Paolo", 1), ("Rio", 2)]
    assert [table.you(player).close for player in (1, 3)] == [False, True]
    assert table.view.question.close_count == 1
    assert table.accept("sao paolo").scores[3] == 1000
    assert others(table) == [("Rio", 2)]
    assert table.tell(MarkAnswer(1, "Sao Paolo", 0.5)).scores[3] == 500
    assert table.tell(MarkAnswer(1, "Sao Paolo", 0)).scores[3] == 0
    assert (table.you(3).close, table.view.question.choices) == (False, TYPED.choices)


@pytest.mark.parametrize(
    ("last", "kept"),
    [
        *((each, True) for each in ("Both A and B", "None of the above", "1 y 2", "Neither")),
        *((each, True) for each in ("A & C", "All of these", "Todas las anteriores")),
        *((each, False) for each in ("Vitamin A", "A cat and a dog", "1,234")),
    ],
)
def test_choices_that_refer_to_each_other_keep_their_order(last, kept):
    payload = Choice(("x", "y", "z", last), (3,))
    assert ({payload.dealt(Random(n), shuffle=True) for n in range(9)} == {payload}) is kept


def test_an_accepted_answer_scores_by_the_time_that_each_player_took():
    table = playing(TYPED, preset="hosted", players=(1, 2, 3, 4))
    table.give(1, text="sao paulo").wait(10).give(2, text="San\0Pablo").give(3, text="Rude word")
    assert refusal(table.accept, "San Pablo") == "nothing_to_accept"
    table.wait(5).give(4, text="sanpablo")
    assert others(table) == [("San Pablo", 2), ("Rude word", 1)]
    assert b"Pablo" not in msgspec.json.encode(table.view)

    turn = table.view.turn
    table.wait(60).accept("SAN PABLO").accept("san pablo")
    assert table.scores == {1: 1000, 2: 750, 3: 0, 4: 625}
    assert (table.view.turn, table.you(2).right) == (turn, True)
    question = table.view.question
    assert (question.choices, question.spread) == (("São Paulo", "Sampa", "San Pablo"), [1, 0, 2])
    assert others(table) == [("Rude word", 1)]
    assert refusal(table.accept, "Rio") == "nobody_typed_that"


def test_accepting_takes_back_the_penalty_and_keeps_a_timed_reveal_open():
    table = playing(TYPED, players=(1,)).give(1, text="SP").wait(11)
    assert (table.phase, table.scores) == ("reveal", {1: -100})
    assert (table.accept("SP").wait(11).phase, table.scores) == ("reveal", {1: 100})
    assert table.wait(1).view.winners == [1]


def test_the_lists_of_typed_answers_are_bounded():
    table = playing(TYPED, preset="hosted", players=range(1, 61))
    for player in range(1, 61):
        table.give(player, text=f"answer {player}")
    assert len(others(table)) == OTHERS_LISTED
    for player in range(1, marking.MAX_ACCEPTED - 1):
        table.accept(f"answer {player}")
    assert refusal(table.accept, "answer 60") == "too_many_accepted"


def test_the_nearest_numbers_all_win_and_nobody_knows_before_the_reveal():
    table = playing(NUMBER).give(1, number=42.1).give(2, number=42.3)
    assert (table.you(1).right, set(table.scores.values())) == (None, {0})
    assert table.give(3, number=-1.7e308).scores == {1: 100, 2: 100, 3: -100}


def test_a_kicked_players_guess_keeps_nobody_from_being_nearest():
    table = playing(NUMBER).give(1, number=42.2).give(2, number=40.0).kick(1)
    assert table.advance().scores == {2: 100, 3: 0}


def test_with_a_tolerance_everyone_within_it_is_right_and_being_nearest_is_not_enough():
    within = replace(NUMBER, tolerance=0.1)
    table = playing(within, within).give(1, number=42.3).give(2, number=42.2).give(3, number=42.31)
    assert table.scores == {1: 100, 2: 100, 3: -100}
    assert table.advance().give(1, number=43.0).advance().you(1).right is False


def test_an_ordering_is_never_dealt_solved_and_is_right_only_as_a_whole():
    table, dealt = playing(*[ORDER] * 60), set()
    for _ in range(60):
        shown = table.view.question.choices
        dealt.add(shown)
        ant, cat, horse = map(shown.index, ORDER.choices)
        table.give(1, choices=(ant, cat, horse)).give(2, choices=(ant, horse, cat)).advance()
        question = table.view.question
        assert question.correct == (ant, cat, horse)
        assert [question.spread[choice] for choice in question.correct] == [2, 1, 1]
        table.advance()
    assert len(dealt) == 5
    assert ORDER.choices not in dealt
    assert table.scores == {1: 6000, 2: -6000, 3: 0}


def test_a_poll_scores_nothing_costs_nothing_and_shows_its_spread():
    table = playing(POLL).answer(1, 0).answer(2, 0).answer(3, 2)
    assert (table.view.question.spread, table.view.question.correct) == ([2, 0, 1], ())
    assert (table.you(1).right, set(table.scores.values())) == (None, {0})


def test_no_points_means_no_penalty():
    table = playing(replace(BOOLEAN, weight=0)).answer(1, 1).answer(2, 0)
    assert (table.you(1).right, table.you(2).right) == (True, False)
    assert set(table.scores.values()) == {0}


def test_a_questions_own_time_sets_its_deadline_and_its_points():
    table = playing(replace(BOOLEAN, seconds=100), BOOLEAN, preset="hosted")
    assert (table.view.deadline - table.now, table.view.question.seconds) == (100_000, 100)
    assert table.wait(50).answer(1, 1).advance().scores[1] == 750
    assert table.advance().view.deadline - table.now == 20_000


@pytest.mark.parametrize("item", EVERY_KIND, ids=lambda item: item.kind)
def test_hints_are_only_for_one_right_choice(item):
    removed = playing(item, preset="countdown").wait(29).view.question.removed
    assert removed == ([0, 2] if item is CHOICE else [])


@pytest.mark.parametrize(
    ("item", "other_key"),
    [
        (CHOICE, {"correct": (0,), "explanation": ""}),
        (MULTIPLE, {"correct": (1,)}),
        (TYPED, {"choices": ("Rio",), "correct": (0,)}),
        (NUMBER, {"choices": ("7",), "tolerance": 2.0}),
    ],
)
def test_an_open_question_looks_the_same_whatever_its_key(item, other_key):
    assert playing(item).view == playing(replace(item, **other_key)).view


@pytest.mark.parametrize(
    ("item", "fields", "reason"),
    [
        (CHOICE, {"text": "5"}, "wrong_field"),
        (TYPED, {"choice": 0}, "wrong_field"),
        (MULTIPLE, {"choices": ()}, "Select at least one"),
        (MULTIPLE, {"choices": (0, 0)}, "Select at least one"),
        (MULTIPLE, {"choices": (0, -1)}, "must be a number from"),
        (ORDER, {"choices": (0, 1)}, "List every choice"),
        (ORDER, {"choices": (0, 1, 1)}, "List every choice"),
        (TYPED, {"text": " \0\u200b"}, "Type an answer"),
        (TYPED, {"text": "a" * 501}, "may have at most"),
        (NUMBER, {"number": math.nan}, "finite number"),
        (NUMBER, {"number": -math.inf}, "finite number"),
    ],
)
def test_a_bad_answer_is_refused_by_its_cause_and_uses_up_nothing(item, fields, reason):
    table = playing(item)
    assert reason in refusal(table.give, 1, **fields)
    assert table.you(1).answer is None

import pytest

from games.questions import Item
from games.questions.question import MAX_ANSWER_LENGTH, MAX_QUESTION_LENGTH

from .support import problem_with

GOOD = {"text": "Q?", "choices": ("a", "A"), "correct": (0,)}
NUMBER = {"kind": "number", "choices": ("-1.5",)}


@pytest.mark.parametrize(
    "changes", [{}, {"seconds": 5}, {"seconds": 600}, NUMBER | {"tolerance": 0}]
)
def test_a_valid_question_has_no_problem(changes):
    assert problem_with(Item(**GOOD | changes)) is None


@pytest.mark.parametrize(
    ("changes", "problem"),
    [
        ({"text": " "}, "no text"),
        ({"text": "x" * (MAX_QUESTION_LENGTH + 1)}, "question is longer"),
        ({"choices": ("a", "x" * (MAX_ANSWER_LENGTH + 1))}, "answer is longer"),
        ({"alt": "\0"}, "U+0000"),
        ({"kind": "essay"}, "not a kind"),
        ({"choices": tuple("abcdefg")}, "2 to 6 choices, and has 7"),
        ({"choices": ("a", " ")}, "blank"),
        ({"choices": ("a", "a ")}, "twice"),
        ({"correct": ()}, "No answer"),
        ({"correct": (2,)}, "among the choices"),
        ({"correct": (0, 0)}, "once each"),
        ({"kind": "boolean", "correct": (0, 1)}, "exactly one"),
        ({"kind": "poll"}, "no right answer"),
        ({"kind": "order"}, "every answer"),
        ({"kind": "number", "choices": ("1e999",)}, "one number"),
        (NUMBER | {"tolerance": float("nan")}, "0 or more"),
        ({"kind": "number", "choices": ("1.2.3",)}, "one number"),
        ({"tolerance": 1}, "Only a number"),
        ({"seconds": 4}, "5 to 600"),
        ({"weight": 3}, "points"),
    ],
)
def test_an_invalid_question_is_told_why(changes, problem):
    assert problem in problem_with(Item(**GOOD | changes))

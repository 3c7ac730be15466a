import json
import os
from pathlib import Path
from random import Random

import pytest

from games.quizzes.categories import CATEGORIES
from games.quizzes.models import Question
from games.quizzes.opentdb.category_names import CATEGORY_IDS
from games.quizzes.opentdb.replies import Unavailable, read_batch, read_token
from tests.support.opentdb import invent


def row(**changes):
    return invent(1)[0] | changes


def body(*rows):
    return json.dumps({"response_code": 0, "results": rows}).encode()


@pytest.mark.parametrize(
    ("sent", "shown"),
    [
        ("&quot;Caf&eacute;&quot; isn&#039;t", '"Café" isn\'t'),
        ("&amp;lt;", "&lt;"),
        ("&lt;blink&gt;&lt;/blink&gt;", "<blink></blink>"),
        ("<b>", "<b>"),
        ("  stray \t spaces&nbsp;", "stray spaces"),
        ("100% + C++", "100% + C++"),
        ("Cafe\u0301", "Caf\u00e9"),
    ],
)
def test_text_is_unescaped_once_and_trimmed_but_never_stripped(sent, shown):
    [question] = read_batch(body(row(question=sent, correct_answer=sent))).questions
    assert question.text == question.right == shown


@pytest.mark.parametrize(
    "bad",
    [
        None,
        "text",
        {},
        row(type="boolean", correct_answer="True", incorrect_answers=["False"]),
        row(difficulty="fiendish"),
        row(category="Knitting"),
        row(question=" "),
        row(question="x" * 501),
        row(question="nul \x00"),
        row(question="half an emoji \ud83d"),
        row(question=f"&#{'9' * 5000};"),
        row(correct_answer=None),
        row(incorrect_answers=["a", "b"]),
        row(correct_answer="a ", incorrect_answers=["a", "b", "c"]),
    ],
)
def test_a_bad_row_is_skipped_and_the_rest_are_kept(bad):
    first, last = invent(2)
    batch = read_batch(body(first, bad, last))
    assert ([question.right for question in batch.questions], batch.skipped) == (
        ["Right 0", "Right 1"],
        1,
    )


def test_bytes_that_are_not_utf_8_cost_only_their_row():
    batch = read_batch(body(row(question="CafX?"), row()).replace(b"X", b"\xe9"))
    assert (len(batch.questions), batch.skipped) == (1, 1)


def test_a_byte_order_mark_is_ignored():
    assert len(read_batch(b"\xef\xbb\xbf" + body(row())).questions) == 1


def test_labels_are_read_whatever_their_case_and_spacing():
    sent = row(category=" science &amp; NATURE", difficulty="Hard ")
    [question] = read_batch(body(sent)).questions
    assert (question.category, question.difficulty) == (17, "hard")


def test_a_renamed_category_is_taken_to_be_the_one_asked_for():
    [question] = read_batch(body(row(category="Movies")), category=11).questions
    assert question.category == 11


@pytest.mark.parametrize("token", ["", "two words", "nul\x00", "x" * 300, 7, None])
def test_an_unusable_token_is_refused(token):
    with pytest.raises(Unavailable):
        read_token(json.dumps({"response_code": 0, "token": token}).encode())


def test_every_category_has_a_name_at_the_service():
    assert list(CATEGORY_IDS.values()) == list(CATEGORIES) == list(range(9, 33))


@pytest.fixture
def samples():
    folder = os.environ.get("TRIVIASITE_SAMPLES")
    if not folder:
        pytest.skip("TRIVIASITE_SAMPLES does not name a folder that holds opentdb/dump.json.")
    return lambda name: json.loads(Path(folder, "opentdb", name).read_bytes())


def test_the_category_names_are_those_of_the_real_service(samples):
    listed = samples("categories.json")["trivia_categories"]
    assert {category["name"]: category["id"] for category in listed} == CATEGORY_IDS


def test_every_multiple_choice_question_of_the_real_dump_is_playable(samples, stock):
    rows = samples("dump.json")["results"]
    questions = read_batch(body(*rows)).questions
    assert len(questions) == sum(row["type"] == "multiple" for row in rows)

    Question.objects.bulk_create(questions, ignore_conflicts=True)
    deals = [question.dealt(Random(0)).payload.choices for question in Question.objects.all()]
    choices = [choice for deal in deals for choice in deal]
    assert len(deals) == len({question.fingerprint for question in questions}) > 4_000
    assert "<marquee></marquee>" in choices
    assert all(choice == choice.strip() and "&quot;" not in choice for choice in choices)
    assert [deal.index("None of the Above") for deal in deals if "None of the Above" in deal] == [
        3,
        3,
    ]

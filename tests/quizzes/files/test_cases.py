"""A small file for each way in which people lay a quiz out, and the questions that it must give."""

import json
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command

CASES = Path(__file__).with_name("cases")
EXPECTED = json.loads((CASES / "expected.json").read_bytes())

pytestmark = pytest.mark.once


def printed(capsys, name, *flags):
    call_command("import_quiz", CASES / name, "--dry-run", "--json", *flags)
    return json.loads(capsys.readouterr().out)


@pytest.mark.parametrize("name", [name for name in EXPECTED if EXPECTED[name]])
def test_a_case_gives_its_questions(name, capsys):
    result = printed(capsys, name)
    pairs = zip(result["questions"], EXPECTED[name], strict=True)
    assert [{field: got[field] for field in wanted} for got, wanted in pairs] == EXPECTED[name]
    assert [each for each in result["skipped"] if "hidden" not in each["reason"]] == []


def test_keys_that_may_count_from_0_or_1_wait_for_a_flag(capsys):
    name = "index-from-zero-or-one.csv"
    with pytest.raises(CommandError, match=r"Row 2.*counting from 0.*--keys 0"):
        printed(capsys, name)
    assert json.loads(capsys.readouterr().out)["questions"] == []
    for first, keys in [("0", [[1], [2]]), ("1", [[0], [1]])]:
        questions = printed(capsys, name, "--keys", first)["questions"]
        assert [each["correct"] for each in questions] == keys


def test_flags_name_the_columns_and_set_a_key(capsys):
    [question, _] = printed(capsys, "flashcards.txt", "--columns", "key,question")["questions"]
    assert (question["text"], question["choices"]) == ("otter", ["a river mammal"])
    [question] = printed(capsys, "flashcards.txt", "--columns", "question,key", "--header")[
        "questions"
    ]
    assert question["choices"] == ["heron"]
    for name, place in [("german.csv", "2=A"), ("spanish.txt", "1=Nutria"), ("starred.txt", "1=a")]:
        assert printed(capsys, name, "--answer", place)["questions"][0]["correct"] == [0]
    with pytest.raises(CommandError, match="quest is not one of"):
        printed(capsys, "flashcards.txt", "--columns", "quest")

"""No test here may use the database, and pytest-django fails any that does."""

import json

import pytest
from django.core.management import CommandError, call_command

from .support import HEADER


def test_a_dry_run_prints_the_questions_and_the_skipped_rows_as_json(tmp_path, capsys):
    (file := tmp_path / "quiz.xlsx").write_text(f"{HEADER}Q?,x,y,,,B\nR?,x,y,,,\n")
    call_command("import_quiz", file, "--dry-run", "--json")
    question = {"text": "Q?", "kind": "choice", "choices": ["x", "y"], "correct": [1]}
    assert json.loads(capsys.readouterr().out) == {
        "questions": [question | {"seconds": None, "explanation": "", "round": None}],
        "skipped": [{"where": "row 3", "reason": "No answer is marked as right."}],
    }
    call_command("import_quiz", file, "--dry-run")
    assert capsys.readouterr().out.startswith("Plain sheet: 1 question, 1 skipped.\nSkipped row 3")


@pytest.mark.parametrize(
    ("content", "cause"),
    [(None, "No such file"), ("Hello", "No questions"), (HEADER, "no question")],
)
def test_the_command_fails_when_nothing_can_be_read(tmp_path, content, cause):
    if content:
        (tmp_path / "quiz").write_text(content)
    with pytest.raises(CommandError, match=cause):
        call_command("import_quiz", tmp_path / "quiz", "--dry-run")

"""The JSON that commands print for programs, given one good entry and one bad."""

import io
import json
import tempfile
from pathlib import Path

from django.core.management import call_command

# Stands for words that are meant for people, and so may change.
PROSE = object()
PROSE_FIELDS = ("where", "reason", "error")

QUIZ = """Question,Choice 1,Choice 2,Correct answer,Seconds
Which is a planet?,Vega,Mars,Mars,20
Which is a moon?,Io,Sol,Io,
Which has no answer?,Yes,No,,
"""
HANDS = """
[1]
variant = "NT"
antes = [0, 0]
blinds_or_straddles = [25, 50]
min_bet = 50
starting_stacks = [500, 400]
actions = ["d dh p1 AhAd", "d dh p2 7c2d", "p2 f"]

[2]
variant = "NT"
"""


def samples():
    return {
        "import_quiz": _lines("import_quiz", "quiz.csv", QUIZ, "--dry-run", "--json"),
        "replay_hands": _lines("replay_hands", "hands.phhs", HANDS),
    }


def _lines(command, name, content, *flags):
    printed = io.StringIO()
    with tempfile.TemporaryDirectory() as folder:
        (file := Path(folder, name)).write_text(content, "utf-8")
        call_command(command, file, *flags, stdout=printed)
    return [json.loads(line, object_hook=_unworded) for line in printed.getvalue().splitlines()]


def _unworded(fields):
    worded = (name for name in PROSE_FIELDS if isinstance(fields.get(name), str))
    return fields | dict.fromkeys(worded, PROSE)

"""Real files, against readings that know each file's layout and share no code with ours."""

import csv
import html
import json
import os
import re
from pathlib import Path

import openpyxl
import pytest

from games.quizzes import formats


@pytest.fixture
def samples():
    folder = os.environ.get("TRIVIASITE_SAMPLES")
    return Path(folder) if folder else pytest.skip("TRIVIASITE_SAMPLES names no folder of samples.")


def squeezed(*texts):
    return tuple(" ".join(str(text).split()) for text in texts)


def read(path):
    reading = formats.read(path.read_bytes())
    keys = [squeezed(i.text, *(i.choices[at] for at in i.correct)) for i in reading.items]
    return reading, keys


@pytest.mark.parametrize(
    ("name", "product", "count", "first_row", "text", "key"),
    [
        ("kahoot_template_blank.xlsx", "Kahoot", 1, 9, 1, 7),
        ("kahoot_redux_en.xlsx", "Kahoot", 27, 9, 1, 7),
        ("blooket_stats_ch7.csv", "Blooket", 10, 3, 1, 7),
        ("blooket_blank_headers.csv", "Blooket", 6, 3, 1, 7),
        ("quizizz_template_blank.xlsx", "Quizizz", 0, 3, 0, 6),
        ("quizizz_vocab_en.xlsx", "Quizizz", 86, 3, 0, 6),
        ("gimkit_header_only.csv", "Gimkit", 0, 4, 0, 1),
    ],
)
def test_a_real_sheet_gives_its_questions_and_keys(
    samples, name, product, count, first_row, text, key
):
    path = samples / "quiz-files" / name
    if path.suffix == ".xlsx":
        rows = list(openpyxl.load_workbook(path).active.values)
    else:
        rows = list(csv.reader(path.read_text("utf-8-sig").splitlines(keepends=True)))
    reading, keys = read(path)
    assert (reading.format, len(keys), reading.skipped) == (f"{product} sheet", count, [])
    assert keys == [
        squeezed(row[text], *(row[1 + int(place)] for place in str(row[key]).split(",")))
        for row in rows[first_row - 1 :]
        if row[text]
    ]


def test_real_opentriviaqa_gives_its_questions_and_keys(samples):
    path = samples / "quiz-files/opentriviaqa_brain-teasers.txt"
    listed = re.findall(r"^#Q (.*?)^\^ ([^\n]*)", path.read_text("utf-8"), re.DOTALL | re.MULTILINE)
    assert len(listed) == 207
    assert read(path)[1] == [squeezed(*pair) for pair in listed]


def test_the_real_dump_gives_its_questions_keys_and_filing(samples):
    path = samples / "opentdb/dump.json"
    results = json.loads(path.read_bytes())["results"]
    reading, keys = read(path)
    assert len(keys) == 5250
    assert keys == [
        squeezed(html.unescape(row["question"]), html.unescape(row["correct_answer"]))
        for row in results
    ]
    assert all(entry.category and entry.difficulty for entry in reading.entries)


@pytest.mark.parametrize(
    ("name", "keys", "skipped"),
    [
        ("aiken_moodle.txt", [(1,), (0,)], []),
        ("aiken_moodle_mistakes.txt", [(0,), (1,)], [1, 5, 14]),
        (
            "gift_moodle_examples.gift",
            [(2,), (1,), (1,), (0, 1), (0,), (0, 1, 2), (1,), (2,), (0,), (0,)],
            [],
        ),
    ],
)
def test_moodles_examples_give_their_keys_or_are_named(samples, name, keys, skipped):
    reading, _ = read(samples / "quiz-files" / name)
    assert [item.correct for item in reading.items] == keys
    assert [entry.where for entry in reading.skipped] == [f"line {line}" for line in skipped]

from io import BytesIO

import msgspec
import openpyxl
from hypothesis import HealthCheck, assume, given, settings
from hypothesis import strategies as st

from games.questions import KINDS, Item
from games.questions.text import UNPRINTABLE
from games.quizzes import formats

from .support import problem_with

AWKWARD = ["=1+1", "007", "TRUE", "1/2", "#N/A", "1,3", "2", "B", "_x000D_", "_x005F_x0041_", "@a"]
AWKWARD += ["+1", "'quoted", "a\nb", "a\rb", "<b>&amp;", "Question", "Title", "False", "😀", '="1"']

texts = st.sampled_from(AWKWARD) | st.text(min_size=1, max_size=12).map(
    lambda text: UNPRINTABLE.sub("", text).replace("\r\n", "\n").strip() or "x"
)
numbers = st.floats(allow_nan=False, allow_infinity=False).map(repr) | st.integers().map(str)
quick = settings(
    derandomize=True, max_examples=40, deadline=None, suppress_health_check=list(HealthCheck)
)


@st.composite
def items(draw, kind):
    fewest, most = dict.fromkeys(("cloud", "open", "slide"), (0, 0)).get(kind) or {
        "boolean": (2, 2),
        "typed": (1, 9),
        "number": (1, 1),
    }.get(kind, (2, 6))
    answers = numbers if kind == "number" else texts
    choices = draw(st.lists(answers, min_size=fewest, max_size=most, unique=True))
    if kind == "match":
        choices = [f"{text} -> {number}" for number, text in enumerate(choices)]
    correct = range(0 if kind == "poll" else len(choices))
    if kind in ("choice", "boolean", "multiple"):
        most = 1 if kind == "boolean" else None
        correct = draw(st.sets(st.sampled_from(correct), min_size=1, max_size=most))
    item = Item(
        text=draw(texts),
        kind=kind,
        choices=tuple(choices),
        correct=tuple(sorted(correct)),
        seconds=draw(st.none() | st.integers(5, 600)),
        weight=draw(st.sampled_from([0, 1, 2])),
        tolerance=draw(st.none() | st.floats(0, 1e30)) if kind == "number" else None,
        marking=draw(st.sampled_from(["", "exact", "lenient"])) if kind == "typed" else "",
        rich=draw(st.booleans()),
        round=draw(st.just("") | texts),
        explanation=draw(st.just("") | texts),
        alt=draw(st.just("") | texts),
    )
    assume(problem_with(item) is None)
    return item


quizzes = st.tuples(*map(items, KINDS)).flatmap(st.permutations)


@quick
@given(texts, quizzes)
def test_a_workbook_imports_back_unchanged(title, quiz):
    reading = formats.read(formats.workbook(title, quiz))
    assert (reading.title, reading.items) == (title, quiz)
    assert (reading.format, reading.skipped, reading.notes) == ("Triviasite sheet", [], [])


@quick
@given(texts, quizzes, st.binary())
def test_an_archive_imports_back_unchanged_with_its_pictures(title, quiz, picture):
    quiz[0] = msgspec.structs.replace(quiz[0], picture="1.webp")
    reading = formats.read(formats.archive(title, quiz, {"1.webp": picture, "unused": b"?"}))
    assert (reading.title, reading.items, reading.pictures["1.webp"]) == (title, quiz, picture)
    assert (reading.skipped, reading.notes) == ([], [])


def test_every_exported_cell_is_text_and_none_a_formula():
    quiz = [Item(text=text, kind="typed", choices=(text,), correct=(0,)) for text in AWKWARD]
    sheet = openpyxl.load_workbook(BytesIO(formats.workbook("=A1", quiz))).active
    cells = [cell for row in sheet for cell in row if cell.value is not None]
    assert {(cell.data_type, cell.number_format) for cell in cells} == {("s", "@")}


def test_the_template_is_blank_and_can_be_filled_in():
    blank = formats.read(formats.template())
    assert (blank.title, blank.items, blank.skipped, blank.notes) == (None, [], [], [])
    book = openpyxl.load_workbook(BytesIO(formats.template()))
    book.active.append(["2 + 2?", None, 4, 2, 1, None, None, None, 1])
    book.save(filled := BytesIO())
    assert formats.read(filled.getvalue()).items == [
        Item(text="2 + 2?", choices=("4", "2", "1"), correct=(0,))
    ]

"""Finding a table's header row, what each of its columns is for, and whose layout they are."""

import re
import unicodedata
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, TypeAlias

from .. import bounds
from .tables import Row, Table

ROWS_TO_SEARCH = 50
LONGEST_ROW_NUMBER = 10
STARTS_WITH_NUMBER = re.compile(r"\d.*")
LIST_OF_NUMBERS = re.compile(r"[1-4]([\s,.;]+[0-4])*")

Role: TypeAlias = Literal[
    "number", "text", "kind", "key", "seconds", "points", "tolerance", "explanation", "picture",
    "alt", "category", "difficulty",
]  # fmt: skip

# Matched against a header's plain words; see `words`.
RIGHT = r"(correct|right|accepted)"
ANSWER = r"(answer|option|choice|alternative|response|ans|opt)s?"
PLACE = r"(?P<place>[1-9][0-9]?|[a-j])"
HEADERS: dict[Role, str] = {
    "number": r"(question |q |s )?(#|no|nr|num|number|id)",
    "text": r"(quiz |trivia )?questions?( text| title| stem)?|q|prompt|stem",
    "kind": r"(question )?(type|kind)",
    "key": rf"({RIGHT}( {ANSWER})?|answers?|ans|(answer )?key|solution)"
    r"( (numbers?|no|#|position|index|letters?|text))?",
    "seconds": r"(time|timer|duration)( limit)?( in)?( s| secs?| seconds)?|seconds|secs",
    "points": r"points?",
    "tolerance": r"tolerance",
    "explanation": r"(answer )?explanation|feedback|rationale",
    "picture": r"(image|picture|photo|media)( link| url)?",
    "alt": r"(image|picture) description|alt( text)?",
    "category": r"category",
    "difficulty": r"difficulty",
}
PATTERNS = {role: re.compile(pattern) for role, pattern in HEADERS.items()}
CHOICE = re.compile(rf"((answer |possible )?{ANSWER}( #| no)? ?)?{PLACE}")
WRONG = re.compile(rf"((incorrect|wrong|false)( {ANSWER})?|distractors?)( #)? ?{PLACE}?")
REMARK = re.compile(r"\(.*|\s[-–—]\s.*(max|least|sec).*", re.DOTALL | re.IGNORECASE)
LONGEST_HEADER = 200


@dataclass
class Layout:
    roles: dict[Role, int] = field(default_factory=dict)
    # Columns by their choice's number, from 1.
    choices: dict[int, int] = field(default_factory=dict)
    wrong: list[int] = field(default_factory=list)
    # Columns whose header says what an earlier one's does.
    repeated: list[int] = field(default_factory=list)
    product: str = ""
    # What the key is known to be. In a plain sheet it may be any of these.
    key_is: Literal["position", "letter", "text", None] = None
    # What the rows show of their author's habits.
    may_count_from_zero: bool = False
    has_decimal_commas: bool = False

    @property
    def columns(self) -> set[int]:
        return {*self.roles.values(), *self.choices.values(), *self.wrong}

    @property
    def is_usable(self) -> bool:
        return "text" in self.roles and ("key" in self.roles or len(self.choices) > 1)


class Header(NamedTuple):
    layout: Layout
    # None for Blooket's columns known by their shape.
    row: Row | None
    # The index of the first row below it.
    body: int


def find_header(table: Table) -> Header | None:
    top = table.rows[:ROWS_TO_SEARCH]
    layouts = (layout_of(row._replace(cells=row.cells[: bounds.COLUMNS.spare])) for row in top)
    named = next(
        (Header(found, top[at], at + 1) for at, found in enumerate(layouts) if found.is_usable),
        None,
    )
    if named and named.row and _has_blooket_shape(named.row):
        named = None  # A question whose cells happen to read like headers.
    if named and not _is_damaged_blooket(named.layout):
        return named
    filled = [row for row in top if row.cell(1) and row.cell(2)]
    shaped = [row for row in filled if _has_blooket_shape(row)]
    if shaped and 2 * len(shaped) >= len(filled):
        return Header(blooket(), None, named.body if named else top.index(shaped[0]))
    return named


def _is_damaged_blooket(layout: Layout) -> bool:
    whole = blooket()
    return (
        layout.roles.items() <= whole.roles.items()
        and layout.choices.items() <= whole.choices.items()
        and layout.columns - {0} < whole.columns - {0}
        and layout.roles.get("number") == 0
        and not layout.wrong
    )


def _has_blooket_shape(row: Row) -> bool:
    return bool(
        len(row.cell(0)) <= LONGEST_ROW_NUMBER
        and row.cell(3)
        and STARTS_WITH_NUMBER.fullmatch(row.cell(6))
        and LIST_OF_NUMBERS.fullmatch(row.cell(7))
    )


def blooket() -> Layout:
    roles: dict[Role, int] = {"number": 0, "text": 1, "seconds": 6, "key": 7}
    return Layout(roles, {1: 2, 2: 3, 3: 4, 4: 5}, product="Blooket", key_is="position")


def words(header: str) -> str:
    """So that `answer_3` and `Answer 3 - max 75 characters` are both `answer 3`."""
    header = unicodedata.normalize("NFKC", header[:LONGEST_HEADER])
    header = re.sub(r"(?<=[a-z])(?=[A-Z][a-z])", " ", header)
    header = re.sub(r"\(([0-9A-Ja-j])\)", r" \1", header)
    return " ".join(re.findall(r"#|[^\W_]+", REMARK.sub("", header).casefold()))


def layout_of(row: Row) -> Layout:
    """What the columns would be if this row were the header."""
    layout = Layout()
    for column, header in enumerate(row.cells):
        if header:
            _assign(layout, column, words(header))
    if layout.is_usable:
        _recognize(layout, row)
    return layout


def _assign(layout: Layout, column: int, name: str) -> None:
    if choice := CHOICE.fullmatch(name):
        place = choice["place"]
        taken = layout.choices.setdefault(
            int(place) if place.isdigit() else ord(place) - 96, column
        )
    elif WRONG.fullmatch(name):
        layout.wrong.append(taken := column)
    else:
        role = next((role for role, pattern in PATTERNS.items() if pattern.fullmatch(name)), None)
        taken = layout.roles.setdefault(role, column) if role else column
    if taken != column:
        layout.repeated.append(column)


def _recognize(layout: Layout, row: Row) -> None:
    def header(role: Role) -> str:
        return " ".join(row.cell(layout.roles.get(role))[:LONGEST_HEADER].casefold().split())

    key, first_choice = words(header("key")), words(row.cell(layout.choices.get(1)))
    if key == "correct choice numbers":
        layout.product = "Triviasite"
    elif "max" in header("text") and "characters" in header("text"):
        layout.product = "Kahoot"
        _restore_kahoots_choices(layout)
    elif (header("number"), first_choice) == ("question #", "answer 1"):
        layout.product = "Blooket"
    elif (header("text"), first_choice) == ("question text", "option 1") and (
        header("kind") == "question type" or header("seconds") == "time in seconds"
    ):
        layout.product = "Quizizz"
    if layout.product or key.endswith(("number", "numbers", "no", "#", "position")):
        layout.key_is = "position"
    elif key.endswith(("letter", "letters")):
        layout.key_is = "letter"
    elif key.endswith("text"):
        layout.key_is = "text"
    if layout.wrong and words(row.cell(layout.wrong[0])) == "incorrect answer 1":
        layout.product = "Gimkit"
    # Correct answer, Answer 2, Answer 3: the first choice is the right one.
    if (
        not layout.key_is
        and not first_choice
        and layout.choices.get(2) == layout.roles.get("key", -2) + 1
    ):
        layout.wrong += layout.choices.values()
        layout.choices.clear()


def _restore_kahoots_choices(layout: Layout) -> None:
    """Its four stand between the question and the time, even where a header is overwritten."""
    text = layout.roles["text"]
    if layout.roles.get("seconds") == text + 5:
        for place in range(1, 5):
            if text + place not in layout.columns:
                layout.choices.setdefault(place, text + place)

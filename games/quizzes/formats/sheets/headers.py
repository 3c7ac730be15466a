"""Finding a table's header row, what each of its columns is for, and whose layout they are."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple, Self

from .. import bounds, keys
from ..vocabulary import ANSWER, CHOICE, EITHER, LONGEST_NAME, role_of, words
from .tables import Row, Table

ROWS_TO_SEARCH = 50
LONGEST_ROW_NUMBER = 10
STARTS_WITH_NUMBER = re.compile(r"\d.*")
LIST_OF_NUMBERS = re.compile(r"[1-4]([\s,.;]+[0-4])*")


@dataclass
class Layout:
    # Columns by their roles in `vocabulary`.
    roles: dict[str, int] = field(default_factory=dict)
    # Columns by their choice's number, from 1.
    choices: dict[int, int] = field(default_factory=dict)
    wrong: list[int] = field(default_factory=list)
    # Whether a lone column of wrong answers may have several in each cell.
    wrong_are_listed: bool = False
    # Columns whose header says what an earlier one's does.
    repeated: list[int] = field(default_factory=list)
    product: str = ""
    # One of `keys.SENSES`, if the headers say what the keys are.
    key_is: str = ""

    @classmethod
    def of(cls, roles: tuple[str, ...]) -> Self:
        """The reverse of `named`."""
        layout = cls()
        for column, role in enumerate(roles):
            if role == "choice":
                layout.choices[len(layout.choices) + 1] = column
            elif role == "wrong":
                layout.wrong.append(column)
            elif role:
                layout.roles.setdefault(role, column)
        return layout

    def named(self, width: int) -> tuple[str, ...]:
        """Each column's role, as `Options.columns` has them."""
        names = {column: role for role, column in self.roles.items() if role != "number"}
        names |= dict.fromkeys(self.choices.values(), "choice") | dict.fromkeys(self.wrong, "wrong")
        return tuple(names.get(column, "") for column in range(width))

    @property
    def columns(self) -> set[int]:
        return {*self.roles.values(), *self.choices.values(), *self.wrong}

    @property
    def is_usable(self) -> bool:
        has_answers = self.roles.keys() & {"key", "choices"} or len(self.choices) > 1
        return "question" in self.roles and bool(has_answers)

    def choices_in(self, row: Row) -> keys.Choices:
        places = sorted(self.choices.items())
        return {place: text for place, column in places if (text := row.cell(column))}


class Header(NamedTuple):
    layout: Layout
    # None for columns known by what is in them.
    row: Row | None
    # The index of the first row below it.
    body: int
    is_guess: bool = False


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
        return Header(blooket(), None, named.body if named else top.index(shaped[0]), True)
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
    return row.cell(9) == "typing" or bool(
        len(row.cell(0)) <= LONGEST_ROW_NUMBER
        and row.cell(3)
        and STARTS_WITH_NUMBER.fullmatch(row.cell(6))
        and LIST_OF_NUMBERS.fullmatch(row.cell(7))
    )


def blooket() -> Layout:
    roles = {"number": 0, "question": 1, "seconds": 6, "key": 7}
    return Layout(roles, {1: 2, 2: 3, 3: 4, 4: 5}, product="Blooket", key_is="1")


def layout_of(row: Row) -> Layout:
    """What the columns would be if this row were the header."""
    layout = Layout()
    names = _told_apart([header and words(header) for header in row.cells])
    for column, name in enumerate(names):
        if name:
            _assign(layout, column, name)
    if layout.is_usable:
        _recognize(layout, row)
    return layout


def _told_apart(names: list[str]) -> list[str]:
    """ "A" and "Answers" head the key or the choices, depending on the other headers."""
    if "a" in names and "b" not in names:
        names[names.index("a")] = "key"
    bare = [column for column, name in enumerate(names) if re.fullmatch(EITHER, name)]
    if len(bare) > 1 and len(set(map(names.__getitem__, bare))) == 1:
        for place, column in enumerate(bare, 1):
            names[column] = f"choice {place}"
    elif sum(role_of(name) == "key" for name in names) > 1:
        lists = (
            name for name in names if re.fullmatch(ANSWER, name) and name.endswith(("s", "en"))
        )
        if name := next(lists, None):
            names[names.index(name)] = "choices"
    return names


def _assign(layout: Layout, column: int, name: str) -> None:
    role = role_of(name)
    if choice := CHOICE.fullmatch(name):
        taken = layout.choices.setdefault(keys.place_of(choice["place"]), column)
    elif role == "wrong":
        layout.wrong.append(taken := column)
        layout.wrong_are_listed = name.endswith(("s", "en"))
    else:
        taken = layout.roles.setdefault(role, column) if role else column
    if taken != column and role not in ("number", "picture", "explanation"):
        layout.repeated.append(column)


def _recognize(layout: Layout, row: Row) -> None:
    def header(role: str) -> str:
        return " ".join(row.cell(layout.roles.get(role))[:LONGEST_NAME].casefold().split())

    key, first_choice = words(header("key")), words(row.cell(layout.choices.get(1)))
    if key == "correct choice numbers":
        layout.product = "Triviasite"
    elif "max" in header("question") and "characters" in header("question"):
        layout.product = "Kahoot"
        _restore_kahoots_choices(layout)
    elif (header("number"), first_choice) == ("question #", "answer 1"):
        layout.product = "Blooket"
    elif (header("question"), first_choice) == ("question text", "option 1") and (
        header("kind") == "question type" or header("seconds") == "time in seconds"
    ):
        layout.product = "Quizizz"
    if layout.product or key.endswith(("number", "numbers", "no", "#", "position")):
        layout.key_is = "1"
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
    text = layout.roles["question"]
    if layout.roles.get("seconds") == text + 5:
        for place in range(1, 5):
            if text + place not in layout.columns:
                layout.choices.setdefault(place, text + place)

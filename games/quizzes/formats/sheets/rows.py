"""The rows of a sheet as sketches of questions."""

import json
import re
from collections import Counter
from contextlib import suppress

from django.utils.translation import gettext as _

from .. import keys
from ..reading import BadQuestion, Entry, excerpt
from ..sketch import Sketch
from ..text import choices
from ..text.lines import CHOICE, QUESTION
from .cells import DateText, LostText
from .headers import Layout
from .tables import Row

QUIZIZZ_SECONDS = "30"
# The first that most of a column's cells have is the one between their choices.
SEPARATORS = ("\n", "|", ";", ",", " / ")
BLOOKET_TYPING = 9
FEWEST_TO_SHOW_A_HABIT = 3


def sketches(rows: list[Row], layout: Layout) -> list[Sketch]:
    found = [_sketch(row, layout) for row in rows]
    if layout.product == "Triviasite":
        return found
    _split_lists(found, layout)
    _find_wrong_answers(found)
    numbers = [QUESTION.match(sketch["question"]) for sketch in found]
    # "1. FC Köln" begins one question, where a number begins them all.
    are_numbered = 2 * sum(map(bool, numbers)) > len(found)
    round = ""
    for sketch, number in zip(found, numbers, strict=True):
        if number and are_numbered:
            sketch.fields["question"] = sketch["question"][number.end() :] or sketch["question"]
        # A merged cell has its text in the first of its rows.
        round = sketch.fields["round"] = sketch["round"] or round
        _take_off_labels(sketch)
    return found


def inspect(row: Row, layout: Layout, entry: Entry) -> None:
    if row.flaw:
        raise BadQuestion(row.flaw)
    for column in sorted(layout.columns - {layout.roles.get("number")}):
        cell = row.cell(column)
        if isinstance(cell, LostText):
            message = _("A cell holds “%s”, an error or a formula without its result.")
            raise BadQuestion(message % excerpt(cell))
        if isinstance(cell, DateText) and column != layout.roles.get("seconds"):
            entry.note(
                _("“%s” is stored as a date or a time. Check that it was typed as one.") % cell
            )


def is_typing(row: Row, layout: Layout) -> bool:
    return layout.product == "Blooket" and row.cell(BLOOKET_TYPING).casefold() == "typing"


def _sketch(row: Row, layout: Layout) -> Sketch:
    fields = {role: row.cell(column) for role, column in layout.roles.items()}
    sketch = Sketch(fields, layout.choices_in(row), [*filter(None, map(row.cell, layout.wrong))])
    if row.section:
        fields["round"] = sketch["round"] or row.section
    if layout.product == "Quizizz":
        fields["seconds"] = sketch["seconds"] or QUIZIZZ_SECONDS
    if is_typing(row, layout):
        if places := keys.senses(sketch["key"], sketch.choices).get("1"):
            sketch.choices = {place: sketch.choices[place] for place in sorted(places)}
        fields |= {"kind": "typed", "key": "" if sketch.choices else sketch["key"]}
    return sketch


def _find_wrong_answers(found: list[Sketch]) -> None:
    """Where no row's answer is among its options, the options are the wrong answers."""
    are_apart = (
        each.choices
        and len(each["key"]) > 1
        and not each["kind"]
        and not keys.senses(each["key"], each.choices)
        for each in found
    )
    if len(found) >= FEWEST_TO_SHOW_A_HABIT and all(are_apart):
        for sketch in found:
            sketch.wrong, sketch.choices = [*sketch.choices.values()], {}


def _split_lists(found: list[Sketch], layout: Layout) -> None:
    """Choices that share a cell: one of their own, the wrong answers' or the question's."""
    are_wrong = len(layout.wrong) == 1 and layout.wrong_are_listed
    cells = [
        sketch.wrong[0] if are_wrong and sketch.wrong else sketch["choices"] for sketch in found
    ]
    counts = Counter(each for cell in cells for each in SEPARATORS if each in cell)
    separator = next(
        (each for each in SEPARATORS if 2 * counts[each] > sum(map(bool, cells))), None
    )
    for sketch, cell in zip(found, cells, strict=True):
        if cell and are_wrong:
            sketch.wrong = _split(cell, separator)
        elif cell:
            sketch.choices = dict(enumerate(_split(cell, separator), 1))
        elif not (sketch.choices or sketch.wrong):
            with suppress(BadQuestion):
                sketch.fields["question"], listed = choices.split_off(sketch["question"])
                sketch.choices = choices.texts_of(listed)


def _split(cell: str, separator: str | None) -> list[str]:
    if cell.startswith("["):
        with suppress(ValueError, RecursionError):
            # A program that prints its list writes ['a', 'b'].
            as_json = re.sub(r"'([^'\"]*)'(?=\s*[,\]])", r'"\1"', cell)
            return [str(each) for each in json.loads(as_json, parse_int=str, parse_float=str)]
    with suppress(BadQuestion):
        if CHOICE.match(cell) and (listed := choices.split_off(cell)[1]):
            return [choice.text.rstrip(" |") for choice in listed]
    return [*filter(None, map(str.strip, cell.split(separator) if separator else [cell]))]


def _take_off_labels(sketch: Sketch) -> None:
    """ "A) Otter" is "Otter" if every choice has its own letter. Without a key, a star is one."""
    starred = {place: text for place, text in sketch.choices.items() if choices.STAR.search(text)}
    if not sketch["key"] and not sketch["kind"] and 0 < len(starred) < len(sketch.choices):
        sketch.choices |= {place: choices.STAR.sub("", text) for place, text in starred.items()}
        sketch.fields["key"] = keys.letters(starred)
    labels = {place: CHOICE.match(text) for place, text in sketch.choices.items()}
    if len(labels) > 1 and all(
        found and keys.place_of(found[1]) == place and found.string[found.end() :]
        for place, found in labels.items()
    ):
        sketch.choices = {place: x.string[x.end() :] for place, x in labels.items() if x}

"""Measuring a workbook before openpyxl sees it.

openpyxl takes ten times as long as a bare XML parser and keeps whatever it does not understand,
so a workbook that is too large or hostile has to be refused here.
"""

import re
from collections import Counter
from collections.abc import Iterable
from typing import NoReturn
from xml.parsers import expat

from openpyxl.xml.constants import SHEET_MAIN_NS

from .. import bounds, zips

SHEET_PART = re.compile(r"xl/(worksheets/[^/]+|calcChain)\.xml")
STRINGS_PART = "xl/sharedStrings.xml"
ROW, STRING, FORMULA, POWER = (
    f"{SHEET_MAIN_NS} {name}" for name in ("row", "si", "f", "vertAlign")
)
VALUES = {f"{SHEET_MAIN_NS} v", f"{SHEET_MAIN_NS} t"}
DEEPEST = 50
# expat parses an unfinished tag again with each chunk.
LONGEST_TAG = 256 * 1024
# The rows for a title or an option have fewer.
CELLS_IN_A_QUESTION = 3


def xml_parts(zipped: zips.Zip) -> list[str]:
    return [name for name in zipped.sizes if name.endswith((".xml", ".rels"))]


def survey(zipped: zips.Zip) -> "Survey":
    """Raises Unreadable past a bound, and ExpatError for XML that is not sound."""
    names = xml_parts(zipped)
    zips.check_unpacked_size(sum(zipped.sizes[name] for name in names))
    _count_tags(zipped, names)
    found = Survey()
    for name in names:
        found.parse(zipped.chunks(name))
        if found.has_powers and (name == STRINGS_PART or SHEET_PART.fullmatch(name)):
            found.parts_with_powers.add(name)
    found.check_strings_are_used()
    return found


def _count_tags(zipped: zips.Zip, names: list[str]) -> None:
    tags = Counter[bounds.Bound]()
    for name in names:
        bound = bounds.STRING_TAGS if name == STRINGS_PART else bounds.OTHER_TAGS
        bound = bounds.SHEET_TAGS if SHEET_PART.fullmatch(name) else bound
        for chunk in zipped.chunks(name):
            tags[bound] += chunk.count(b"<")
            bound.check(tags[bound])


class Survey:
    """The handlers run for each of a million elements, so the bounds wait for a chunk's end."""

    def __init__(self) -> None:
        self.has_formulas = self.has_powers = False
        self.parts_with_powers: set[str] = set()
        self._depth = self._text_bytes = 0
        self._rows = self._filled_rows = self._questions = self._strings = self._values = 0
        # openpyxl forgets what is inside a row or a shared string once that ends, and keeps all
        # else. These count elements with their attributes, and bytes.
        self._held = self._inside = self._held_bytes = 0
        # Where the first thing inside this row or string began, and how many values it has.
        self._inside_from = self._values_inside = 0
        self._has_text = self._is_below_header = False

    def parse(self, chunks: Iterable[bytes]) -> None:
        parser = self._parser = expat.ParserCreate(namespace_separator=" ")
        parser.buffer_text = True
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        parser.CharacterDataHandler = self._text
        parser.StartDoctypeDeclHandler = _refuse_entities
        self._is_below_header, self.has_powers, fed = False, False, 0
        for chunk in chunks:
            parser.Parse(chunk)
            fed += len(chunk)
            self._held_bytes += len(chunk)
            self._check(unparsed=fed - parser.CurrentByteIndex)
        parser.Parse(b"", True)

    def check_strings_are_used(self) -> None:
        bounds.OTHER_TAGS.check(self._strings - self._values)

    def _check(self, unparsed: int) -> None:
        if self._depth > DEEPEST or unparsed > LONGEST_TAG:
            raise expat.ExpatError("No spreadsheet program writes this.")
        bounds.HELD_NODES.check(self._held + self._inside)
        bounds.HELD_BYTES.check(self._held_bytes)
        bounds.WRITTEN_ROWS.check(self._rows)
        bounds.FILLED_ROWS.check(self._filled_rows)
        bounds.FILLED_CELLS.check(max(self._strings, self._values))
        bounds.check_questions(self._questions)
        bounds.check_text(self._text_bytes, bounds.BYTES_AROUND_A_ROW)

    def _start(self, name: str, attributes: dict[str, str]) -> None:
        self._depth += 1
        self._has_text = False
        if self._inside:
            self._inside += 1 + len(attributes)
            self._inside_from = self._inside_from or self._parser.CurrentByteIndex
        elif name in (ROW, STRING):
            self._inside = 1
        else:
            self._held += 1 + len(attributes)

    def _end(self, name: str) -> None:
        self._depth -= 1
        if name in VALUES:
            self._values_inside += self._has_text
        elif name == FORMULA:
            self.has_formulas = True
        elif name == POWER:
            self.has_powers = True
        elif name == ROW:
            self._count_row()
            self._forget_inside()
        elif name == STRING:
            self._strings += 1
            self._forget_inside()

    def _text(self, text: str) -> None:
        self._has_text = True
        self._text_bytes += len(text.encode())

    def _count_row(self) -> None:
        self._rows += 1
        self._values += self._values_inside
        self._filled_rows += self._values_inside > 0
        if self._values_inside >= CELLS_IN_A_QUESTION:
            self._questions += self._is_below_header
            self._is_below_header = True

    def _forget_inside(self) -> None:
        if self._inside_from:
            self._held_bytes -= self._parser.CurrentByteIndex - self._inside_from
        self._inside = self._inside_from = self._values_inside = 0


def _refuse_entities(*declaration: object) -> NoReturn:
    raise expat.ExpatError("Only a document type can declare entities, and no workbook has one.")

"""Moodle's GIFT: finding each question's text and braces."""

import re
from collections.abc import Iterator
from itertools import chain

from django.utils.translation import gettext as _

from games.questions import Item

from .. import bounds, markup
from ..reading import BadQuestion, Entry, Reading, at_line, excerpt, lines_of
from . import answers
from .wording import Wording, is_html, mask, unmask

SIGN = re.compile(
    r"\{\s{0,99}(?:[=~#]|(?:T|F|TRUE|FALSE)\s{0,99}[#}])|\?\s?\{\}$|^::|^\$CATEGORY:",
    re.MULTILINE | re.IGNORECASE,
)
NOT_CONTENT = re.compile(r"//|\$CATEGORY:", re.IGNORECASE)
QUESTION = re.compile(r"(?P<before>[^{}]*)\{(?P<answers>[^{}]*)\}(?P<after>[^{}]*)")
TITLE = re.compile(r"::(.*?)::", re.DOTALL)
# A line that ends a question. Counting these is far quicker than finding every question.
LAST_LINE = re.compile(r"^(?![^\S\n]*//).*[^\\\n]\}$", re.MULTILINE)
BLANK = "_____"
LONGEST_SOURCE = 50_000

Line = tuple[int, str]


def read(text: str) -> Reading:
    reading = Reading("GIFT")
    bounds.counted(LAST_LINE.finditer(text))
    paragraphs = _paragraphs(text)
    for lines in bounds.counted(chain.from_iterable(map(_questions, paragraphs))):
        with reading.question(at_line(lines[0][0])) as entry:
            source = "\n".join(line for _number, line in lines)
            entry.source = f"Q: {unmask(source[:LONGEST_SOURCE])}\nAnswer: "
            _read_question(source, entry)
    return reading


def _paragraphs(text: str) -> Iterator[list[Line]]:
    """Split at blank lines, except for those between answers."""
    lines: list[Line] = []
    in_braces = after_blank = False
    for number, line in enumerate(map(str.strip, map(mask, lines_of(text))), 1):
        if not line or NOT_CONTENT.match(line):
            after_blank |= not line
            continue
        goes_on = line[0] in "=~#}" if in_braces else line[0] == "{"
        if lines and ((after_blank and not goes_on) or line.startswith("::")):
            yield lines
            lines, in_braces = [], False
        lines.append((number, line))
        in_braces, after_blank = _in_braces_after(line, in_braces), False
    if lines:
        yield lines


def _in_braces_after(line: str, before: bool) -> bool:
    opened, closed = line.rfind("{"), line.rfind("}")
    return before if opened == closed else opened > closed


def _questions(paragraph: list[Line]) -> Iterator[list[Line]]:
    """Without blank lines, a question ends with the line of its closing brace."""
    last = max((at for at, (_number, line) in enumerate(paragraph) if "{" in line), default=0)
    start = 0
    for at, (_number, line) in enumerate(paragraph[:last]):
        if not _in_braces_after(line, True):
            yield paragraph[start : at + 1]
            start = at + 1
    yield paragraph[start:]


def _read_question(source: str, entry: Entry) -> None:
    if len(source) > LONGEST_SOURCE:
        raise BadQuestion(_("The question is far too long."))
    title = TITLE.match(source)
    parts = QUESTION.fullmatch(source, title.end() if title else 0)
    if not parts:
        if "{" in source:
            message = _("“%s” needs exactly one pair of braces. Write others as \\{ and \\}.")
        else:
            message = _("“%s” has no answers in braces.")
        raise BadQuestion(message % excerpt(unmask(source)))
    text = parts["before"] + (BLANK + parts["after"] if parts["after"].strip() else "")
    # Moodle shows text that names no format as HTML.
    looks_like_html = markup.is_formatted([text, parts["answers"]]) or markup.is_formatted([text])
    wording = Wording(is_html(text, default=looks_like_html), entry)
    body, _mark, feedback = parts["answers"].partition("####")
    key = answers.read(body.strip(), wording)
    text = wording.plain(text) or (wording.plain(title[1]) if title else "")
    entry.keep(Item(text=text, explanation=wording.plain(feedback), **key._asdict()))

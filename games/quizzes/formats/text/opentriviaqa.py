"""OpenTriviaQA's text: `#Q question`, `^ answer`, then `A choice`, `B choice` and so on."""

import re
from collections.abc import Iterator

from django.utils.translation import gettext as _

from games.questions import Item

from .. import bounds, keys
from ..reading import BadQuestion, Entry, Reading, at_line, check_source_length, excerpt, lines_of
from ..sketch import kind_of

SIGN = re.compile(r"^[^\S\n]*#Q\b", re.MULTILINE | re.IGNORECASE)
CHOICE = re.compile(r"([A-Z])[.)]?(?:\s+(.*))?", re.IGNORECASE)


def read(text: str) -> Reading:
    bounds.counted(SIGN.finditer(text))
    reading = Reading("OpenTriviaQA")
    for number, lines in _blocks(text):
        if number == 1 and len(lines) == 1 and not SIGN.match(lines[0]):
            reading.entitle(lines[0])
            continue
        with reading.question(at_line(number)) as entry:
            entry.source = (
                "\n".join(lines[:20]).replace("#Q", "Q:", 1).replace("\n^", "\nAnswer:", 1)
            )
            _read_block(lines, entry)
    return reading


def _blocks(text: str) -> Iterator[tuple[int, list[str]]]:
    start, lines = 1, list[str]()
    for number, line in enumerate(lines_of(text), 1):
        if lines and SIGN.match(line):
            yield start, lines
            lines = []
        if line := line.strip():
            start = start if lines else number
            lines.append(line)
    yield start, lines


def _read_block(lines: list[str], entry: Entry) -> None:
    check_source_length(sum(map(len, lines)))
    if not SIGN.match(lines[0]):
        raise BadQuestion(_("“%s” belongs to no question.") % excerpt(lines[0]))
    at = next((index for index, line in enumerate(lines) if line.startswith("^")), None)
    if at is None:
        raise BadQuestion(_("The question has no “^” line with its answer."))
    key = lines[at].removeprefix("^").strip()
    choices = _choices(lines[at + 1 :])
    correct = sorted(keys.matching(key, dict(enumerate(choices)), loosely=False))
    if not correct:
        raise BadQuestion(_("The answer “%s” is not among the choices.") % excerpt(key))
    text = "\n".join(lines[:at])[len("#Q") :].strip()
    kind = kind_of(choices, correct)
    entry.keep(
        Item(text=text, kind=kind, choices=tuple(choices), correct=tuple(correct), rich=False)
    )


def _choices(lines: list[str]) -> list[str]:
    choices: list[str] = []
    for line in lines:
        found = CHOICE.fullmatch(line)
        if not found or found[1].upper() != chr(ord("A") + len(choices)):
            raise BadQuestion(_("“%s” is not the next lettered choice.") % excerpt(line))
        choices.append(found[2] or "")
    return choices

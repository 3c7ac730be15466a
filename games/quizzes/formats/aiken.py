"""Aiken: a question, choices from `A.` or `A)` on, and `ANSWER: B`."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain, islice, pairwise
from string import ascii_uppercase

from django.utils.translation import gettext as _

from games.questions import Item

from . import bounds
from .decoding import lines_of
from .reading import BadQuestion, Draft, Reading, at_line, check_source_length, excerpt, kind_of
from .sheets import keys
from .sheets.headers import Layout

SIGN = re.compile(r"^[^\S\n]*(?:correct )?answer[^\S\n]*:(.*)", re.MULTILINE | re.IGNORECASE)
CHOICE = re.compile(r"\(?([A-Za-z])[.)]\s*(.*)")
BY_LETTER = Layout(key_is="letter")


@dataclass
class Block:
    line: int
    stem: list[str] = field(default_factory=list)
    # Each choice's letter, and then its lines.
    choices: list[list[str]] = field(default_factory=list)
    key: str | None = None

    @property
    def is_title(self) -> bool:
        return self.line == 1 and len(self.stem) == 1 and not self.choices and self.key is None


def read(text: str) -> Reading | None:
    bounds.counted(SIGN.finditer(text))
    reading = Reading("Aiken")
    blocks = _blocks([line.strip() for line in lines_of(text)])
    first = list(islice(blocks, 1))
    if first and first[0].is_title:
        reading.entitle(first.pop().stem[0])
    questions = bounds.counted(chain(first, blocks))
    if not any(block.choices for block in questions):
        return None
    for block in questions:
        with reading.question(at_line(block.line)) as draft:
            _read_block(block, draft)
    return reading


def _blocks(lines: list[str]) -> Iterator[Block]:
    filled = ((number, line) for number, line in enumerate(lines, 1) if line)
    block = None
    for (number, line), (_number, following) in pairwise(chain(filled, [(0, "")])):
        key, choice = SIGN.match(line), CHOICE.fullmatch(line)
        # "A. Lincoln was born in?" is a question, as is "I. Mars" within one.
        if choice and not (block and block.choices):
            is_under_stem = bool(block and lines[number - 2])
            is_first = _letter(line) == "A" and (is_under_stem or _letter(following) != "A")
            choice = choice if is_first else None
        if block and not key and not choice and _begins_anew(block, lines[number - 2], following):
            yield block
            block = None
        block = block or Block(number)
        if key:
            block.key = key[1].strip()
            yield block
            block = None
        elif choice:
            # Past Z the question is refused whatever follows, so the rest need not be kept.
            del block.choices[len(ascii_uppercase) :]
            block.choices.append([choice[1].upper(), choice[2]])
        else:
            (block.choices[-1] if block.choices else block.stem).append(line)
    if block:
        yield block


def _begins_anew(block: Block, above: str, following: str) -> bool:
    """Whether a line of plain text starts a question, or goes on with the line above."""
    return not above or (bool(block.choices) and _letter(following) == "A")


def _letter(line: str) -> str | None:
    found = CHOICE.fullmatch(line)
    return found[1].upper() if found else None


def _read_block(block: Block, draft: Draft) -> None:
    check_source_length(sum(map(len, chain(block.stem, [block.key or ""], *block.choices))))
    if not block.stem:
        raise BadQuestion(_("The question has no text."))
    if not block.choices:
        raise BadQuestion(_("“%s” has no choices from A on.") % excerpt(block.stem[0]))
    if block.key is None:
        raise BadQuestion(_("“%s” has no ANSWER line.") % excerpt(block.stem[0]))
    if any(ord(choice[0]) != place for place, choice in enumerate(block.choices, ord("A"))):
        raise BadQuestion(_("The choices’ letters do not run A, B, C in order."))
    if any(choice[2:] for choice in block.choices):
        draft.note(_("A line without a letter was joined to the choice above it."))
    choices = [" ".join(choice[1:]).strip() for choice in block.choices]
    places = keys.places_of(block.key, dict(enumerate(choices, 1)), BY_LETTER, draft)
    correct = sorted(place - 1 for place in places)
    if len(correct) > 1:
        draft.note(_("Several choices are right. Any one of them will score."))
    text, kind = "\n".join(block.stem), kind_of(choices, correct)
    draft.keep(Item(text=text, kind=kind, choices=tuple(choices), correct=tuple(correct)))

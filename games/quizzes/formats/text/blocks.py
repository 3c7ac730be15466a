"""Which lines belong to which question."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise, takewhile

from .lines import Line

OPENERS = ("question", "heading", "round", "keys")
CHOICES = ("choice", "bullet", "item")
PROSE = ("text", "code")
# "1-B · 2-A" and "1. B  2. True", and the row of a table, "| 1 | B | Because |".
SHORT_KEY = re.compile(r"\bQ?(\d{1,5})\s*[-–.):=]?\s*\(?([A-Ha-h]|[TV]|True|False)\b\)?")
KEY_ROW = re.compile(r"\|?\s*Q?(\d{1,5})\.?\s*[|\t]([^|\t]+)[|\t]?([^|]*)\|?")


@dataclass
class Block:
    """A question, a heading, a list of keys, or lines that are none of those."""

    lines: list[Line]
    # What a list of keys gives it: the key, and then anything said about that.
    listed: list[str] = field(default_factory=list)

    @property
    def first(self) -> Line:
        return self.lines[0]

    @property
    def is_question(self) -> bool:
        is_asked = self.first.kind in PROSE and (self.has("choice", "key") or self.asks)
        return self.first.kind in ("question", "choice", "key") or is_asked

    @property
    def asks(self) -> bool:
        return any("?" in line.text for line in self.lines if line.kind in ("question", "text"))

    def has(self, *kinds: str) -> bool:
        return any(line.kind in kinds for line in self.lines)


def blocks_of(lines: list[Line]) -> Iterator[Block]:
    at_the_top = True
    for part in _parts(lines):
        if part[0].kind in ("heading", "round"):
            yield Block(part[:1])
            part, at_the_top = part[1:], True
        if part and part[0].kind in OPENERS:
            yield Block(part)
        else:
            yield from (Block(each) for each in _unnumbered(part, at_the_top) if each)
        at_the_top = at_the_top and not part


def _parts(lines: list[Line]) -> Iterator[list[Line]]:
    """A question without a number shows itself only when its choices or its key come."""
    part: list[Line] = []
    seen: set[str] = set()
    for line in lines:
        start = len(part) if line.kind in OPENERS else _start_of_another(part, seen, line)
        if start:
            yield part[:start]
            part, seen = part[start:], set()
        part.append(line)
        seen.add(line.kind)
    if part:
        yield part


def _start_of_another(part: list[Line], seen: set[str], line: Line) -> int | None:
    is_first_choice = line.kind == "bullet" or (line.kind in CHOICES and line.label in ("a", "1"))
    if not (is_first_choice or line.kind == "key") or not seen & {
        "choice",
        "key",
        "bullet",
        "item",
    }:
        return None
    end = len(part)
    while end and part[end - 1].kind in PROSE and part[end - 1].label != "quote":
        end -= 1
    if part[-1].kind == "key" and "choice" in seen and line.after_gap and part[0].kind in PROSE:
        return end if line.kind == "choice" else None  # Choices whose question is missing.
    if not (prose := part[end:]) or not seen & {"choice", "key", line.kind}:
        return None
    start = end + _start_of_the_stem(prose, is_explaining=part[end - 1].label == "explanation")
    asks = any("?" in each.text for each in part[start:])
    if part[0].kind == "question" or line.kind in ("bullet", "item"):
        # Under a number, whatever follows the key is about it, unless it asks something.
        return start if asks else None
    return start if asks or is_first_choice or "key" in seen or part[start].after_gap else None


def _start_of_the_stem(prose: list[Line], *, is_explaining: bool) -> int:
    """Lines that go straight on from the question above are still its own."""
    if gaps := [at for at, line in enumerate(prose) if line.after_gap]:
        return gaps[0]
    sentences = [at for at, line in enumerate(prose) if not line.text[:1].islower()] or [0]
    return sentences[-1 if is_explaining else 0]


def _unnumbered(part: list[Line], at_the_top: bool) -> Iterator[list[Line]]:
    """Split off what stands above a question: chatter, or questions that have no labelled key."""
    end = next((at for at, line in enumerate(part) if line.kind not in PROSE), len(part))
    is_answered, start, has_asked = Block(part).has("key", *CHOICES), 0, False
    for at, (above, line) in enumerate(pairwise(part[:end]), 1):
        has_asked |= "?" in above.text
        is_a_paragraph = line.after_gap and "code" not in (above.kind, line.kind)
        is_a_paragraph &= bool(above.text and line.text)
        if is_answered:
            begins = is_a_paragraph and (at_the_top or has_asked)
        else:
            begins = "?" in line.text and (has_asked or is_a_paragraph or at_the_top)
            begins |= is_a_paragraph and has_asked and not above.text.endswith("?")
        if begins:
            yield part[start:at]
            start, has_asked = at, False
    yield part[start:]


def without_lists_of_keys(blocks: list[Block]) -> list[Block]:
    """Give each key in such a list to its question."""
    kept: list[Block] = []
    waiting: list[Block] = []
    keys: KeyList | None = None
    for block in _with_a_closing_list(blocks):
        if not keys and waiting and (block.first.kind == "keys" or _is_a_bare_key(block)):
            keys, waiting = KeyList(waiting), []
        if keys and keys.take(block):
            continue
        if keys and block.is_question:
            keys.hand_out()
            keys = None
        kept.append(block)
        waiting += [block] if block.is_question else []
    if keys:
        keys.hand_out()
    return kept


def _with_a_closing_list(blocks: list[Block]) -> list[Block]:
    """“Answers: B, A” is one question's key, unless no other question has a key."""
    keyed = [
        (at, line) for at, each in enumerate(blocks) for line in each.lines if line.kind == "key"
    ]
    questions = sum(block.is_question for block in blocks)
    if len(keyed) != 1 or not 1 < questions == len(re.split(r"[,; ]+", keyed[0][1].text)):
        return blocks
    [(at, line)] = keyed
    if not re.match(r"\w+( \w+)?s\s*:", line.whole) or not (end := blocks[at].lines.index(line)):
        return blocks
    line.kind, lines = "keys", blocks[at].lines
    return [*blocks[:at], Block(lines[:end]), Block(lines[end:]), *blocks[at + 1 :]]


def _is_a_bare_key(block: Block) -> bool:
    """A list may have no heading, and just begin with "1. b"."""
    return block.first.label == "1" and bool(SHORT_KEY.fullmatch(block.first.whole))


class KeyList:
    def __init__(self, questions: list[Block]) -> None:
        numbered = [each for each in questions if each.first.label.isdecimal()]
        self.in_order = numbered or questions
        # Where each round counts from 1, a number has several questions and several keys.
        self.questions: dict[str, list[Block]] = defaultdict(list)
        self.keys: dict[str, list[list[str]]] = defaultdict(list)
        for place, block in enumerate(self.in_order, 1):
            self.questions[block.first.label if numbered else str(place)].append(block)

    def take(self, block: Block) -> bool:
        """False if the block is no part of the list."""
        first, texts = block.first, [line.whole for line in block.lines]
        if first.kind == "keys":
            texts[0] = first.text
        found = [key for text in texts for key in _short_keys(text)]
        if found and (first.kind != "question" or len(found) >= len(texts)):
            return self._add(found)
        if first.kind == "question":
            return self._take_numbered(block)
        if first.kind == "keys":
            # Without their numbers they can be trusted only if there is one for each question.
            glued = takewhile(lambda line: not line.after_gap, block.lines[2:])
            plain = re.split(r"[,; ]+", first.text) if first.text else texts[1 : 2 + len([*glued])]
            if len(plain) == len(self.in_order):
                self._add([(str(place), text) for place, text in enumerate(plain, 1)])
            return len(plain) == len(self.in_order) or len(block.lines) == 1
        return False

    def hand_out(self) -> None:
        """Where a number has more questions than keys, none of them can be sure of its own."""
        for number, keys in self.keys.items():
            questions = self.questions[number]
            if len(keys) < len(questions):
                questions = [each for each in questions if not each.has("key")]
            if len(keys) == len(questions):
                for question, key in zip(questions, keys, strict=True):
                    question.listed = key

    def _take_numbered(self, block: Block) -> bool:
        number = block.first.label
        if len(self.keys[number]) >= len(self.questions[number]):
            return False
        asked = self.questions[number][len(self.keys[number])].first.text
        # Many lists say each question again before its answer.
        said = block.first.text.removeprefix(asked).strip(" -–—:")
        if said.endswith("?") or sum(line.kind == "choice" for line in block.lines) > 1:
            return False
        rest = [
            line.text if line.kind in ("key", "field") else line.whole for line in block.lines[1:]
        ]
        is_keyed_below = len(block.lines) > 1 and block.lines[1].kind == "key"
        return self._add([(number, *([] if is_keyed_below else [said]), *rest)])

    def _add(self, found: list[tuple[str, ...]]) -> bool:
        for number, *texts in found:
            self.keys[number].append([text.strip() for text in texts if text.strip()])
        return True


def _short_keys(text: str) -> list[tuple[str, ...]]:
    if text.startswith("|") and not re.search(
        r"\w", SHORT_KEY.sub("", cells := text.replace("|", " "))
    ):
        return SHORT_KEY.findall(cells)
    if text.startswith("|") and (row := KEY_ROW.fullmatch(text)):
        return [row.groups()]
    found = SHORT_KEY.findall(text)
    return found if not re.search(r"\w", SHORT_KEY.sub("", text)) else []

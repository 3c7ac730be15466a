"""A quiz as people and chatbots write one. Aiken is its plainest form."""

import re
from collections.abc import Mapping
from contextlib import suppress

from django.utils.formats import get_format
from django.utils.translation import gettext as _
from msgspec.structs import replace

from games.questions import Item

from .. import bounds, keys, values
from ..reading import BadQuestion, Entry, Options, Reading, at_line, excerpt
from ..sketch import Habits, Sketch
from .blocks import Block, blocks_of, without_lists_of_keys
from .lines import LONGEST_HEADING, read_lines
from .questions import Parts, sketch_of

# A key's line, a first choice, or a numbered question.
SIGN = re.compile(
    r"^[^\w\n]{0,9}(?:(?:correct )?(?:answer|ans|respuesta|r[ée]ponse|antwort)\W{0,3}:|a[.):]\s)",
    re.MULTILINE | re.IGNORECASE,
)
# Counting these is far quicker than finding every question.
COUNTED = [
    re.compile(rf"^{each}", re.MULTILINE | re.IGNORECASE)
    for each in ("answer:", r"a[.)] .*\n[^a]", r"\d+[.)] .*\?$")
]
CHATTER = re.compile(r"\b(would you|do you want|want (me|more)|shall i|ready|quieres)\b", re.I)
MOST = 0.7


def read(text: str, options: Options, pictures: Mapping[str, bytes] | None = None) -> Reading:
    for pattern in COUNTED:
        bounds.counted(pattern.finditer(text))
    bounds.FILLED_LINES.check(text.count("\n") - text.count("\n\n"))
    reading = Reading(_("Text"), pictures=pictures or {})
    blocks = _without_chatter(without_lists_of_keys(list(blocks_of(read_lines(text)))), reading)
    questions = bounds.counted(block for block in blocks if block.is_question)
    if not questions:
        return reading
    sorted_parts = {id(block): _sorted(block, block is questions[-1]) for block in questions}
    keyless = [each for each in sorted_parts.values() if each and not (each.key or each.choices)]
    unlabelled = sum(bool(each.unlabelled_key) for each in keyless) > MOST * len(keyless)
    numbers = values.Numbers.of([], options.decimal_mark)
    has_choices = any(each and each.choices for each in sorted_parts.values())
    title, round = _title(blocks), ""
    for block in blocks:
        if block is title:
            reading.entitle(block.first.text)
            _note_left_out(Block(block.lines[1:]), reading)
        elif block.first.kind in ("heading", "round"):
            round = block.first.text
        elif not block.is_question:
            _note_left_out(block, reading)
        else:
            with reading.question(at_line(block.first.number)) as entry:
                entry.round = round
                parts = sorted_parts[id(block)] or _sorted(block, False, raising=True)
                assert parts
                _begin(block, entry, reading)
                sketch = sketch_of(parts, entry, keys_are_unlabelled=unlabelled)
                habits = Habits(_column(parts), numbers, any_key_scores=False)
                habits.has_choices = has_choices and sketch["key"].isalpha()
                sketch.without_html(entry).keep(entry, habits)
                _note_left_out(Block(parts.left_out), reading)
    return reading


def mend(reading: Reading, index: int, text: str) -> None:
    """Put the questions in this text in an entry's place. A blank text just removes it."""
    old = reading.entries[index]
    mended = read(text, Options(decimal_mark=get_format("DECIMAL_SEPARATOR")))
    if text.strip() and not mended.entries:
        mended.skip(old.where, _("“%s” has no answer.") % excerpt(text))
    for place, entry in enumerate(mended.entries):
        entry.where, entry.round = old.where, entry.round or old.round
        entry.category, entry.difficulty = old.category, old.difficulty
        entry.source = entry.source or ("" if entry.item else text)
        entry.notes = [*entry.notes, *(remark.text for remark in mended.remarks if not place)]
        if not place:
            entry.picture, entry.alt = old.picture, old.alt
        if entry.item:
            entry.keep(
                _with_the_rest(entry.item, old.item) if old.item and not place else entry.item
            )
    bounds.check_questions(len(reading.entries) + len(mended.entries) - 1)
    reading.entries[index : index + 1] = mended.entries


def _with_the_rest(new: Item, old: Item) -> Item:
    """What text cannot say."""
    pictures = old.pictures if len(new.choices) == len(old.choices) else ()
    return replace(new, pictures=pictures, clip=old.clip, rich=old.rich)


def source_of(entry: Entry) -> str:
    """What its owner is shown, to mend it."""
    return Sketch.of(entry.item).as_text() if entry.item else entry.source


def _sorted(block: Block, is_last: bool, *, raising: bool = False) -> Parts | None:
    with suppress(*([] if raising else [BadQuestion])):
        parts = Parts(block)
        parts.sort(is_last=is_last)
        return parts
    return None


def _column(parts: Parts) -> keys.Column:
    return keys.Column(
        stated="1" if parts.block.has("item") and not parts.block.has("choice") else "letter"
    )


def _begin(block: Block, entry: Entry, reading: Reading) -> None:
    lines = [("\n" if line.after_gap else "") + line.raw for line in block.lines]
    if block.listed or not block.has("key"):
        lines.append(f"Answer: {' '.join(block.listed[:1])}")
    entry.source = "\n".join(lines).lstrip("\n")
    for line in block.lines:
        for alt, address in line.pictures:
            entry.illustrate(address if address in reading.pictures else None, alt)


def _without_chatter(blocks: list[Block], reading: Reading) -> list[Block]:
    """ "Would you like more?" asks something too, but only before the quiz or after it."""
    for block in (*blocks[:2], *blocks[-2:]):
        is_bare = block.first.kind == "text" and not block.has("key", "choice", "bullet")
        if is_bare and not block.listed and CHATTER.search(block.first.text[: LONGEST_HEADING * 3]):
            for line in block.lines:
                line.text = line.text.replace("?", "")
    return blocks


def _title(blocks: list[Block]) -> Block | None:
    """The first heading, unless it is one round's among others like it."""
    above = blocks[: next(at for at, block in enumerate(blocks) if block.is_question)]
    headings = [block for block in blocks if block.first.kind == "heading"]
    for at, block in enumerate(above):
        first = block.first
        if first.kind == "heading":
            is_above_another = any(
                each.first.kind in ("heading", "round") for each in above[at + 1 :]
            )
            has_peers = any(each.first.level == first.level for each in headings[1:])
            return block if is_above_another or not has_peers else None
        is_like_one = len(first.text) <= LONGEST_HEADING and not re.search(r"[.:]$|!", first.text)
        is_like_one &= any(map(str.isalpha, first.text))
        if first.kind == "text" and is_like_one and not any(each.first.level for each in above):
            return block
    return None


def _note_left_out(block: Block, reading: Reading) -> None:
    if block.lines:
        said = " ".join(line.whole[:LONGEST_HEADING] for line in block.lines[:9])
        reading.note(at_line(block.first.number), _("“%s” was left out.") % excerpt(said))

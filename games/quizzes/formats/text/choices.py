"""A question's choices, however they are set out, and which of them are marked as right."""

import re
from dataclasses import dataclass
from string import ascii_lowercase

from django.utils.translation import gettext as _

from .. import keys
from ..reading import BadQuestion
from .lines import CHOICE, TICKS, Line

# After a tab, two spaces, or one if the letter has a bracket: "John F. Kennedy" is one choice.
BESIDE = re.compile(r"(?:\s{2,}|\t|[,;]?\s(?=\*?\(?[A-Ha-h]\)))(?=\*?\(?[A-Ha-h][.)])")
IN_A_ROW = re.compile(r"[,;]?\s+(?=\*?\(?[A-Ha-h](?:\)|\.\s))")
FIRST = re.compile(r"\s(?=\*?\(?[Aa](?:\)|\.\s))")
TICK = re.compile(
    rf"^[{TICKS}]\ufe0f?\s*|\s*(?:[{TICKS}]\ufe0f?(?:\s*correct)?|[(\[](?:correct|right|correcta)"
    r"(?: answer)?!?[)\]]|(?:<-+|←|[-–—])\s*correct(?: answer)?)$",
    re.IGNORECASE,
)
CROSS = re.compile(r"\s*[❌✗✘]$")
STAR = re.compile(r"^\*\s?(?=.)|(?<=.)\s*\*$")


@dataclass
class Choice:
    letter: str
    text: str
    line: Line
    ticked: bool = False

    @property
    def is_bold(self) -> bool:
        bare = (CHOICE.sub("", each, 1) if CHOICE.match(each) else each for each in self.line.bold)
        return any(each in (self.text, self.line.whole) for each in (*bare, *self.line.bold))


def listed(lines: list[Line]) -> list[Choice]:
    """In the order of their letters, which choices in two columns are not in."""
    choices = [Choice(line.label, line.text, line, line.ticked) for line in lines]
    if lines[0].kind == "choice":
        pattern = IN_A_ROW if len(lines) == 1 else BESIDE
        split = [each for line in lines for each in _side_by_side(line, pattern)]
        choices = sorted(split if _run_from_a(split) else choices, key=lambda each: each.letter)
        if not _run_from_a(choices):
            raise BadQuestion(_("The choices’ letters do not run A, B, C in order."))
    for choice in choices:
        choice.text, ticks = TICK.subn("", CROSS.sub("", choice.text.strip()))
        choice.ticked |= bool(ticks)
    return choices


def split_off(text: str) -> tuple[str, list[Choice]]:
    """Choices that follow a question on its own line, or in its own cell."""
    stem, *rest = FIRST.split(f" {text}", maxsplit=1)
    row = rest[0].removeprefix("*") if rest else ""
    if not (first := CHOICE.match(row)):
        return text, []
    line = Line(0, "", "choice", "a", row[first.end() :], ticked=row != rest[0])
    found = _side_by_side(line, IN_A_ROW)
    return (stem.strip(), listed([line])) if len(found) > 1 and _run_from_a(found) else (text, [])


def marked(choices: list[Choice], key: str) -> str:
    """The key, which a tick, a star or bold type may stand for. Those marks leave the texts."""
    if ticked := _some(choices, [each.ticked for each in choices]):
        named = keys.senses(key, texts_of(choices)).values() if key else [ticked]
        if ticked not in named:
            raise BadQuestion(_("One choice is marked as right, and the key names another."))
        return key or keys.letters(ticked)
    # These marks may be meant otherwise, as in `int *`, so they give way to a key.
    starred = _some(
        choices, [bool(STAR.search(each.text)) or each.line.bullet == "*" for each in choices]
    )
    for place in () if key else starred:
        choices[place - 1].text = STAR.sub("", choices[place - 1].text)
    return key or keys.letters(starred or _some(choices, [each.is_bold for each in choices]))


def texts_of(choices: list[Choice]) -> keys.Choices:
    return {place: choice.text for place, choice in enumerate(choices, 1)}


def _some(choices: list[Choice], marks: list[bool]) -> keys.Places:
    """A mark that every choice has is decoration."""
    places = frozenset(place for place, mark in enumerate(marks, 1) if mark)
    return places if len(places) < len(choices) else keys.NOWHERE


def _side_by_side(line: Line, between: re.Pattern[str]) -> list[Choice]:
    first, *others = between.split(line.text, maxsplit=len(ascii_lowercase))
    choices = [Choice(line.label, first, line, line.ticked)]
    for other in others:
        if found := CHOICE.match(bare := other.removeprefix("*")):
            choices.append(Choice(found[1].lower(), bare[found.end() :], line, bare != other))
        else:
            choices[-1].text += f" {other}"
    return choices


def _run_from_a(choices: list[Choice]) -> bool:
    return ascii_lowercase.startswith("".join(sorted(choice.letter for choice in choices)))

"""Which choices a key names: by position, by letter or by their text."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from datetime import date

from django.utils.translation import gettext as _

from games.questions import spelling
from games.questions.text import tidy

from .reading import BadQuestion, Entry, Unsure, excerpt
from .sheets.cells import DateText
from .vocabulary import EITHER, words

# Choices by their numbers, from 1.
Choices = dict[int, str]
Places = frozenset[int]
NOWHERE: Places = frozenset()
# The two numbers are what the first choice is called.
SENSES = ("1", "0", "letter", "text")

AND = r"and|or|y|o|et|ou|und|oder"
# A full stop too: where the decimal mark is a comma, a spreadsheet stores 1,3 as 1.3.
MARKS = re.compile(r"(?:[^\W_]|[\s,;|/&+.()\[\]#_'\"])+")
NOT_A_MARK = re.compile(rf"\b{EITHER}(?![a-z])|\b(?:{AND})\b|#")
WHOLE_DECIMAL = re.compile(r"(?<=[0-9])[.,]0+$")
# Such as "B) Trout", "B (Trout)" and "A and C – both have gills".
MARKS_AND_WORDS = re.compile(
    rf"(?:{EITHER} )?\(?(?P<marks>[a-h1-8](?:\)?(?: ?[,&] ?| (?:{AND}) )\(?[a-h1-8]\b)*)"
    r"(?:\)[.:]?\s*|[.:]\s+|\s+[-–—]\s+|\s+(?=\())(?P<words>.+)",
    re.DOTALL | re.IGNORECASE,
)
NEXT_LETTER = re.compile(rf"(?:[,;\n]|\s(?:{AND}|&))\s*(?=\(?[a-h][.)]\s)", re.IGNORECASE)
AFTERTHOUGHT = re.compile(r"\s+[-–—]\s+|\s+(?=\()|[.,]\s+")
LONGEST_LIST = 100


class Letters(str):
    """A key that we wrote for choices marked in some other way, and so need not guess at."""


class Column:
    """A file's keys. What most of them can mean decides one that could mean two things."""

    def __init__(
        self, rows: Iterable[tuple[str, Choices]] = (), stated: str = "", *, indexes: bool = False
    ) -> None:
        """`indexes` is for keys that a programmer wrote, who may well count from 0."""
        found = [] if stated else [set(senses(key, choices)) for key, choices in rows]
        self.stated, self.fits = stated, Counter(sense for each in found for sense in each)
        self.from_zero = indexes or {"0"} in found or stated == "0"

    def places(self, key: str, choices: Choices, entry: Entry) -> Places:
        if not key:
            raise BadQuestion(_("No answer is marked as right."))
        possible = senses(key, choices)
        if isinstance(key, Letters) and "letter" in possible:
            return possible["letter"]
        if self.stated in possible:
            return possible[self.stated]
        # Where the keys are known to be positions, a lone digit is a slip sooner than an answer.
        if self.stated.isdigit() and key.isdecimal() and len(key) == 1:
            possible.clear()
        if not self.from_zero:
            possible.pop("0", None)
        if not possible:
            return _by_date(key, choices, entry)
        most = max(self.fits[sense] for sense in possible)
        best = {sense: found for sense, found in possible.items() if self.fits[sense] == most}
        if len(set(best.values())) > 1:
            raise _unsure(key, choices, best)
        [(sense, places), *_alike] = best.items()
        # A lone 0 among keys that count from 1 is a slip, as is a 4 among those that count from 0.
        if self.from_zero and sense.isdigit() and max(self.fits["0"], self.fits["1"]) > most:
            return _by_date(key, choices, entry)
        if possible.get("text", places) != places:
            entry.note(_("The key “%s” was read as a choice’s place, as the other keys are.") % key)
        return places


def senses(key: str, choices: Choices) -> dict[str, Places]:
    """Each way of reading the key that names choices."""
    marks = _marks(key)
    # 2.2 is a number, not the second choice twice.
    are_numbers = all(mark.isdecimal() for mark in marks) and len(set(marks)) == len(marks)
    numbers = frozenset(map(int, marks)) if are_numbers else NOWHERE
    are_letters = all(len(mark) == 1 and "a" <= mark <= "j" for mark in marks)
    found = {
        "1": numbers,
        "0": frozenset(number + 1 for number in numbers),
        "letter": frozenset(map(place_of, marks)) if are_letters else NOWHERE,
    }
    found = {
        sense: places for sense, places in found.items() if places and places <= choices.keys()
    }
    by_text = matching(key, choices, loosely=False) if found else _by_text(key, choices)
    return found | ({"text": by_text} if by_text else {})


def place_of(mark: str) -> int:
    return int(mark) if mark.isdecimal() else ord(mark.lower()) - ord("a") + 1


def letters(places: Iterable[int]) -> Letters:
    return Letters(", ".join(chr(ord("A") + place - 1) for place in sorted(places)))


def matching(text: str, choices: Choices, *, loosely: bool = True) -> Places:
    forms: list[Callable[[str], str]] = [str.strip, _folded]
    for form in forms + [_loose] * loosely:
        wanted = form(text)
        found = frozenset(place for place, choice in choices.items() if form(choice) == wanted)
        # Identical choices are refused later, with a better reason than a key that fits none.
        if len({choices[place] for place in found}) == 1:
            return found
    return NOWHERE


def afterthought(key: str, choices: Choices) -> str:
    """What a key says besides naming its choices, such as why they are right."""
    if matching(key, choices, loosely=False) or _by_parts(key, choices):
        return ""
    labelled = MARKS_AND_WORDS.fullmatch(key)
    said = _unbracketed(labelled["words"]) if labelled else key
    named, rest = _opening_choice(said, choices)
    return _unbracketed(rest if named else said if labelled else "")


def _marks(key: str) -> list[str]:
    if len(key) > LONGEST_LIST or isinstance(key, DateText) or not MARKS.fullmatch(tidy(key)):
        return []
    return NOT_A_MARK.sub(" ", words(re.sub("[()]", " ", WHOLE_DECIMAL.sub("", key)))).split()


def _by_text(key: str, choices: Choices) -> Places:
    if found := matching(key, choices) or _by_parts(key, choices):
        return found
    if not (labelled := MARKS_AND_WORDS.fullmatch(key)):
        return _opening_choice(key, choices, at=re.compile(r"\s+[-–—]\s+|\s+(?=\()|\.\s+"))[0]
    places = frozenset(map(place_of, _marks(labelled["marks"])))
    named, _rest = _opening_choice(_unbracketed(labelled["words"]), choices)
    # "A) Trout" is no key where Trout is B.
    return places if places <= choices.keys() and named <= places else NOWHERE


def _by_parts(key: str, choices: Choices) -> Places:
    """Several choices' texts, such as "Trout; Cod" or "A) Trout and C) Cod"."""
    if len(lettered := NEXT_LETTER.split(key, len(choices))) > 1:
        named = [MARKS_AND_WORDS.fullmatch(part.strip()) for part in lettered]
        parts = [matching(each["words"], choices) if each else NOWHERE for each in named]
        if all(parts):
            return NOWHERE.union(*parts)
    for separator in (";", r"\|", "\n", ",", rf",? (?:{AND}|&) |,"):
        texts = re.split(separator, key, maxsplit=len(choices))
        if len(texts) > 1 and all(parts := [matching(text, choices) for text in texts]):
            return NOWHERE.union(*parts)
    return NOWHERE


def _opening_choice(
    text: str, choices: Choices, at: re.Pattern[str] = AFTERTHOUGHT
) -> tuple[Places, str]:
    """The choice with which a text begins, and what follows it."""
    ends = [
        (len(text), len(text)),
        *reversed([each.span() for each in at.finditer(text[:600])][:5]),
    ]
    for end, rest in ends:
        if found := matching(text[:end], choices):
            return found, text[rest:]
    return NOWHERE, text


def _unbracketed(text: str) -> str:
    inside = re.fullmatch(r"\(([^()]*)\)\.?", text.strip())
    return inside[1] if inside else text.strip()


def _folded(text: str) -> str:
    return tidy(text).casefold()


def _loose(text: str) -> str:
    """Nothing longer can be a choice."""
    return spelling.loosely(text[:600].replace("`", ""))


def _by_date(key: str, choices: Choices, entry: Entry) -> Places:
    """1/3 and 1.3 turn into dates. Whichever is the month, the two numbers are the same."""
    if isinstance(key, DateText) and isinstance(key.value, date):
        places = frozenset((key.value.day, key.value.month))
        dates_are_choices = any(isinstance(choice, DateText) for choice in choices.values())
        if len(places) == 2 and places <= choices.keys() and not dates_are_choices:
            entry.note(
                _("The key had become a date, and was read as choices %(first)d and %(second)d.")
                % {"first": min(places), "second": max(places)}
            )
            return places
    raise BadQuestion(_("The key “%s” names none of the choices, or a blank one.") % excerpt(key))


def _unsure(key: str, choices: Choices, possible: dict[str, Places]) -> Unsure:
    ways = {
        "1": _("counting from 1 it means “%s”"),
        "0": _("counting from 0 it means “%s”"),
        "letter": _("as a letter it means “%s”"),
        "text": _("as text it means “%s”"),
    }
    meanings = "; ".join(
        ways[sense] % excerpt(", ".join(choices[place] for place in sorted(places)))
        for sense, places in possible.items()
    )
    message = _("The key “%(key)s” is ambiguous: %(meanings)s.")
    return Unsure("keys", message % {"key": excerpt(key), "meanings": meanings})

"""Which choices a sheet's key names: by position, by letter or by their text."""

import re
import unicodedata
from datetime import date

from django.utils.translation import gettext as _

from games.questions.text import tidy

from ..reading import BadQuestion, Draft, excerpt
from .cells import DateText
from .headers import Layout

# Choices' numbers, from 1, as their headers give them. Empty where a key makes no such sense.
Places = frozenset[int]
NOWHERE: Places = frozenset()

# A full stop too: where the decimal mark is a comma, a spreadsheet stores 1,3 as 1.3.
SEPARATOR = re.compile(r"[\s,;|/&+.()]+|\band\b")
LABEL = re.compile(r"\b(option|answer|choice)(?![a-z])|#")
WHOLE_DECIMAL = re.compile(r"(?<=[0-9])[.,]0+$")
LETTER_AND_TEXT = re.compile(r"\(?([a-j])[.):] ?(.+)")
LONGEST_LIST = 100


def places_of(key: str, choices: dict[int, str], layout: Layout, draft: Draft) -> Places:
    if not key:
        raise BadQuestion(_("No answer is marked as right."))
    senses = {
        "position": _by_position(key),
        "letter": _by_letter(key),
        "text": _by_text(key, choices),
    }
    possible = {name: found for name, found in senses.items() if found and found <= choices.keys()}
    if layout.key_is in possible:
        return possible[layout.key_is]
    if layout.key_is == "position" and senses["position"] and len(key) == 1:
        possible.pop("text", None)  # A slip in a column of positions, sooner than an answer.
    if not possible:
        return _by_date(key, choices, draft)
    if "position" in possible and layout.may_count_from_zero:
        raise BadQuestion(
            _("Another row has the key 0, so “%s” may count from 0 or from 1. Use letters.")
            % excerpt(key)
        )
    if len(set(possible.values())) > 1:
        raise _ambiguous(key, choices, possible)
    if len(possible) > 1:
        draft.note(
            _("The key “%s” could be a choice’s place or its text. Both name the same choice.")
            % excerpt(key)
        )
    return next(iter(possible.values()))


def _marks(key: str) -> list[str]:
    if len(key) > LONGEST_LIST or isinstance(key, DateText):
        return []
    plain = unicodedata.normalize("NFKC", key).casefold().replace("_", " ")
    bare = WHOLE_DECIMAL.sub("", LABEL.sub("", plain))
    return [mark for mark in SEPARATOR.split(bare) if mark]


def _by_position(key: str) -> Places:
    marks = _marks(key)
    # 2.2 is a number, not the second choice twice.
    is_list = all(mark.isdecimal() for mark in marks) and len(set(marks)) == len(marks)
    return frozenset(map(int, marks)) if is_list else NOWHERE


def _by_letter(key: str) -> Places:
    marks = _marks(key)
    is_list = all(len(mark) == 1 and "a" <= mark <= "j" for mark in marks)
    return frozenset(ord(mark) - ord("a") + 1 for mark in marks) if is_list else NOWHERE


def _by_text(key: str, choices: dict[int, str]) -> Places:
    if found := matching(key, choices):
        return found
    if labelled := LETTER_AND_TEXT.fullmatch(_folded(key)):
        return _by_letter(labelled[1]) & matching(labelled[2], choices)
    for separator in ";|\n,":
        parts = [matching(part, choices) for part in key.split(separator, len(choices))]
        if len(parts) > 1 and all(parts):
            return NOWHERE.union(*parts)
    return NOWHERE


def matching(text: str, choices: dict[int, str]) -> Places:
    for form in (str.strip, _folded):
        wanted = form(text)
        found = frozenset(place for place, choice in choices.items() if form(choice) == wanted)
        if len(found) == 1:
            return found
    # Identical choices are refused later, with a better reason than a key that fits none.
    return found if len({choices[place] for place in found}) == 1 else NOWHERE


def _folded(text: str) -> str:
    return tidy(text).casefold()


def _by_date(key: str, choices: dict[int, str], draft: Draft) -> Places:
    """1/3 and 1.3 turn into dates. Whichever is the month, the two numbers are the same."""
    if isinstance(key, DateText) and isinstance(key.value, date):
        places = frozenset((key.value.day, key.value.month))
        dates_are_choices = any(isinstance(choice, DateText) for choice in choices.values())
        if len(places) == 2 and places <= choices.keys() and not dates_are_choices:
            draft.note(
                _("The key had become a date, and was read as choices %(first)d and %(second)d.")
                % {"first": min(places), "second": max(places)}
            )
            return places
    raise BadQuestion(_("The key “%s” names none of the choices, or a blank one.") % excerpt(key))


def _ambiguous(key: str, choices: dict[int, str], possible: dict[str, Places]) -> BadQuestion:
    def named(places: Places) -> str:
        return excerpt(", ".join(choices[place] for place in sorted(places)))

    if "position" in possible:
        message = _(
            "The key “%(key)s” is ambiguous: as a position it means “%(place)s”, and as text "
            "“%(text)s”. Give the choice’s letter instead."
        )
    else:
        message = _(
            "The key “%(key)s” is ambiguous: as a letter it means “%(place)s”, and as text "
            "“%(text)s”. Give the choice’s number instead."
        )
    first, *_others, last = possible.values()
    return BadQuestion(message % {"key": excerpt(key), "place": named(first), "text": named(last)})

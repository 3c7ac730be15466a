"""The small values around a question, in the spellings that people use."""

import re
from datetime import time, timedelta
from typing import Literal

from django.utils import translation
from django.utils.translation import gettext as _

from games.questions.kinds.number import is_number
from games.questions.question import MAX_SECONDS, MIN_SECONDS
from games.questions.text import tidy

from ...categories import CATEGORIES
from ...opentdb.category_names import CATEGORY_IDS
from ..reading import BadQuestion, Draft, excerpt
from .cells import DateText
from .headers import words

KIND_NAMES: dict[str, str] = {
    "choice": "choice|multiple choice|single choice|multichoice|single|mcq?|quiz",
    "boolean": "boolean|true false|true or false|truefalse|tf|t f",
    "multiple": "multiple|checkbox(es)?|multi(ple)? ?select|select all( that apply)?",
    "typed": "typed|typed? answer|fill in( the blanks?)?|short answer|text",
    "number": "number|numeric(al)?|nearest number",
    "order": "order|ordering|reorder",
    "poll": "poll|survey",
}
WEIGHTS: dict[str, Literal[0, 1, 2]] = {"": 1, "1": 1, "normal": 1, "standard": 1}
WEIGHTS |= {"0": 0, "none": 0, "no points": 0, "2": 2, "double": 2, "double points": 2}
TRUTHS = {"true": True, "t": True, "yes": True, "false": False, "f": False, "no": False}

DURATION = re.compile(r"(-?\d{1,9}(?:[.,]\d{1,9})?)\s*(?:s|secs?|seconds?|(m|mins?|minutes?))?\.?")
CLOCK = re.compile(r"(?:0?0:)?(\d\d?):(\d\d)")
PLAIN_DIGITS = str.maketrans("０１２３４５６７８９．，－−’", "0123456789.,--'")
DECIMAL_COMMA = re.compile(r"[-+]?[0-9]+,[0-9]+")
ONE_GROUP = re.compile(r"[-+]?[1-9][0-9]{0,2},[0-9]{3}")
POINT_GROUP = re.compile(r"[-+]?[1-9][0-9]{0,2}\.[0-9]{3}")
GROUPED = re.compile(r"[-+]?[0-9]{1,3}([,\s'][0-9]{3})+(\.[0-9]+)?")

with translation.override(None):
    CATEGORY_BY_NAME = {str(name).casefold(): pk for pk, name in CATEGORIES.items()}
CATEGORY_BY_NAME |= {name.casefold(): pk for name, pk in CATEGORY_IDS.items()}


def kind(text: str) -> str | None:
    if not text:
        return None
    name = words(text)
    for found, names in KIND_NAMES.items():
        if re.fullmatch(names, name):
            return found
    raise BadQuestion(_("Questions of the type “%s” are not supported.") % excerpt(text))


def seconds(text: str, draft: Draft) -> int | None:
    if not text:
        return None
    given = _duration(text)
    if given is None:
        draft.note(_("The time “%s” is not in seconds, so the room’s is used.") % excerpt(text))
        return None
    allowed = min(max(round(given), MIN_SECONDS), MAX_SECONDS)
    if allowed != given:
        draft.note(
            _("The time “%(given)s” was changed to %(allowed)d seconds.")
            % {"given": excerpt(text), "allowed": allowed}
        )
    return allowed


def _duration(text: str) -> float | None:
    if found := DURATION.fullmatch(text.casefold()):
        return float(found[1].replace(",", ".")) * (60 if found[2] else 1)
    if isinstance(text, DateText) and not isinstance(text.value, time | timedelta):
        return None
    # A spreadsheet takes 0:30 for half an hour, but shows it as it was typed.
    found = CLOCK.fullmatch(text)
    return int(found[1]) * 60 + int(found[2]) if found else None


def weight(text: str, draft: Draft) -> Literal[0, 1, 2]:
    if text.casefold() not in WEIGHTS:
        draft.note(_("The points “%s” became normal points.") % excerpt(text))
    return WEIGHTS.get(text.casefold(), 1)


def number(text: str) -> str:
    """The number with a decimal point and no grouping."""
    plain = text.translate(PLAIN_DIGITS)
    if ONE_GROUP.fullmatch(plain):
        raise BadQuestion(
            _("“%s” is ambiguous: write it without the comma, or with a decimal point.") % text
        )
    if DECIMAL_COMMA.fullmatch(plain):
        plain = plain.replace(",", ".")
    elif GROUPED.fullmatch(plain):
        plain = re.sub(r"[,\s']", "", plain)
    if not is_number(plain):
        raise BadQuestion(_("“%s” is not a number.") % excerpt(text))
    return plain


def has_decimal_comma(text: str) -> bool:
    return bool(DECIMAL_COMMA.fullmatch(text)) and not ONE_GROUP.fullmatch(text)


def category(text: str) -> int | None:
    return CATEGORY_BY_NAME.get(tidy(text).casefold())


def difficulty(text: str) -> str | None:
    level = text.strip().casefold()
    return level if level in ("easy", "medium", "hard") else None

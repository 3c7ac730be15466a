"""The small values around a question, in the spellings that people use."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import time, timedelta
from typing import Literal, Self

from django.utils import translation
from django.utils.formats import get_format
from django.utils.translation import gettext as _

from games.questions.numbers import read_number, value_of
from games.questions.question import MAX_SECONDS, MIN_SECONDS, Reveal
from games.questions.text import tidy

from ..categories import CATEGORIES
from ..opentdb.category_names import CATEGORY_IDS
from .reading import BadQuestion, Entry, Unsure, excerpt
from .sheets.cells import DateText, NumberText
from .vocabulary import words

KIND_NAMES: dict[str, str] = {
    "choice": "choice|multiple ?choice|single( choice)?|multichoice|mcq?|quiz|opcion multiple|qcm"
    "|choix multiple",
    "boolean": "boolean|bool|true ?false|true or false|tf|t f|verdadero( o)? falso"
    "|vrai( ou)? faux|wahr( oder)? falsch",
    "multiple": "multiple|multi|checkbox(es)?|multi(ple)? ?(select|answers?|response)"
    "|select all( that apply)?|marca todas las correctas|plusieurs reponses|mehrfachauswahl",
    "typed": "typed|typing|typed? answer|fill in( the blanks?)?|short( answer)?|text( input)?"
    "|respuesta (escrita|corta)|reponse a saisir|texteingabe",
    "number": "number|numeric(al)?|numero|(nearest|closest)( number| wins)?|estimat(e|ion)"
    "|nombre|zahl",
    "order": "order|ordering|reorder|put in order|orden(ar)?|mettre en ordre|sortieren",
    "poll": "poll|survey|encuesta|sondage|umfrage",
    "match": "match(ing)?|(match the )?pairs|(formar )?parejas|emparejar"
    "|associer les paires|paare zuordnen",
    "cloud": "(word )?cloud|nube( de palabras)?|nuage de mots|wortwolke",
    "open": "open( ended| answer)?|essay|long answer|brainstorming|(respuesta )?abierta"
    "|reponse libre|offene antwort",
    "slide": "slide|content|diapositiv[ae]|folie",
}
WEIGHTS: dict[str, Literal[0, 1, 2]] = {"": 1, "1": 1, "normal": 1, "standard": 1}
WEIGHTS |= {"0": 0, "none": 0, "no points": 0, "2": 2, "double": 2, "double points": 2}

DURATION = re.compile(r"(-?\d{1,9}(?:[.,]\d{1,9})?)\s*(?:s|secs?|seconds?|(m|mins?|minutes?))?\.?")
CLOCK = re.compile(r"(?:0?0:)?(\d\d?):(\d\d)")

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


def is_a_kind(text: str) -> bool:
    return any(re.fullmatch(names, words(text)) for names in KIND_NAMES.values())


def seconds(text: str, entry: Entry, most: int = MAX_SECONDS) -> int | None:
    if not text:
        return None
    given = _duration(text)
    if given is None:
        entry.note(_("The time “%s” is not in seconds, so the room’s is used.") % excerpt(text))
        return None
    allowed = min(max(round(given), MIN_SECONDS), most)
    if allowed != given:
        entry.note(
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


def weight(text: str, entry: Entry) -> Literal[0, 1, 2]:
    if text.casefold() not in WEIGHTS:
        entry.note(_("The points “%s” became normal points.") % excerpt(text))
    return WEIGHTS.get(text.casefold(), 1)


def worth(text: str) -> int | None:
    if text and not re.fullmatch(r"[0-9]{1,9}", text):
        raise BadQuestion(_("“%s” is not a whole number of points.") % excerpt(text))
    return int(text) if text else None


def reveal(text: str) -> Reveal | None:
    ways: dict[str, Reveal | None] = {"": None, "each": "each", "round": "round"}
    if text.casefold() not in ways:
        raise BadQuestion(_("The reveal must be each, round or blank."))
    return ways[text.casefold()]


@dataclass(frozen=True)
class Numbers:
    """How a file writes its numbers. That matters only for one such as 1,500 or 384.400."""

    mark: str
    is_certain: bool = True

    @classmethod
    def of(cls, texts: Iterable[str], stated: str = "", *, is_continental: bool = False) -> Self:
        """A number such as 0,5 shows the mark. Failing that, it goes by language."""
        readings = ((text, read_number(text, "."), read_number(text, ",")) for text in texts)
        telling = (text for text, one, other in readings if one == other and "." in (one or ""))
        shown = {mark for text in telling for mark in re.findall("[.,]", text)[-1:]}
        if stated or len(shown) == 1:
            return cls(stated or shown.pop())
        return cls("," if is_continental else get_format("DECIMAL_SEPARATOR"), is_certain=False)

    def read(self, text: str, entry: Entry) -> str:
        readings = {mark: number for mark in ".," if (number := read_number(text, mark))}
        if not readings:
            raise BadQuestion(_("“%s” is not a number.") % excerpt(text))
        if isinstance(text, NumberText):
            return min(readings.values(), key=lambda each: abs(float(value_of(each)) - text.value))
        if not self.is_certain and len(set(readings.values())) > 1:
            # Many who write Spanish put commas between thousands.
            if self.mark == "," and "," in text:
                message = _("“%s” is ambiguous: its comma may be decimal, or group thousands.")
                raise Unsure("decimal_mark", message % text)
            message = _("“%(written)s” was read as %(number)s.")
            as_read = readings[self.mark].rstrip("0") if "." in readings[self.mark] else None
            entry.note(
                message % {"written": text, "number": (as_read or readings[self.mark]).rstrip(".")}
            )
        return readings[self.mark]


# For formats that programs write.
PLAIN = Numbers(".")


def category(text: str) -> int | None:
    return CATEGORY_BY_NAME.get(tidy(text).casefold())


def difficulty(text: str) -> str | None:
    level = text.strip().casefold()
    return level if level in ("easy", "medium", "hard") else None

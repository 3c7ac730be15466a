"""A workbook's cell as the text that its author sees."""

import re
from datetime import date, datetime, time, timedelta
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from typing import Self

from django.utils import dateformat, translation
from openpyxl.utils.escape import unescape

LITERAL = re.compile(r'"([^"]*)"|\\(.)|\[\$([^]-]*)[^]]*\]|\[[^]]*\]|[_*].')
DIGITS = re.compile(r"(?P<whole>[#,]*0[0,]*|#[#,]*)(?:\.(?P<places>0*)(?P<optional>#*))?")
DATE_PART = re.compile(r"y+|m+|d+", re.IGNORECASE)
DATE_CODES = {"yy": "y", "yyyy": "Y", "m": "n", "mm": "m", "mmm": "M", "mmmm": "F"}
DATE_CODES |= {"d": "j", "dd": "d", "ddd": "D", "dddd": "l"}
# What openpyxl calls the short date, which each computer shows in its own way.
LOCAL_DATE = "mm-dd-yy"
# Longer formats and larger numbers are shown plainly.
LONGEST_FORMAT = 100
LARGEST_FORMATTED = 1e15


class DateText(str):
    """A date or a time, which may have been typed as something else, such as 1/2."""

    value: date | time | timedelta


class NumberText(str):
    """A cell that holds a number, so that nobody need guess what its commas and points mean."""

    value: float

    @classmethod
    def of(cls, text: str, value: float) -> Self:
        number = cls(text)
        number.value = value
        return number


class LostText(str):
    """An error such as #NAME?, or a formula that was saved without its result."""


def shown(value: object, number_format: str) -> str:
    pattern = number_format[:LONGEST_FORMAT].partition(";")[0]
    match value:
        case None:
            return ""
        case bool():
            return str(value)
        case int() | float():
            return NumberText.of(_number(value, pattern), value)
        case date() | time() | timedelta():
            text = DateText(_moment(value, pattern).strip())
            text.value = value
            return text
    return clean(unescape(str(value)))


def clean(text: str) -> str:
    return text.replace("\r\n", "\n").strip()


def _number(value: float, pattern: str) -> str:
    plain = f"{value:.15g}"  # A spreadsheet shows 15 digits, so 0.1 + 0.2 is 0.3.
    if not abs(value) < LARGEST_FORMATTED:
        return str(value)
    if "?/" in pattern:
        return _fraction(value, mixed=" " in pattern)
    # With its literals masked, so that the 0 in "CO2 0" or [$-409] is not taken for a digit.
    masked = LITERAL.sub(lambda found: " " * len(found[0]), pattern)
    digits = DIGITS.search(masked)
    if not digits or "E" in masked.upper() or DIGITS.search(masked, digits.end()):
        return plain
    number = abs(Decimal(plain)) * (100 if "%" in masked else 1)
    before, after = _literal(pattern[: digits.start()]), _literal(pattern[digits.end() :])
    return f"{'-' if value < 0 else ''}{before.lstrip()}{_digits(number, digits)}{after}".strip()


def _digits(number: Decimal, digits: re.Match[str]) -> str:
    fewest, optional = len(digits["places"] or ""), len(digits["optional"] or "")
    step = Decimal(1).scaleb(-fewest - optional)
    rounded = number.quantize(step, ROUND_HALF_UP, Context(prec=2 * LONGEST_FORMAT))
    whole, _, places = format(rounded, ",f" if "," in digits["whole"] else "f").partition(".")
    places = places.rstrip("0").ljust(fewest, "0")
    return whole.zfill(digits["whole"].count("0")) + (f".{places}" if places else "")


def _fraction(value: float, *, mixed: bool) -> str:
    fraction = Fraction(abs(value)).limit_denominator(999)
    whole, rest = divmod(fraction, 1)
    text = f"{whole} {rest}" if mixed and whole and rest else str(fraction)
    return f"-{text}" if value < 0 else text


def _moment(value: date | time | timedelta, pattern: str) -> str:
    if isinstance(value, timedelta):
        minutes, seconds = divmod(round(value.total_seconds()), 60)
        return f"{minutes // 60}:{minutes % 60:02}" + (f":{seconds:02}" if seconds else "")
    if isinstance(value, time):
        return dateformat.time_format(value, "G:i:s" if value.second else "G:i")
    if isinstance(value, datetime) and value.time() != time.min:
        return dateformat.format(value, "Y-m-d H:i:s" if value.second else "Y-m-d H:i")
    if pattern == LOCAL_DATE or "h" in pattern.lower() or not DATE_PART.search(pattern):
        return dateformat.format(value, "Y-m-d")
    with translation.override(None):
        return DATE_PART.sub(
            lambda part: dateformat.format(value, DATE_CODES.get(part[0].lower(), "Y")),
            _literal(pattern),
        )


def _literal(pattern: str) -> str:
    return LITERAL.sub(lambda found: found[1] or found[2] or found[3] or "", pattern)

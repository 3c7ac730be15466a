"""Numbers as people write them. `static/js/questions/numbers.js` reads them in the same way."""

import math
import re
import unicodedata
from decimal import Decimal
from fractions import Fraction

DECIMAL = re.compile(r"[-+]?([0-9]+(\.[0-9]*)?|\.[0-9]+)([eE][-+]?[0-9]{1,3})?")
FRACTION = re.compile(r"([-+]?)(?:([0-9]{1,9}) +)?([0-9]{1,9}) ?/ ?([1-9][0-9]{0,8})")
PLAIN_DIGITS = str.maketrans("０１２３４５６７８９．，／－−–’⁄", "0123456789.,/---'/")
ONE_CHARACTER_FRACTION = re.compile("[¼-¾⅐-⅞]")
SPACE_IN_THOUSANDS = re.compile(r"(?<=[0-9])[\s'](?=[0-9]{3}(?![0-9/]))")


def read_number(text: str, decimal_mark: str = ".") -> str | None:
    """The number as it is stored: with a decimal point, or as a fraction if its decimals never end.

    The writer's usual mark decides only what could be either, such as 1,500 and 384.400.
    """
    plain = " ".join(spelled_out(text).translate(PLAIN_DIGITS).split())
    if fraction := _fraction(plain):
        decimal = Decimal(fraction.numerator) / fraction.denominator
        return f"{decimal:f}" if decimal == fraction else str(fraction)
    plain = SPACE_IN_THOUSANDS.sub("", plain)
    for mark, grouping in (",.", ".,") if decimal_mark == "," else (".,", ",."):
        is_grouped = re.fullmatch(rf"[-+]?[1-9]\d?\d?(\{grouping}\d{{3}})+(\{mark}\d*)?", plain)
        number = plain.replace(grouping, "").replace(mark, ".")
        if (is_grouped or grouping not in plain) and DECIMAL.fullmatch(number):
            return number if is_number(number) else None
    return None


def is_number(stored: str) -> bool:
    return bool(_fraction(stored) or (DECIMAL.fullmatch(stored) and math.isfinite(float(stored))))


def value_of(stored: str) -> Decimal:
    """A fraction is the float that a phone makes of it, so that 1/3 can be hit exactly."""
    return Decimal(repr(float(fraction)) if (fraction := _fraction(stored)) else stored)


def spelled_out(text: str) -> str:
    """1½ becomes 1 1/2. Unicode's own normalization would make it 11/2."""
    return ONE_CHARACTER_FRACTION.sub(
        lambda found: " " + unicodedata.normalize("NFKC", found[0]).replace("⁄", "/"), text
    )


def _fraction(text: str) -> Fraction | None:
    if not (found := FRACTION.fullmatch(text)):
        return None
    sign, whole, above, below = found.groups()
    return (int(whole or 0) + Fraction(int(above), int(below))) * (-1 if sign == "-" else 1)

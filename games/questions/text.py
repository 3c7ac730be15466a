"""Tidying people's text, and saying what is wrong with it."""

import re
import unicodedata

from games.contract import Refusal

# What PostgreSQL, UTF-8 or a workbook cannot hold, and other control characters.
UNPRINTABLE = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f\ud800-\udfff\ufffe\uffff]")


def tidy(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", text).split())


def gettext_noop(sentence: str) -> str:
    """As Django's function of this name, which makemessages looks for."""
    return sentence


def invalid(sentence: str, **details: object) -> Refusal:
    """`sentence` is marked for translation, and `details` fill it in."""
    return Refusal("invalid", sentence, **details)

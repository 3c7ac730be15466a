"""Room codes, made to be read off a projector and typed on a phone."""

import re
import secrets
import unicodedata

# No vowels, so that no code spells a word, and no pair that looks alike (0 O, 1 I L, 2 Z, 5 S...).
ALPHABET = "BCDFGHJKMNPQRSTVWXZ3479"
LENGTH = 6
LINK = re.compile(r"/r/(\w+)", re.IGNORECASE)


def new_code() -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(LENGTH))


def read_code(typed: str) -> str:
    """The code that someone meant, from a room's link or forgiving case, spaces and dashes.

    It may name no room.
    """
    if link := LINK.search(typed):
        typed = link[1]
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", typed))).upper()

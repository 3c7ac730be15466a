"""Room codes, made to be read off a projector and typed on a phone."""

import re
import secrets
import unicodedata

# No vowels, so that no code spells a word, and no pair that looks alike (0 O, 1 I L, 2 Z, 5 S...).
ALPHABET = "BCDFGHJKMNPQRSTVWXZ3479"
# A room's code is soon spent. An assignment's lasts for weeks and a pass for years, so they are too
# long to guess at any rate.
LENGTH, ASSIGNMENT_LENGTH, PASS_LENGTH = 6, 10, 16
LINK = re.compile(r"/[rap]/(\w+)", re.IGNORECASE)


def new_code(length: int = LENGTH) -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(length))


def read_code(typed: str) -> str:
    """The code that someone meant, from a link or forgiving case, spaces and dashes.

    It may name no room.
    """
    if link := LINK.search(typed):
        typed = link[1]
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", typed))).upper()

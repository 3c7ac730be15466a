"""When two typed answers are the same to a fair host, and when they are merely close."""

import re
import unicodedata
from difflib import get_close_matches
from functools import lru_cache
from itertools import count

from .numbers import SPACE_IN_THOUSANDS, spelled_out
from .text import tidy

# What a phone makes of plain punctuation.
PUNCTUATION = str.maketrans("‘’´`“”„«»‐‑–—−", '\'\'\'\'"""""-----')
# Only the accents of Latin, Greek and Cyrillic: in other scripts a mark is often a vowel.
# The one left out is the stroke that makes "≠" of "=".
ACCENTS = dict.fromkeys(set(range(0x300, 0x370)) - {0x338})
# Letters whose accent Unicode does not take apart.
LETTERS = str.maketrans(dict(zip("øłđħı", "oldhi", strict=True)) | {"æ": "ae", "œ": "oe"})
POWER = re.compile("[⁰¹²³⁴-⁹⁺⁻ⁿ]+")

# Each is applied in turn. Whatever none of them touches counts, such as + # % / and brackets.
REWRITES = [
    (re.compile(pattern), replacement)
    for pattern, replacement in [
        # "A minor" is not "minor", and "a + b" is not "+ b".
        (r"^\"?(the (?=\w)|an? (?=[a-z]{3})(?!(major|minor|sharp|flat|and)\b))", ""),
        (r"(?<![\d.,])[1-9]\d?\d?(,\d{3})+(?![\d,])", lambda found: found[0].replace(",", "")),
        (r"(?<![\d.,])[1-9]\d?\d?(\.\d{3}){2,}(?![\d.])", lambda found: found[0].replace(".", "")),
        (r"(?<=\d),(?=\d)", "."),
        (r"(?<![\w.])\.(?=\d)", "0."),
        # A hyphen beside a word joins it. In "x-1", "1-0", "-5" and "O-" it means something.
        (r"(\b[^\W\d]\w+) ?- ?(?=\w)|(?<=\w) ?- ?(?=[^\W\d]{2})", r"\1 "),
        (r"(?<!\d)[.:]|[.:](?!\d)|[,;?¿¡]|(?<!\d)!(?!=)", " "),
        # A prime, as in f'(x) or 6', is no apostrophe.
        (r"(?<!\d)['\"](?!\()|'(?=s\b)", ""),
        (r"&", " and "),
    ]
]
# Between two digits a space counts: "1 1/2" is not "11/2".
NEEDLESS_SPACE = re.compile(r"(?<!\d) | (?!\d)")
ROMAN_NUMERAL = re.compile(r"[ivxlcdm]+")
LONG_WORD = 6
ALIKE = 0.75


def exactly(text: str) -> str:
    visible = "".join(char for char in text if unicodedata.category(char) != "Cf")
    return tidy(visible.translate(PUNCTUATION))


@lru_cache(4096)
def words(text: str) -> tuple[str, ...]:
    """Without case, accents, a leading English article, or punctuation that only decorates."""
    marked = POWER.sub(r"^\g<0>", spelled_out(exactly(text)))
    plain = tidy(unicodedata.normalize("NFKD", marked).casefold().translate(ACCENTS))
    plain = bare = SPACE_IN_THOUSANDS.sub("", plain.translate(LETTERS).translate(PUNCTUATION))
    for pattern, replacement in REWRITES:
        bare = pattern.sub(replacement, bare)  # type: ignore[call-overload]
    # The answer may be a punctuation mark.
    return tuple(bare.split() or plain.split())


def loosely(text: str) -> str:
    return NEEDLESS_SPACE.sub("", " ".join(words(text)))


@lru_cache(256)
def spellings(key: str) -> set[str]:
    """Some spaces change how a key is read, yet a player may leave them out, and its markup."""
    bare = key.strip("$`") if re.fullmatch(r"([$`]).+\1", key) else key
    forms = [key, bare, bare.replace(", ", ","), re.sub(r" (?=\D)", "", bare)]
    # As a calculator gives a whole number. A third zero would be thousands to some.
    forms += [f"{bare}.0", f"{bare}.00"] if re.fullmatch(r"-?\d+", loosely(bare)) else []
    return {*map(loosely, forms)}


def is_one_slip(given: str, key: str) -> bool:
    """A letter added, dropped, changed or swapped with the next, in a long word."""
    if len(words(given)) != len(words(key)):
        return False
    match [pair for pair in zip(words(given), words(key), strict=True) if pair[0] != pair[1]]:
        case [(typed, meant)] if len(meant) >= LONG_WORD and (typed + meant).isalpha():
            start = next(at for at in count() if typed[at : at + 1] != meant[at : at + 1])
            a, b = typed[start:], meant[start:]
            is_slip = a[1:] in (b, b[1:]) or a == b[1:] or a == b[1::-1] + b[2:]
            return is_slip and not ROMAN_NUMERAL.fullmatch(meant)
    return False


def is_close(given: str, key: str) -> bool:
    """Misspelled, or only a part of the answer, or the answer and more. No digit may differ."""
    # In many countries 1.080 is 1080. That is for the host to say.
    typed, meant = (re.sub(r"(?<=\d)\.(?=\d{3}(?!\d))", "", loosely(x)) for x in (given, key))
    if re.findall(r"[-^]?\d+", typed) != re.findall(r"[-^]?\d+", meant):
        return False
    few, many = sorted((set(words(given)), set(words(key))), key=len)
    is_part = few <= many and any(len(word) > 3 or word.isdigit() for word in few)
    return is_part or bool(get_close_matches(typed, [meant], cutoff=ALIKE))

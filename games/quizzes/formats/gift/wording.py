"""GIFT's escapes and `[html]`, turned into plain text."""

import re
from dataclasses import dataclass

from .. import markup
from ..reading import Entry

# While parsing, a surrogate stands in for each escape. No decoded text holds these ones.
ESCAPES = {f"\\{mark}": chr(code) for code, mark in enumerate("\\~=#{}:n", 0xD800)}
MEANINGS = {ord(mask): "\n" if escape == r"\n" else escape[1] for escape, mask in ESCAPES.items()}
MARKER = re.compile(r"\s*\[(html|moodle|plain|markdown)\]", re.IGNORECASE)


def mask(text: str) -> str:
    if "\\" not in text:
        return text
    for escape, stand_in in ESCAPES.items():
        text = text.replace(escape, stand_in)
    return text


def unmask(text: str) -> str:
    return text.translate(MEANINGS)


def is_html(text: str, *, default: bool) -> bool:
    marker = MARKER.match(text)
    return marker[1].lower() == "html" if marker and marker[1].lower() != "moodle" else default


def as_it_is(source: str) -> str:
    """As in Moodle, only \\n breaks a line."""
    marker = MARKER.match(source)
    return unmask(" ".join(source[marker.end() if marker else 0 :].split())).strip()


@dataclass
class Wording:
    """A question's choices and feedback are in its format, unless they name their own."""

    in_html: bool
    entry: Entry

    def plain(self, source: str) -> str:
        if not is_html(source, default=self.in_html):
            return as_it_is(source)
        text, media = markup.plain(as_it_is(source).replace("\n", "<br>"))
        if media:
            self.entry.illustrate(None)
        return text

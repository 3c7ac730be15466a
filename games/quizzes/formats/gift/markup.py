"""GIFT's escapes and `[html]`, turned into plain text."""

import html
import re
from dataclasses import dataclass

from django.utils.translation import gettext as _

from ..reading import Draft

# While parsing, a surrogate stands in for each escape. No decoded text holds these ones.
ESCAPES = {f"\\{mark}": chr(code) for code, mark in enumerate("\\~=#{}:n", 0xD800)}
MEANINGS = {ord(mask): "\n" if escape == r"\n" else escape[1] for escape, mask in ESCAPES.items()}
MARKER = re.compile(r"\s*\[(html|moodle|plain|markdown)\]", re.IGNORECASE)
TAG = re.compile(r"<(?P<closing>/?)(?P<name>[a-zA-Z][a-zA-Z0-9:]*+)[^<>]*+>")
BREAKS = {"br", "p", "div", "li", "tr", "pre", "h1", "h2", "h3", "h4", "h5", "h6"}
MEDIA = {"img", "audio", "video", "iframe", "object", "svg", "math"}
# Or x² would become x2, and the cells of a table one word.
OPENINGS = {"sup": "^", "sub": "_", "td": " ", "th": " "}


def mask(text: str) -> str:
    if "\\" not in text:
        return text
    for escape, stand_in in ESCAPES.items():
        text = text.replace(escape, stand_in)
    return text


def unmask(text: str) -> str:
    return text.translate(MEANINGS)


def is_html(text: str, *, default: bool = False) -> bool:
    marker = MARKER.match(text)
    return marker[1].lower() == "html" if marker else default


@dataclass
class Wording:
    """A question's answers and feedback are in its format, unless they name their own."""

    in_html: bool
    draft: Draft

    def plain(self, source: str) -> str:
        marker = MARKER.match(source)
        # As in Moodle, only \n breaks a line.
        text = unmask(" ".join(source[marker.end() if marker else 0 :].split()))
        if is_html(source, default=self.in_html):
            lines = html.unescape(TAG.sub(self.replace_tag, text)).split("\n")
            text = "\n".join(" ".join(line.split()) for line in lines if line.strip())
        return text.strip()

    def replace_tag(self, tag: re.Match[str]) -> str:
        name = tag["name"].lower()
        if name in MEDIA:
            self.draft.note(_("A picture or other media was left out."))
        if name in BREAKS:
            return "\n"
        return "" if tag["closing"] else OPENINGS.get(name, "")

"""HTML as plain text. Powers, code and formulas keep their meaning."""

import re
from collections.abc import Sequence
from html.parser import HTMLParser
from typing import NamedTuple

SHIFTS = {
    "sup": ("^", dict(zip("0123456789+-−=()nixy", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾ⁿⁱˣʸ", strict=True))),
    "sub": ("_", dict(zip("0123456789+-−=()nx", "₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎ₙₓ", strict=True))),
}
# Word raises these by itself, as in 1st.
ORDINAL = re.compile(r"st|nd|rd|th|er?|re|[èe]me|[ao°®™©]")
BREAKS = {"br", "p", "div", "li", "tr", "h1", "h2", "h3", "h4", "h5", "h6"}
MEDIA = {"img", "audio", "video", "iframe", "object", "svg", "math"}
TAGS = "b|strong|i|em|u|sup|sub|span|p|div|code|pre|font|a|ul|ol|li|small|latex"
PAIR = re.compile(rf"<({TAGS})(?: [^<>]*)?>([^<>]*)</\1>", re.IGNORECASE)
LONE = re.compile(r"<br ?/?>|<img [^<>]*src[^<>]*>|&(?:#\d+|#x[\da-f]+|[a-z]+\d*);", re.IGNORECASE)
ANY_TAG = re.compile(r"</?[a-z][^<>]*>", re.IGNORECASE)
CODE = re.compile(r"```.*?```|`[^`]*`", re.DOTALL)
ABOUT_HTML = re.compile(r"\b(x?html\d?|xml|jsx|css|markup|entity|tags?)\b", re.IGNORECASE)
DEEPEST = 6
# These stand for bold in a document's text, where an asterisk could be the author's own.
BOLD_ON, BOLD_OFF = "\x02", "\x03"


class Plain(NamedTuple):
    text: str
    # Each one's address and description.
    media: list[tuple[str, str]]


def shifted(text: str, tag: str) -> str:
    """A superscript or a subscript, so that 2³ does not become 23."""
    sign, letters = SHIFTS[tag]
    if not (bare := text.strip()) or ORDINAL.fullmatch(bare):
        return text
    if all(char in letters for char in bare):
        return text.translate(str.maketrans(letters))
    return text.replace(bare, f"{sign}{bare}" if len(bare) == 1 else f"{sign}({bare})")


def plain(html: str, *, as_document: bool = False) -> Plain:
    """A document keeps its spacing, and has its bold, headings and pictures in the text."""
    parser = _Parser(as_document)
    parser.feed(html)
    parser.close()
    text = "".join(parser.pieces)
    if not as_document:
        text = re.sub(r" *\n[ \n]*", "\n", re.sub(" +", " ", text)).strip()
    return Plain(text.translate(_Parser.RESTORED), parser.media)


def is_formatted(texts: Sequence[str]) -> bool:
    """Whether a question's tags are formatting. In a quiz on HTML they are its subject."""
    whole = "\n".join(texts)
    if "<" not in whole and "&" not in whole:
        return False
    rest = outside_code = CODE.sub("", whole)
    for _depth in range(DEEPEST):
        rest = PAIR.sub(r"\2", LONE.sub("", rest))
    is_all_tags = any(text.strip() and not plain(text).text for text in texts)
    return rest != outside_code and not (
        ANY_TAG.search(rest) or ABOUT_HTML.search(rest) or is_all_tags
    )


class _Parser(HTMLParser):
    # Stand-ins keep the spacing of code from being tidied away.
    KEPT = str.maketrans(" \n", "\ufdd0\ufdd1")
    RESTORED = str.maketrans("\ufdd0\ufdd1", " \n")

    def __init__(self, as_document: bool) -> None:
        super().__init__()
        self.as_document = as_document
        self.pieces: list[str] = []
        self.media: list[tuple[str, str]] = []
        # Each open tag, whether it makes its text stand out, and where that text begins.
        self.open: list[tuple[str, bool, int]] = []

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        given = {name: value or "" for name, value in attrs}
        if formula := given.get("data-equation-content"):
            self.pieces.append(rf"\({formula}\)")
        elif tag in MEDIA and self.as_document:
            self.pieces.append(f"![{given.get('alt', '').replace(']', ')')}]({given.get('src')})")
        elif tag in MEDIA:
            self.media.append((given.get("src", ""), given.get("alt", "")))
        elif tag in BREAKS and not (self.as_document and tag.startswith("h")):
            self.handle_break()
        elif tag in ("td", "th"):
            self.pieces.append(" ")
        elif len(self.open) < DEEPEST:
            stands_out = tag in ("b", "u") or "background-color" in given.get("style", "")
            self.open.append((tag, stands_out, len(self.pieces)))

    def handle_endtag(self, tag: str) -> None:
        if self.open and self.open[-1][0] == tag:
            _tag, stands_out, start = self.open.pop()
            self.pieces[start:] = [self.wrapped("".join(self.pieces[start:]), tag, stands_out)]
        elif tag in BREAKS and tag != "br":
            self.handle_break()

    def handle_break(self) -> None:
        self.pieces.append("\n")

    def handle_data(self, data: str) -> None:
        as_it_is = self.as_document or self.is_in_a_block_of_code()
        self.pieces.append(data if as_it_is else re.sub(r"\s+", " ", data))

    def is_in_a_block_of_code(self) -> bool:
        return any(tag == "pre" for tag, _stands_out, _start in self.open)

    def wrapped(self, text: str, tag: str, stands_out: bool) -> str:
        if not text.strip():
            return text
        if tag in SHIFTS:
            return shifted(text, tag)
        if tag == "pre":
            return "\n" + "\n".join(["```", text.strip("\n"), "```"]).translate(self.KEPT) + "\n"
        if tag == "code" and not self.is_in_a_block_of_code():
            return f"`{text}`"
        if tag == "latex":
            return rf"\({text.strip()}\)"
        if self.as_document and tag in BREAKS:
            return f"{'#' * int(tag[1])} {text}"
        return f"{BOLD_ON}{text}{BOLD_OFF}" if stands_out and self.as_document else text

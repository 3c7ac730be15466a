"""A question's text as HTML: formulas as MathML, code in a fixed width, and all else as text."""

import re
from functools import lru_cache
from html import escape, unescape
from xml.etree.ElementTree import Element, tostring

import nh3
from latex2mathml.converter import convert_to_element

MARKUP = re.compile(
    r"\n?```(?:[\w+#-]*\n)?(?P<block>.+?)\n?```\n?"
    r"|`(?P<code>[^`\n]+)`"
    r"|(?P<dollar>\\\$)"
    r"|\$\$(?P<display>[^$]+)\$\$|\\\[(?P<display_too>.+?)\\\]"
    r"|\\\((?P<inline>.+?)\\\)"
    # Pandoc's rule keeps "$5 or $10" money. The look behind does the same for "US$5".
    r"|(?<![\w$])\$(?P<inline_too>(?!\s)(?:\\.|[^$\\])+)(?<!\s)\$(?!\d)",
    re.DOTALL,
)
# A macro can double its own length at each step.
DEFINES = re.compile(r"\\(def|let|\w*new\w+|provide\w+|Declare\w+)\b")
# How many parts each of these must have. The converter accepts `\frac{1}`.
PARTS = dict.fromkeys(("mfrac", "mroot", "msub", "msup", "mover", "munder"), 2)
PARTS |= dict.fromkeys(("msubsup", "munderover"), 3)
TAGS = {*PARTS, "math", "mi", "mn", "mo", "mtext", "mspace", "mrow", "msqrt", "mstyle"}
TAGS |= {"mtable", "mtr", "mtd", "mpadded", "mphantom", "menclose"}
ATTRIBUTES = {"display", "displaystyle", "mathvariant", "stretchy", "fence", "form", "accent"}
ATTRIBUTES |= {"linethickness", "movablelimits", "columnalign", "notation"}
SPACES = {"0.167em", "0.222em", "0.278em", "0.5em", "1em", "2em"}
CLEANER = nh3.Cleaner(
    tags=TAGS, attributes={"*": ATTRIBUTES}, tag_attribute_values={"mspace": {"width": SPACES}}
)


def render(text: str) -> str:
    """Safe to put in a page. A formula that cannot be read stays as it was typed."""
    pieces, end = [], 0
    for found in MARKUP.finditer(text):
        pieces += [escape(text[end : found.start()]), _html(found) or escape(found[0])]
        end = found.end()
    return "".join([*pieces, escape(text[end:])])


def has_markup(text: str) -> bool:
    return bool(MARKUP.search(text))


def unreadable_formulas(text: str) -> list[str]:
    return [found[0] for found in MARKUP.finditer(text) if not _html(found)]


def _html(found: re.Match[str]) -> str | None:
    part = found.lastgroup or ""
    if part == "dollar":
        return "$"
    if part in ("block", "code"):
        return (
            f'<code class="{"block" if part == "block" else "inline"}">{escape(found[part])}</code>'
        )
    return _mathml(found[part], "block" if part.startswith("display") else "inline")


@lru_cache(1024)
def _mathml(latex: str, display: str) -> str | None:
    braces = re.sub(r"\\.", "", latex)
    if DEFINES.search(latex) or braces.count("{") != braces.count("}"):
        return None
    try:
        # A bare % would begin a comment, and drop the rest without a word.
        math = convert_to_element(re.sub(r"(?<!\\)%", r"\\%", latex), display=display)
    except Exception:  # Its errors share no base class.
        return None
    if not all(map(_is_whole, math.iter())):
        return None
    for element in math.iter():
        # It leaves entities in its text, and would write `\text{<b>}` out as a tag.
        element.text = unescape(element.text or "")
    return CLEANER.clean(tostring(math, "unicode", short_empty_elements=False))


def _is_whole(element: Element) -> bool:
    is_an_unknown_command = re.fullmatch(r"\\[a-zA-Z]+", element.text or "")
    return not is_an_unknown_command and len(element) == PARTS.get(element.tag, len(element))

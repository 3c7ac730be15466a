"""What each line of a quiz is, as far as the line itself and its neighbours show."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import takewhile
from typing import Literal, TypeAlias

from .. import values
from ..markup import BOLD_OFF, BOLD_ON
from ..reading import LONGEST_MENDED, lines_of
from ..vocabulary import ANSWER, FOREIGN_QUESTION, RIGHT, ROUND, SOLUTION, role_of, words

# A `field` is labelled with a role from `vocabulary`. `keys` opens a list of answers by number.
Kind: TypeAlias = Literal[
    "text", "code", "question", "choice", "bullet", "item", "key", "field",
    "heading", "round", "keys",
]  # fmt: skip

# Markdown leaves code and formulas alone.
VERBATIM = r"`[^`]+`|\$[^$\s][^$]*\$|\\\(.*?\\\)"
BOLD = re.compile(
    rf"{VERBATIM}|(?<![\w*\\])(\*\*\*?|__(?![a-z_]+__))(?![\s*_])(.+?)(?<![\s\\])\1(?![*_])"
)
ITALIC = re.compile(rf"{VERBATIM}|(?<![\w*\\)])([*_])(?![\s*_])([^*_]+)(?<![\s\\])\1(?![\w*(])")
LINK_OR_STRUCK = re.compile(rf"{VERBATIM}|\[([^\]]+)\]\((?:https?:|/|#)[^)]*\)|(~~[^~]+~~ ?)")
ESCAPE = re.compile(rf"{VERBATIM}|(\\)([.*_#+\-\[\]])")
STRONG = re.compile(f"{BOLD_ON}([^{BOLD_ON}{BOLD_OFF}]*){BOLD_OFF}")
PICTURE = re.compile(r"!\[([^\]]*)\]\(([^)]*)\)")
FOLDING = re.compile(r"</?(details|summary)[^<>]*>|<!--.*?-->|(?<=\S)<br ?/?>$")
FENCE = re.compile(r"\s*```+\s*([\w+#-]*)\s*")
# A rule, or blanks to write on: "Name: ____ Date: ____".
FURNITURE = re.compile(
    r"[-=_*~#.|: ]{3,}|(?:[\w ]{1,20}:\s*(?:_{3,}|\.{4,})[\s/\d]*)+|Page \d+( of \d+)?"
)

TICKS = "✅✔✓☑☒"
OPENING = re.compile(
    r"(?P<quote>(?:>\s?)*)(?P<level>#{1,6}\s+)?(?P<bullet>(?:[-*+–]|--\))\s+|[•◦▪○●\uf0b7]\s*)?"
    r"(?:(?P<box>\[[ xX]\]|\([ xX]\)|[☐☑☒])\s*|(?P<emoji>[☀-➿🌀-🫿]\ufe0f?)\s*)?"
    r"(?P<star>[*+](?=\(?[A-Ha-h][.)]))?"
)
QUESTION = re.compile(
    rf"(?:(?:question|{FOREIGN_QUESTION}|q|p(?=\d*:))\s*[.#]?\s*(\d{{1,5}})?\s*(?:[:.)]|[-–—]\s|$)"
    r"|q(\d{1,5})\s|\(?(\d{1,5})(?:\.-|\)|[.:](?!\d)|\t|\s[-–]\s(?=\D\D)))\s*",
    re.IGNORECASE,
)
CHOICE = re.compile(r"[(\[]?([A-Ha-h])(?:\.?\)|\]|\.-|->|[.:](?!\w\.)|\t|\s[-–](?=\s))\s*")
LABEL = re.compile(r"([^\W\d_][\w ()'’]{0,40}?)\s?\d{0,5}\s*(?::|\s[-–—=]\s|\.\s|$)[-\s]*")
SAYS_THE_KEY = re.compile(
    r"(?:the (?:correct |right )?answer is:?|question \d+ answer\b:?"
    r"|[AR]\d{1,5}[:.]|R ?:|R/|→|=>|->)\s*",
    re.IGNORECASE,
)
NUMERAL = r"\d{1,2}|[IVX]{1,4}|[A-F]|(?i:one|two|three|four|five|six|seven|eight|nine|ten)"
ROUND_HEADING = re.compile(
    rf"(?i:{ROUND}|part|section|parte|partie|teil) #?(?:{NUMERAL})"
    r"(?:\s*[:–—]\s*|\s*[-.)]\s+|\s+(?=[A-Z(])|[:.]?$)(?P<title>[^?]{0,100})"
)
KEYS_HEADING = re.compile(
    rf"(?:.* )?(?:(?:{RIGHT} )?(?:{ANSWER}|{SOLUTION})(?: {RIGHT}| keys?| sheet)?|corrige|key)"
    r"(?: (?:and|with|to|for|y)? ?(?:\w+ ?){1,3})?"
)
LONGEST_HEADING = 80


@dataclass(slots=True)
class Line:
    number: int
    raw: str
    kind: Kind = "text"
    # A question's number, a choice's letter or a field's role.
    label: str = ""
    # Without its label, and with it. Neither has any Markdown.
    text: str = ""
    whole: str = ""
    after_gap: bool = False
    # Of a Markdown heading.
    level: int = 0
    # Whether it is ticked or starred, as a right choice is.
    ticked: bool = False
    bullet: str = ""
    bold: Sequence[str] = ()
    # Each one's description and address.
    pictures: Sequence[tuple[str, str]] = ()

    def is_plain(self) -> None:
        self.kind, self.text = "text", self.whole


def read_lines(text: str) -> list[Line]:
    """Those that are not blank."""
    lines, after_gap = [], True
    for number, raw, is_code in _unfenced(text):
        line = Line(number, raw, "code", text=raw, whole=raw) if is_code else _read(number, raw)
        if line:
            line.after_gap = after_gap
            lines.append(line)
        after_gap = not line
    for at, line in enumerate(lines):
        _reconsider(line, lines, at)
    return lines


def without_markdown(text: str) -> str:
    return _marked(text).replace(BOLD_ON, "").replace(BOLD_OFF, "")


def _marked(text: str) -> str:
    """With its bold between the marks that a document's has, and no other Markdown."""
    if "](" in text or "~~" in text:
        text = LINK_OR_STRUCK.sub(lambda m: m[1] or ("" if m[2] else m[0]), text)
    if "*" in text or "_" in text:
        text = BOLD.sub(lambda m: f"{BOLD_ON}{m[2]}{BOLD_OFF}" if m[1] else m[0], text)
        text = ITALIC.sub(lambda m: m[2] if m[1] else m[0], text)
    return ESCAPE.sub(lambda m: m[2] or m[0], text) if "\\" in text else text


def _unfenced(text: str) -> Iterator[tuple[int, str, bool]]:
    """A fence holds a question's code, unless it holds questions, as in a chatbot's reply."""
    numbered = enumerate(lines_of(text), 1)
    for number, raw in numbered:
        if not (fence := FENCE.fullmatch(raw[:LONGEST_HEADING])):
            yield number, raw, False
            continue
        inside = list(takewhile(lambda each: each[1].strip() != "```", numbered))
        kinds = (line.kind for each in inside if (line := _read(*each)))
        may_wrap = fence[1].lower() in ("", "text", "txt", "plaintext", "markdown", "md", "aiken")
        if may_wrap and any(kind in ("key", "choice") for kind in kinds):
            yield from ((at, line, False) for at, line in [(number, ""), *inside, (number, "")])
        else:
            margin = raw[: raw.index("`")]
            code = [raw.strip(), *(line.removeprefix(margin) for _at, line in inside), "```"]
            yield number, "\n".join(code), True


def _read(number: int, raw: str) -> Line | None:
    if len(raw) > LONGEST_MENDED:
        return Line(number, raw, text=raw, whole=raw)
    text = raw.strip()
    if "<" in text:
        text = FOLDING.sub(lambda tag: ":" if tag[0] == "</summary>" else "", text).strip()
    if not text or FURNITURE.fullmatch(text):
        return None
    line = Line(number, raw.replace(BOLD_ON, "**").replace(BOLD_OFF, "**"))
    if "![" in text:
        line.pictures, text = PICTURE.findall(text), PICTURE.sub("", text)
    if re.fullmatch(r"`[A-Ha-h]\) [^`]*`", text):
        text = text.strip("`")
    text = _marked(text)
    if BOLD_ON in text:
        line.bold = [each.strip() for each in STRONG.findall(text.replace(BOLD_OFF + BOLD_ON, ""))]
    text = text.replace(BOLD_ON, "").replace(BOLD_OFF, "").strip()
    opening = OPENING.match(text)
    assert opening
    line.level, line.bullet = (opening["level"] or "").count("#"), (opening["bullet"] or "").strip()
    box = opening["box"] or opening["emoji"] or ""
    line.ticked = bool(opening["star"]) or any(mark in box for mark in TICKS + "xX")
    line.text = line.whole = text[opening.end() :]
    _classify(line)
    if line.kind == "text":
        _classify_by_opening(line, opening)
    return line


def _classify(line: Line) -> None:
    text = line.whole
    label = LABEL.match(text)
    role = label and role_of(words(label[1]))
    if found := CHOICE.match(text):
        line.kind, line.label = "choice", found[1].lower()
    elif found := QUESTION.match(text):
        line.kind, line.label = "question", (found[1] or found[2] or found[3] or "").lstrip("0")
    elif found := SAYS_THE_KEY.match(text):
        line.kind = "key"
    elif label and role and _is_a_field(role, text[label.end() :], text[: label.end()]):
        found, line.kind, line.label = label, "key" if role == "key" else "field", role
    elif heading := ROUND_HEADING.fullmatch(text):
        line.kind, line.text = "round", heading["title"].strip() or text.rstrip(":.")
    if found:
        line.text = text[found.end() :]


def _is_a_field(role: str, value: str, label: str) -> bool:
    """“Time: the final frontier” is no time limit, and “Back” alone may be an answer."""
    if role == "key":
        return (
            not re.match(r"(?i)back|definition|key\s*$|(right|good)\b(?! answer)", label)
            or ":" in label
        )
    if role in ("explanation", "choices"):
        return ":" in label or words(label) == "explanation"
    if role == "kind":
        return values.is_a_kind(value)
    if role in ("seconds", "points"):
        return bool(values.DURATION.fullmatch(value) or value.casefold() in ("double", "none"))
    if role in ("worth", "reveal"):
        return value.isdecimal() or value.casefold() in ("each", "round")
    others = ("tolerance", "marking", "round", "notes", "category", "difficulty")
    return ":" in label and role in others


def _classify_by_opening(line: Line, opening: re.Match[str]) -> None:
    if line.level:
        line.kind = "heading"
    elif line.bullet or opening["box"]:
        line.kind = "question" if "?" in line.text and not opening["box"] else "bullet"
    elif opening["quote"]:
        line.label = "quote"
    else:
        line.text = line.whole = opening.string


def _reconsider(line: Line, lines: list[Line], at: int) -> None:
    """The lines before this one have been reconsidered already."""
    before, following = lines[at - 1] if at else None, lines[at + 1 : at + 9]
    after = following[0] if following else None
    if _opens_a_list_of_keys(line, before, after):
        line.text, line.kind = line.text if line.kind == "key" else "", "keys"
    elif line.kind == "choice":
        _reconsider_a_choice(line, before, following)
    elif line.kind == "question" and line.label == "1" and before:
        _look_for_numbered_choices(lines, at)
    elif line.kind == "field" and line.label == "round":
        line.kind = "round"
    if line.kind in ("heading", "round") and _heads_a_question(line, after):
        line.kind, line.text = "question", line.whole
    elif (
        line.kind == "question" and line.level and after and _is_a_first_question(after, lines, at)
    ):
        line.kind = "heading"
    elif line.kind == "text" and _is_a_plain_heading(line, before, lines, at):
        line.kind, line.text = "heading", line.text.rstrip(":")


def _opens_a_list_of_keys(line: Line, before: Line | None, after: Line | None) -> bool:
    if not before or line.kind in ("question", "choice", "code"):
        return False
    if line.kind == "key" and line.text:
        return bool(re.match(r"1\s*[-.):=]?\s*\w+\W+2\s*[-.):=]?\s*[^\W\d]", line.text))
    if len(line.whole) > LONGEST_HEADING or not after:
        return False
    name = words(line.whole)
    is_plural = re.search(r"answers|key|solutions|soluciones|respuestas|reponses|losungen", name)
    is_numbered = after.kind == "question" or after.whole.startswith(("|", "1"))
    is_heading = line.kind != "text" or len(name.split()) <= 3
    if not (is_heading and KEYS_HEADING.fullmatch(name)):
        return False
    return (is_numbered and line.kind != "key") or (bool(is_plural) and after.kind != "choice")


def _reconsider_a_choice(line: Line, before: Line | None, following: list[Line]) -> None:
    """A lone "A: Paris" is a key. "A. Lincoln was?" is a question, as is "B. B. King was?"."""
    after = next((each for each in following if each.kind not in ("text", "code")), None)
    if line.label != "a":
        if following and following[0].label == "a" and (not before or before.kind != "choice"):
            line.is_plain()
        return
    goes_on = after and after.kind == "choice" and after.label != "a"
    if goes_on or re.search(r"\s\(?[b-dB-D][.)]\s*\S", line.text):
        return
    is_above_choices = following and following[0].kind in ("choice", "key")
    if is_above_choices and following[0].kind == "key" and line.whole[1] == ")":
        return
    if not before or (is_above_choices and line.whole[1] != ":"):
        line.is_plain()
    else:
        line.kind, line.label = "key", ""


def _look_for_numbered_choices(lines: list[Line], at: int) -> None:
    """1, 2, 3 right under a question are its choices or its statements, and not new questions."""
    above, end = lines[at - 1], at
    while end < min(len(lines), at + 9) and _is_item(lines[end], lines[at], end - at + 1):
        end += 1
    after = lines[end] if end < len(lines) else None
    if after and after.kind == "question" and after.label == "1" and end - at > 2:
        end -= 1  # The last of them was the next question, and these are its choices.
    is_asked = above.kind in ("question", "code") or (above.kind == "text" and "?" in above.text)
    is_answered = after and above.kind == "text" and after.kind in ("key", "choice")
    if (
        end - at > 1
        and not above.level * (above.kind == "question" and not after)
        and (is_asked or is_answered or above.kind == "field")
    ):
        for line in lines[at:end]:
            line.kind = "item"


def _is_item(line: Line, first: Line, number: int) -> bool:
    same_style = re.sub(r"\d+", "", line.raw)[:2] == re.sub(r"\d+", "", first.raw)[:2]
    is_next = (
        line.kind == "question" and line.label == str(number) and line.whole[0] in "(123456789"
    )
    return is_next and "?" not in line.text and (same_style or bool(line.bold or first.bold))


def _heads_a_question(line: Line, after: Line | None) -> bool:
    if after and after.kind in ("choice", "key"):
        return True
    return "?" in line.text and not (after and after.kind in ("question", "heading", "round"))


def _is_a_first_question(line: Line, lines: list[Line], at: int) -> bool:
    """`line` follows the one at `at`."""
    if line.kind != "question" or line.label not in ("", "1"):
        return False
    is_next = at + 2 < len(lines) and _is_item(lines[at + 2], line, 2) and "?" not in line.text
    return not (is_next and "?" in lines[at].text) and "?" not in lines[at].text


def _is_a_plain_heading(line: Line, before: Line | None, lines: list[Line], at: int) -> bool:
    text, after = line.text, lines[at + 1] if at + 1 < len(lines) else None
    if not (after and text) or len(text) > LONGEST_HEADING or re.search(r"[?!|]|[.,;]$", text):
        return False
    if before and not line.after_gap and before.kind not in ("key", "heading"):
        return False
    if before and before.kind == "key" and not before.text:
        return False
    stands_out = line.bold == [text] and (not before or before.kind in ("key", "choice"))
    if after.kind == "question" and (after.label == "1" or stands_out):
        return len(text.split()) <= 6 or not text.endswith(":")
    if before and before.kind == "key" and line.after_gap and after.text.endswith("?"):
        return bool(re.fullmatch(r"[^\W\d]+( (&|[^\W\d]+)){0,2}", text)) and after.text[0].isupper()
    is_named_so = re.fullmatch(rf"(\w+ ){{1,3}}{ROUND}|{ROUND} de( \w+){{1,3}}", words(text))
    return (bool(is_named_so) and after.kind in ("text", "question")) or (
        not before and after.kind in ("round", "heading")
    )

"""One block of lines, taken apart into a question's stem, choices, key and explanation."""

import re
from dataclasses import replace

from django.utils.translation import gettext as _

from .. import keys
from ..reading import BadQuestion, Entry, check_source_length, excerpt
from ..sketch import TRUTH, Sketch
from ..vocabulary import TRUTH_PAIRS
from . import choices
from .blocks import CHOICES, PROSE, Block
from .lines import Line

INLINE_KEY = re.compile(
    r"\s[(\[]?(?:correct )?(?:answer|ans|a|respuesta|réponse|antwort)\s?:\s*(.+?)[)\]]?$", re.I
)
AFTER_THE_QUESTION = re.compile(r"(.*\?[\"”’']?)\s*(?:[-–—:=→>]+\s)?\s*(.+)", re.DOTALL)
# What follows a question mark without being its answer.
INSTRUCTION = re.compile(
    r"\W*(explain|give|name|list|why|justify|describe|show|select|choose|hint|clue|answer"
    r"|\d+ ?(points?|pts?|marks?))\b|.*_{3}",
    re.IGNORECASE,
)
ALSO = re.compile(r"\s+/\s+|\s*[(\[](?:also )?(?:accept(?:ed)?|allow|or):?\s+(?=.*[)\]]\.?$)", re.I)
REASON = re.compile(r"\s+[–—]\s+(?=\S+ \S+ \S+)|\s+-\s+(?=\w\w+ \w+ \w+ \w+)")
ASIDE = re.compile(r"(.*\w\w) \((?![IVX]+\))[^()]{3,}\)")
WORTH = re.compile(r"\s*[(\[]\d+ (?:points?|pts?|marks?)[)\]]$", re.IGNORECASE)
LONGEST_TO_TYPE = 80


class Parts:
    """Sorts a block's lines. Those that it cannot place are in `left_out`."""

    def __init__(self, block: Block) -> None:
        self.block = block
        self.stem: list[Line] = []
        self.choices: list[Line] = []
        self.key: str | None = None
        self.explanation: list[str] = []
        self.fields: dict[str, str] = {}
        self.left_out: list[Line] = []
        self.is_wrapped = self._is_explaining = False

    def sort(self, *, is_last: bool) -> None:
        check_source_length(sum(len(line.raw) for line in self.block.lines))
        lines = self.block.lines
        before_the_key = lines[: next((n for n, x in enumerate(lines) if x.kind == "key"), None)]
        kinds = {line.kind for line in before_the_key if line.kind in CHOICES}
        listing = "choice" if "choice" in kinds or not kinds else min(kinds)
        for line in lines:
            if is_last and line.kind == "text" and self._is_chatter(line):
                self.left_out.append(line)
            else:
                self._place(line, listing)
        if self.block.listed and not self.key:
            self.key, *more = self.block.listed
            self.explanation += more

    def _is_chatter(self, line: Line) -> bool:
        """A paragraph after the last question is "Let me know if you want more!"."""
        is_over = self.key or (self.choices and self.key is None)
        return bool(self.left_out or (is_over and line.after_gap and not self._is_explaining))

    def _place(self, line: Line, listing: str) -> None:
        is_answered = bool(self.key or self.choices)
        if line.kind == "key" and not self.key:
            self.key, self._is_explaining = line.text, False
        elif line.kind == "field" and line.label == "choices":
            self.fields["choices"] = line.text
        elif line.kind == "field" and line.label != "explanation":
            self.fields[line.label] = line.text
        elif self.key == "":
            self.key = line.whole
        elif line.kind == listing and not self.explanation and not (self.key and self.choices):
            self.choices.append(replace(line))
        elif line.kind in ("key", "field") and is_answered:
            self.explanation.append(line.text)
            self._is_explaining = not line.text
        elif line.label == "quote" and self.stem and not self.key and self._is_last_word(line):
            self.key = line.text
        elif not is_answered:
            self.stem.append(line)
        elif self.key or self.explanation or (line.after_gap and self.choices[-1].text):
            self.explanation.append(line.whole)
            self._is_explaining = False
        else:
            self.is_wrapped |= line.kind == "text" and bool(self.choices[-1].text and line.text)
            joint = "\n" if line.kind == "code" else " "
            self.choices[-1].text = f"{self.choices[-1].text}{joint}{line.whole}".strip()

    def _is_last_word(self, line: Line) -> bool:
        """A quotation is the answer, unless the question goes on or has another."""
        later = (each for each in self.block.lines if each.number > line.number)
        return not self.block.listed and not any(
            each.kind in ("key", *CHOICES) or "?" in each.text for each in later
        )

    @property
    def text(self) -> str:
        lines = [line for line in self.stem if line.text]
        # In "### Question 7: Rivers", above a question, the heading only names the subject.
        if len(lines) > 1 and lines[0].level and not re.search(r"[?.:]", lines[0].text):
            lines = lines[1:] if "?" in lines[1].text else lines
        text = ""
        for line in lines:
            words = line.text if line.kind == "question" else line.whole
            goes_on = line.kind == "text" and words[0].islower() and text[-1:].isalpha()
            bullet = "• " if line.kind == "bullet" else ""
            text += (" " if goes_on and len(text) > LONGEST_TO_TYPE // 2 else "\n") + bullet + words
        return WORTH.sub("", text.strip())

    @property
    def unlabelled_key(self) -> re.Match[str] | None:
        """What follows the question mark, if nothing else could be the answer."""
        found = None if self.key or self.choices else AFTER_THE_QUESTION.fullmatch(self.text)
        return found if found and not INSTRUCTION.match(found[2]) and "\n" not in found[2] else None


def sketch_of(parts: Parts, entry: Entry, *, keys_are_unlabelled: bool) -> Sketch:
    text, key = parts.text, parts.key or ""
    if not key and (inline := INLINE_KEY.search(text)):
        text, key = text[: inline.start()].rstrip(" -–—"), inline[1]
    if len(parts.choices) == 1 and parts.choices[0].kind == "bullet" and not key:
        key = parts.choices.pop().text
    text, listed = _choices(parts, text, key)
    if not (key or listed) and keys_are_unlabelled and (found := parts.unlabelled_key):
        text, key = found[1], re.sub(r"^\(([^()]*)\)$|^\[(.*)\]$", r"\1\2", found[2])
    if parts.is_wrapped:
        entry.note(_("A line without a letter was joined to the choice above it."))
    explanation = "\n".join(filter(None, parts.explanation))
    sketch = Sketch(parts.fields | {"question": text, "key": key, "explanation": explanation})
    if listed:
        sketch.fields["key"] = choices.marked(listed, key)
        sketch.choices = choices.texts_of(listed)
    elif key:
        _read_typed(sketch, entry)
    elif not sketch["kind"]:
        raise BadQuestion(_("“%s” has no answer.") % excerpt(text))
    return sketch


def _choices(parts: Parts, text: str, key: str) -> tuple[str, list[choices.Choice]]:
    if parts.choices:
        return text, choices.listed(parts.choices)
    if row := parts.fields.get("choices"):
        bare = [
            choices.Choice("", each.strip(), parts.block.first) for each in re.split("[,;|]", row)
        ]
        return text, choices.split_off(row)[1] or bare
    if (inline := choices.split_off(text))[1]:
        for choice in inline[1]:
            choice.line = parts.stem[-1]
        return inline
    return _unlettered(parts, text, key)


def _unlettered(parts: Parts, text: str, key: str) -> tuple[str, list[choices.Choice]]:
    """Word's automatic letters are lost in pasting, and leave bare lines under the question."""
    texts = (WORTH.sub("", line.text) for line in parts.stem)
    asking = [at for at, each in enumerate(texts) if each.endswith(("?", ":"))]
    below = parts.stem[asking[-1] + 1 :] if asking else []
    if len(below) < 2 or any(line.kind not in PROSE for line in below):
        return text, []
    listed = choices.listed(below)
    *others, last = (choice.text for choice in listed)
    is_a_place = len(others) > 1 and last in map(str, range(1, len(listed)))
    if not key and is_a_place and not any(map(str.isdecimal, others)):
        listed.pop()
        listed[int(last) - 1].ticked = True
        key = keys.letters([int(last)])
    if not keys.senses(key or choices.marked(choices.listed(below), ""), choices.texts_of(listed)):
        return text, []
    del parts.stem[-len(below) :]
    return parts.text, listed


def _read_typed(sketch: Sketch, entry: Entry) -> None:
    """Such as "Paris (accept Paname)", "Paris / Paname" and "Paris – its capital since 987"."""
    truth = TRUTH.fullmatch(sketch["key"])
    if sketch["tolerance"] or sketch["kind"] not in ("", "typed") or len(sketch["key"]) == 1:
        return
    if truth and any(truth[1].casefold() in pair for pair in TRUTH_PAIRS) and not sketch["kind"]:
        return
    key, *reason = REASON.split(re.sub(r"^[A-Fa-f]\)\s+", "", sketch["key"]), maxsplit=1)
    key = key.removesuffix(".") if key.count(".") == 1 else key
    accepted = [each.strip("` ") for each in ALSO.split(key)]
    if len(accepted) > 1 and accepted[-1].count(")") + accepted[-1].count("]") > accepted[-1].count(
        "("
    ):
        accepted[-1] = accepted[-1][:-1]
    accepted += [found[1] for each in accepted if (found := ASIDE.fullmatch(each))]
    if min(map(len, accepted)) > LONGEST_TO_TYPE:
        entry.note(_("The answer is long for players to type."))
    explanation = "\n".join(filter(None, [*reason, sketch["explanation"]]))
    sketch.fields |= {"kind": "typed", "key": "", "explanation": explanation}
    sketch.choices = dict(enumerate(dict.fromkeys(accepted), 1))

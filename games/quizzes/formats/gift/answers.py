"""What stands between a GIFT question's braces, and what answers with Moodle's credit mean."""

import re
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.questions.numbers import value_of

from .. import values
from ..reading import BadQuestion, Entry, excerpt
from ..sketch import kind_of
from .wording import Wording, as_it_is, unmask

TRUTHS = {"T": 0, "TRUE": 0, "F": 1, "FALSE": 1}
ANSWER = re.compile(
    r"(?P<mark>[=~]?)\s*(?:%(?P<credit>-?\d{1,3}(?:[.,]\d+)?)%)?(?P<text>[^#]*)#?(?P<feedback>.*)",
    re.DOTALL,
)
# Moodle rounds a third to 33.33333.
FULL_CREDIT = 99.9
MAX_PARTS = 100


class Key(NamedTuple):
    """The fields of an `Item` that depend on its kind."""

    kind: str
    choices: tuple[str, ...]
    correct: tuple[int, ...]
    tolerance: float | None = None
    marking: str = ""


class Answer(NamedTuple):
    # In percent.
    credit: float
    text: str


def read(body: str, wording: Wording) -> Key:
    if not body:
        return Key("open", (), ())
    truth, _mark, feedback = body.partition("#")
    if (index := TRUTHS.get(truth.strip().upper())) is not None:
        _note_feedback(feedback, wording)
        return Key("boolean", ("True", "False"), (index,))
    if body.startswith("#"):
        return number(_answers(body[1:].strip(), wording), wording.entry)
    answers = _answers(body, wording)
    if "~" in body:
        return choice(
            [each._replace(text=wording.plain(each.text)) for each in answers], wording.entry
        )
    if any("->" in answer.text for answer in answers):
        pairs = (answer.text.partition("->") for answer in answers)
        return match([(wording.plain(prompt), as_it_is(choice)) for prompt, _to, choice in pairs])
    # Moodle exports what is to be typed as it is, even where the question is HTML.
    return typed([each._replace(text=as_it_is(each.text)) for each in answers], wording.entry)


def _answers(body: str, wording: Wording) -> list[Answer]:
    parts = list(filter(None, map(ANSWER.fullmatch, _split(body, wording))))
    if len(parts) > 1 and not parts[0]["mark"]:
        raise BadQuestion(
            _("The answer “%s” needs = or ~ before it.") % excerpt(as_it_is(parts[0]["text"]))
        )
    answers = []
    for part in parts:
        _note_feedback(part["feedback"], wording)
        credit = part["credit"] or ("0" if part["mark"] == "~" else "100")
        answers.append(Answer(float(credit.replace(",", ".")), part["text"]))
    return answers


def _split(body: str, wording: Wording) -> list[str]:
    """At each = and ~, although authors forget to escape those that are text."""
    parts = [part for part in re.split(r"(?=[=~])", body) if part]
    if len(parts) > MAX_PARTS:
        raise BadQuestion(_("The question has far too many answers."))
    lines = re.split(r"\n(?=[=~])", body)
    if 1 < len(lines) < len(parts) and not any("~" in line[1:] for line in lines):
        wording.entry.note(_("An = within a line was read as part of that answer."))
        return lines
    if re.search(r"\S=", body) and re.search(r"\s[=~]", body):
        message = _("In “%s”, an = may be text or a new answer. Write \\= for text.")
        raise BadQuestion(message % excerpt(unmask(body)))
    return parts


def _note_feedback(feedback: str, wording: Wording) -> None:
    if feedback.strip("# \n"):
        wording.entry.note(_("Feedback on single answers was left out."))


def fully_right(answers: list[Answer], entry: Entry) -> list[Answer]:
    if any(0 < answer.credit < FULL_CREDIT for answer in answers):
        entry.note(_("Answers for part of the credit count as wrong."))
    if right := [answer for answer in answers if answer.credit >= FULL_CREDIT]:
        return right
    raise BadQuestion(_("No answer is marked as right."))


def choice(answers: list[Answer], entry: Entry, *, several: bool = False) -> Key:
    choices = [answer.text for answer in answers]
    shares = [index for index, answer in enumerate(answers) if answer.credit > 0]
    if several or (len(shares) > 1 and all(answer.credit < FULL_CREDIT for answer in answers)):
        return Key("multiple", tuple(choices), tuple(shares))
    if len(fully_right(answers, entry)) > 1:
        entry.note(_("Several choices are right. Any one of them will score."))
    correct = [index for index in shares if answers[index].credit >= FULL_CREDIT]
    return Key(kind_of(choices, correct), tuple(choices), tuple(correct))


def match(pairs: list[tuple[str, str]]) -> Key:
    choices = tuple(f"{prompt} -> {choice}".lstrip() for prompt, choice in pairs)
    return Key("match", choices, tuple(range(len(choices))))


def typed(answers: list[Answer], entry: Entry) -> Key:
    accepted = tuple(dict.fromkeys(answer.text for answer in fully_right(answers, entry)))
    if any("*" in text for text in accepted):
        entry.note(_("An asterisk in a typed answer is not a wildcard here."))
    return Key("typed", accepted, tuple(range(len(accepted))))


def number(answers: list[Answer], entry: Entry) -> Key:
    """Each is a range, as in 1..5, or a number and perhaps its tolerance, as in 3:2."""
    first, *others = fully_right(answers, entry)
    if others:
        entry.note(_("Only the first of the right numbers was kept."))
    if ".." in first.text:
        low, high = (value_of(values.PLAIN.read(end, entry)) for end in first.text.split("..", 1))
        middle = f"{((low + high) / 2).normalize():f}"
        return Key("number", (middle,), (0,), float(abs(high - low) / 2))
    text, _mark, tolerance = first.text.partition(":")
    within = float(value_of(values.PLAIN.read(tolerance.strip() or "0", entry)))
    return Key("number", (values.PLAIN.read(text, entry),), (0,), within)

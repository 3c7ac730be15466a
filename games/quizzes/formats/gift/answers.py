"""What stands between a GIFT question's braces."""

import re
from decimal import Decimal
from typing import NamedTuple

from django.utils.translation import gettext as _

from ..reading import BadQuestion, excerpt, kind_of
from ..sheets import values
from .markup import Wording, unmask

TRUTHS = {"T": 0, "TRUE": 0, "F": 1, "FALSE": 1}
ANSWER = re.compile(
    r"(?P<mark>[=~]?)\s*(?:%(?P<credit>-?\d{1,3}(?:[.,]\d+)?)%)?(?P<text>[^#]*)#?(?P<feedback>.*)",
    re.DOTALL,
)
# Moodle rounds a third to 33.33333.
FULL_CREDIT = 99.9
MAX_PARTS = 100


class Key(NamedTuple):
    kind: str
    choices: list[str]
    correct: list[int]
    tolerance: float | None = None


class Answer(NamedTuple):
    mark: str
    credit: float
    text: str


def read(body: str, wording: Wording) -> Key:
    if not body:
        raise BadQuestion(_("Essay questions are not supported."))
    truth, _mark, feedback = body.partition("#")
    if (index := TRUTHS.get(truth.strip().upper())) is not None:
        _note_feedback(feedback, wording)
        return Key("boolean", ["True", "False"], [index])
    if body.startswith("#"):
        return _number(_answers(body[1:].strip(), wording), wording)
    answers = _answers(body, wording)
    if any(answer.mark == "~" for answer in answers):
        return _choice(answers, wording)
    if any("->" in answer.text for answer in answers):
        raise BadQuestion(_("Matching questions are not supported."))
    accepted = list(dict.fromkeys(answer.text for answer in _fully_right(answers, wording)))
    if any("*" in text for text in accepted):
        wording.draft.note(_("An asterisk in a typed answer is not a wildcard here."))
    return Key("typed", accepted, list(range(len(accepted))))


def _answers(body: str, wording: Wording) -> list[Answer]:
    answers = []
    for found in filter(None, map(ANSWER.fullmatch, _split(body, wording))):
        _note_feedback(found["feedback"], wording)
        credit = found["credit"] or ("0" if found["mark"] == "~" else "100")
        text = wording.plain(found["text"])
        answers.append(Answer(found["mark"], float(credit.replace(",", ".")), text))
    if len(answers) > 1 and not answers[0].mark:
        raise BadQuestion(_("The answer “%s” needs = or ~ before it.") % excerpt(answers[0].text))
    return answers


def _split(body: str, wording: Wording) -> list[str]:
    """At each = and ~, although authors forget to escape those that are text."""
    parts = [part for part in re.split(r"(?=[=~])", body) if part]
    if len(parts) > MAX_PARTS:
        raise BadQuestion(_("The question has far too many answers."))
    lines = re.split(r"\n(?=[=~])", body)
    if 1 < len(lines) < len(parts) and not any("~" in line[1:] for line in lines):
        wording.draft.note(_("An = within a line was read as part of that answer."))
        return lines
    if re.search(r"\S=", body) and re.search(r"\s[=~]", body):
        message = _("In “%s”, an = may be text or a new answer. Write \\= for text.")
        raise BadQuestion(message % excerpt(unmask(body)))
    return parts


def _note_feedback(feedback: str, wording: Wording) -> None:
    if feedback.strip("# \n"):
        wording.draft.note(_("Feedback on single answers was left out."))


def _fully_right(answers: list[Answer], wording: Wording) -> list[Answer]:
    if any(0 < answer.credit < FULL_CREDIT for answer in answers):
        wording.draft.note(_("Answers for part of the credit count as wrong."))
    if right := [answer for answer in answers if answer.credit >= FULL_CREDIT]:
        return right
    raise BadQuestion(_("No answer is marked as right."))


def _choice(answers: list[Answer], wording: Wording) -> Key:
    choices = [answer.text for answer in answers]
    shares = [index for index, answer in enumerate(answers) if answer.credit > 0]
    if len(shares) > 1 and all(answer.credit < FULL_CREDIT for answer in answers):
        return Key("multiple", choices, shares)
    right = _fully_right(answers, wording)
    if len(right) > 1:
        wording.draft.note(_("Several choices are right. Any one of them will score."))
    correct = [index for index in shares if answers[index].credit >= FULL_CREDIT]
    return Key(kind_of(choices, correct), choices, correct)


def _number(answers: list[Answer], wording: Wording) -> Key:
    first, *others = _fully_right(answers, wording)
    if others:
        wording.draft.note(_("Only the first of the right numbers was kept."))
    if ".." in first.text:
        low, high = (Decimal(values.number(end.strip())) for end in first.text.split("..", 1))
        return Key("number", [str((low + high) / 2)], [0], float(abs(high - low) / 2))
    number, _mark, tolerance = first.text.partition(":")
    within = float(values.number(tolerance.strip() or "0"))
    return Key("number", [values.number(number.strip())], [0], within)

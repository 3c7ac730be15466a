"""Reading Open Trivia DB's replies."""

import html
import json
import re
from contextlib import suppress
from dataclasses import dataclass
from enum import IntEnum
from typing import Annotated, Any, TypeVar

import msgspec

from games.questions.text import tidy

from ..models import Difficulty, Question, Source
from ..text import MAX_CHOICE_LENGTH, MAX_TEXT_LENGTH, fingerprint_of
from .category_names import CATEGORY_IDS

CATEGORY_BY_LABEL = {name.casefold(): category for name, category in CATEGORY_IDS.items()}

# Control characters, and the surrogates that stand for bytes which were not UTF-8.
GARBLED = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]")

Shape = TypeVar("Shape")


class Unavailable(Exception):
    """The service gave no usable reply. The message is safe to log: it never holds the token."""


class Code(IntEnum):
    SUCCESS = 0
    TOO_FEW = 1
    INVALID_PARAMETER = 2
    UNKNOWN_TOKEN = 3
    TOO_FEW_UNSEEN = 4
    RATE_LIMITED = 5


@dataclass(frozen=True)
class Batch:
    code: Code
    questions: list[Question]
    skipped: int


class _QuestionsReply(msgspec.Struct):
    response_code: Code
    # Rows are checked one by one, so that a bad one does not cost the rest.
    results: list[Any] | None = None


class _TokenReply(msgspec.Struct):
    response_code: Code
    token: Annotated[str, msgspec.Meta(pattern=r"\A[!-~]{0,256}\Z")] = ""


class _Row(msgspec.Struct):
    category: str
    difficulty: str
    question: str
    correct_answer: str
    incorrect_answers: tuple[
        str, str, str
    ]  # Asking for four choices rules out true-or-false questions.


def read_token(body: bytes) -> str:
    reply = _decode(body, _TokenReply)
    if reply.response_code != Code.SUCCESS or not reply.token:
        raise Unavailable(f"no token, response code {reply.response_code}")
    return reply.token


def read_batch(body: bytes, category: int | None = None) -> Batch:
    """Unsaved questions. `category`, the one asked for, covers for a name that has changed."""
    reply = _decode(body, _QuestionsReply)
    if reply.response_code == Code.RATE_LIMITED:
        raise Unavailable("rate limited")
    if reply.response_code == Code.SUCCESS and reply.results is None:
        raise Unavailable("the reply has no results")
    rows = reply.results or []
    questions = []
    for row in rows:
        with suppress(ValueError, msgspec.ValidationError):
            questions.append(_question(msgspec.convert(row, _Row), category))
    return Batch(reply.response_code, questions, skipped=len(rows) - len(questions))


def _decode(body: bytes, shape: type[Shape]) -> Shape:
    # msgspec's own decoder would refuse the whole reply over one broken character.
    try:
        document = json.loads(body.decode("utf-8-sig", "surrogateescape"), strict=False)
    except (ValueError, RecursionError):
        raise Unavailable("the reply is not JSON") from None
    try:
        return msgspec.convert(document, shape, strict=False)
    except (ValueError, msgspec.ValidationError):
        raise Unavailable("the reply has an unknown shape") from None


def _question(row: _Row, asked_category: int | None) -> Question:
    text = _plain(row.question, MAX_TEXT_LENGTH)
    right = _plain(row.correct_answer, MAX_CHOICE_LENGTH)
    wrong = [_plain(choice, MAX_CHOICE_LENGTH) for choice in row.incorrect_answers]
    if len({right, *wrong}) <= len(wrong):
        raise ValueError("Two choices are the same.")
    category = CATEGORY_BY_LABEL.get(_label(row.category), asked_category)
    if not category:
        raise ValueError("The category is unknown.")
    return Question(
        text=text,
        right=right,
        wrong=wrong,
        category=category,
        difficulty=Difficulty(_label(row.difficulty)),
        source=Source.OPENTDB,
        fingerprint=fingerprint_of(text, right),
    )


def _label(encoded: str) -> str:
    return tidy(html.unescape(encoded)).casefold()


def _plain(encoded: str, max_length: int) -> str:
    # Unescaped once and never stripped of tags: "<marquee>" and "&amp;" are fair answers.
    text = tidy(html.unescape(encoded))
    if not 0 < len(text) <= max_length or GARBLED.search(text):
        raise ValueError("The text is blank, too long or garbled.")
    return text

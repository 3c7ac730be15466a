"""Open Trivia DB's JSON: a reply, a list of replies, or just their results."""

import html
import re
from base64 import b64decode
from collections.abc import Callable, Iterator
from typing import Any
from urllib.parse import unquote_plus

import msgspec
from django.utils.translation import gettext as _

from games.questions import Item
from games.questions.text import tidy

from ...models.bank import REFERS_UPWARD
from .. import bounds, values
from ..reading import BadQuestion, Entry, Reading, at_question, check_source_length, excerpt
from ..sketch import kind_of

TYPES_IN_BASE64 = ("bXVsdGlwbGU=", "Ym9vbGVhbg==")
URL_ENCODED = re.compile(r"[\w.~%+*-]*")


class Result(msgspec.Struct, gc=False):
    question: str
    correct_answer: str | bool
    incorrect_answers: tuple[str | bool, ...]
    type: str | None = None
    category: str | None = None
    difficulty: str | None = None


def read(documents: list[Any]) -> Reading | None:
    """None unless they are in this layout."""
    results = bounds.counted(each for document in documents for each in _results(document))
    if not any(isinstance(each, Result) for each in results):
        return None
    reading = Reading("Open Trivia DB")
    for number, result in enumerate(results, 1):
        with reading.question(at_question(number)) as entry:
            try:
                _read_result(msgspec.convert(result, Result), entry)
            except (ValueError, msgspec.ValidationError) as error:
                raise BadQuestion(_("The question is damaged: %s") % excerpt(str(error))) from None
    return reading


def compact(entry: dict[str, Any]) -> Any:
    """Converted as they are parsed, a big file's results give the garbage collector no work."""
    try:
        return msgspec.convert(entry, Result)
    except (ValueError, msgspec.ValidationError):
        return entry


def _results(document: Any) -> Iterator[Any]:
    for entry in document if isinstance(document, list) else [document]:
        is_reply = isinstance(entry, dict) and isinstance(entry.get("results"), list)
        yield from entry["results"] if is_reply else [entry]


def _read_result(result: Result, entry: Entry) -> None:
    fields = (*msgspec.structs.astuple(result), *result.incorrect_answers)
    check_source_length(sum(len(each) for each in fields if isinstance(each, str)))
    decode = _decoder(result)

    def plain(encoded: str | bool | None) -> str:
        return "" if encoded is None else tidy(decode(str(encoded)))

    right = plain(result.correct_answer)
    choices = [right, *map(plain, result.incorrect_answers)]
    kind = kind_of(choices, [0])
    if kind == "boolean":
        choices.sort(key=lambda choice: choice.casefold() == "false")
    else:
        choices.sort(key=lambda choice: choice.casefold() if REFERS_UPWARD.search(choice) else "")
    correct = (choices.index(right),)
    entry.category = values.category(plain(result.category))
    entry.difficulty = values.difficulty(plain(result.difficulty))
    entry.keep(
        Item(
            text=plain(result.question),
            kind=kind,
            choices=tuple(choices),
            correct=correct,
            rich=False,
        )
    )


def _decoder(result: Result) -> Callable[[str], str]:
    """Whichever of the service's `encode` options was used. Tags stay: they can be answers."""
    if result.type in TYPES_IN_BASE64:
        return lambda text: b64decode(text, validate=True).decode()
    if URL_ENCODED.fullmatch(result.question) and re.search(r"%[0-9A-F]{2}|\+", result.question):
        return lambda text: unquote_plus(text, errors="strict")
    return html.unescape

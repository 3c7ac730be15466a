"""Open Trivia DB's JSON: a reply, a list of replies, or just their results."""

import html
import json
import re
from base64 import b64decode
from collections.abc import Callable, Iterator
from typing import Any
from urllib.parse import unquote_plus

import msgspec
from django.utils.translation import gettext as _

from games.questions import Item
from games.questions.text import tidy

from ..models.bank import REFERS_UPWARD
from . import bounds
from .bounds import Unreadable
from .reading import BadQuestion, Draft, Reading, at_question, check_source_length, excerpt, kind_of
from .sheets import values

# Not GIFT's [html] or {T}.
OPENING = re.compile(r'\s*(\[\s*)?\{\s*"')
SPACE = re.compile(r"\s*")
TYPES_IN_BASE64 = ("bXVsdGlwbGU=", "Ym9vbGVhbg==")
URL_ENCODED = re.compile(r"[\w.~%+*-]*")


class Result(msgspec.Struct, gc=False):
    question: str
    correct_answer: str | bool
    incorrect_answers: tuple[str | bool, ...]
    type: str | None = None
    category: str | None = None
    difficulty: str | None = None


def read(text: str) -> Reading:
    bounds.JSON_OBJECTS.check(text.count("{"))
    bounds.JSON_VALUES.check(text.count(",") + text.count("["))
    results = bounds.counted(each for document in _documents(text) for each in _results(document))
    if not any(map(_is_question, results)):
        raise Unreadable(_("The file is JSON, but holds no questions in Open Trivia DB’s layout."))
    reading = Reading("Open Trivia DB")
    for number, result in enumerate(results, 1):
        with reading.question(at_question(number)) as draft:
            try:
                _read_result(msgspec.convert(result, Result), draft)
            except (ValueError, msgspec.ValidationError) as error:
                raise BadQuestion(_("The question is damaged: %s") % excerpt(str(error))) from None
    return reading


def _documents(text: str) -> Iterator[Any]:
    """Several may follow each other, as when replies are appended to one file."""
    decoder = json.JSONDecoder(object_hook=_compact, parse_int=str, parse_float=str, strict=False)
    text, position = text.strip(), 0
    while position < len(text):
        try:
            document, position = decoder.raw_decode(text, position)
        except json.JSONDecodeError as error:
            message = _("The JSON is damaged at line %(line)d, column %(column)d.")
            raise Unreadable(message % {"line": error.lineno, "column": error.colno}) from None
        except RecursionError:
            raise Unreadable(_("The JSON is nested too deeply.")) from None
        if space := SPACE.match(text, position):
            position = space.end()
        yield document


def _is_question(entry: Any) -> bool:
    return isinstance(entry, Result) or (isinstance(entry, dict) and "correct_answer" in entry)


def _compact(entry: dict[str, Any]) -> Any:
    """Converted as they are parsed, a big file's results give the garbage collector no work."""
    try:
        return msgspec.convert(entry, Result)
    except (ValueError, msgspec.ValidationError):
        return entry


def _results(document: Any) -> Iterator[Any]:
    for entry in document if isinstance(document, list) else [document]:
        is_reply = isinstance(entry, dict) and isinstance(entry.get("results"), list)
        yield from entry["results"] if is_reply else [entry]


def _read_result(result: Result, draft: Draft) -> None:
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
    draft.keep(
        Item(text=plain(result.question), kind=kind, choices=tuple(choices), correct=correct),
        values.category(plain(result.category)),
        values.difficulty(plain(result.difficulty)),
    )


def _decoder(result: Result) -> Callable[[str], str]:
    """Whichever of the service's `encode` options was used. Tags stay: they can be answers."""
    if result.type in TYPES_IN_BASE64:
        return lambda text: b64decode(text, validate=True).decode()
    if URL_ENCODED.fullmatch(result.question) and re.search(r"%[0-9A-F]{2}|\+", result.question):
        return lambda text: unquote_plus(text, errors="strict")
    return html.unescape

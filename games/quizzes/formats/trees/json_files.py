"""JSON, whether Kahoot's, Razzia's or home-made. Its questions become the rows of a table."""

import json
import re
from collections.abc import Iterator
from typing import Any, TypeAlias

from django.utils.translation import gettext as _

from .. import bounds, keys
from ..bounds import Unreadable
from ..reading import Options, Reading
from ..sheets import reader as sheets
from ..sheets.tables import Row, Table
from ..vocabulary import EITHER, role_of, words
from . import opentdb

Object: TypeAlias = dict[str, Any]

# Not GIFT's [html] or {T}. A comment may stand above it.
OPENING = re.compile(r'((?:(?://|#).*\n)*+)\s*(?:\[\s*)?\{\s*"')
SPACE = re.compile(r"\s*")
STRING = re.compile(r'"[^"]{1000,}|\Z')
DEEPEST = 6
TITLES = ("title", "subject", "name", "quiz title", "round", "category", "topic")
TEXTS = ("text", "answer", "option", "choice", "answer text", "content", "value", "label", "title")
IS_RIGHT = re.compile(r"(is )?(correct|right)( answer)?")
KAHOOT_KINDS = {"quiz": "", "multiple_select_quiz": "multiple", "open_ended": "typed"}
KAHOOT_KINDS |= {"jumble": "order", "slider": "number", "multiple_select_poll": "poll"}


def read(text: str, options: Options) -> Reading:
    bounds.JSON_OBJECTS.check(text.count("{"))
    bounds.JSON_VALUES.check(text.count(",") + text.count("["))
    bounds.LINE_LENGTH.check(max(each.end() - each.start() for each in STRING.finditer(text)))
    documents = bounds.counted(_documents(text))
    if reading := opentdb.read(documents):
        return reading
    root = documents[0] if len(documents) == 1 else documents
    found = bounds.counted(_questions(root, "", DEEPEST))
    has_rounds = len({round for round, _question in found}) > 1
    rows = [_cells(each) | ({"round": round} if has_rounds else {}) for round, each in found]
    headers = list(dict.fromkeys(name for row in rows for name in row))
    bounds.CELLS.check(len(headers) * len(rows))
    numbered = (Row(n, [row.get(name, "") for name in headers]) for n, row in enumerate(rows, 1))
    if not (reading := sheets.read([Table([Row(0, headers), *numbered], is_json=True)], options)):
        raise Unreadable(_("The file is JSON, but nothing in it has a “question” and an answer."))
    reading.format = "JSON"
    reading.entitle(_title(root.get("kahoot", root)) if isinstance(root, dict) else "")
    return reading


def _documents(text: str) -> Iterator[Any]:
    """Several may follow each other, as when replies are appended to one file."""
    decoder = json.JSONDecoder(
        object_hook=opentdb.compact, parse_int=str, parse_float=str, strict=False
    )
    text, position = text.rstrip(), 0
    while (space := SPACE.match(text, position)) and space.end() < len(text):
        try:
            document, position = decoder.raw_decode(text, space.end())
        except json.JSONDecodeError as error:
            message = _("The JSON is damaged at line %(line)d, column %(column)d.")
            raise Unreadable(message % {"line": error.lineno, "column": error.colno}) from None
        except RecursionError:
            raise Unreadable(_("The JSON is nested too deeply.")) from None
        yield document


def _questions(node: Any, group: str, depth: int) -> Iterator[tuple[str, Object]]:
    """Each with the title of the list that it is in."""
    if isinstance(node, opentdb.Result):
        node = {
            "question": node.question,
            "answer": node.correct_answer,
            "wrong": [*node.incorrect_answers],
        }
    if isinstance(node, dict) and (question := _as_a_question(node)):
        yield group, question
    elif isinstance(node, dict) and depth:
        for name, child in node.items():
            if isinstance(child, str) and name.endswith("?"):
                yield group, {"question": name, "answer": child}
            else:
                is_a_title = isinstance(child, list) and role_of(words(name)) != "question"
                yield from _questions(
                    child, _title(node) or (name if is_a_title else group), depth - 1
                )
    elif isinstance(node, list) and depth:
        for child in node:
            yield from _questions(child, group, depth - 1)


def _as_a_question(node: Object) -> Object | None:
    named = {words(name): value for name, value in node.items()}
    if named.get("type") == "content" and "title" in named:
        return {
            "question": named["title"],
            "type": "slide",
            "explanation": named.get("description"),
        }
    for name, value in named.items():
        if role_of(name) == "question" and isinstance(value, dict):
            named[name] = value.get("text")
    texts = [name for name in named if role_of(name) == "question"]
    if not texts and any(role_of(name) in ("key", "choices") for name in named):
        texts = [name for name in ("text", "title", "content") if name in named]
    if not (texts and isinstance(named[texts[0]], str)):
        return None
    named = {"question": named.pop(texts[0])} | named
    if "cooldown" in named:
        return _from_razzia(named)
    return _from_kahoot(named) if {"points multiplier", "question format"} & named.keys() else named


def _from_kahoot(question: Object) -> Object:
    kind, slider = _scalar(question.get("type")), question.get("choice range")
    kept = {name: question.get(name) for name in ("question", "choices", "time", "image")}
    kept |= {"type": KAHOOT_KINDS.get(kind, kind), "points": question.get("points multiplier")}
    if isinstance(slider, dict):
        return kept | {"answer": slider.get("correct"), "tolerance": slider.get("tolerance")}
    return kept


def _from_razzia(question: Object) -> Object:
    """It counts its solutions from 0. An estimate's solution is the number itself."""
    kind, given = question.get("type"), question.get("solutions", question.get("solution"))
    solutions = [_scalar(each) for each in (given if isinstance(given, list) else [given])]
    kept = {name: question.get(name) for name in ("question", "image")}
    kept["time"] = "" if question.get("time") == "-1" else question.get("time")
    if kind == "estimation" and isinstance(options := question.get("options", {}), dict):
        return kept | {
            "type": "number",
            "answer": solutions[:1],
            "tolerance": options.get("margin"),
        }
    answers = question.get("answers")
    listed = enumerate(answers if isinstance(answers, list) else [])
    kept["type"] = "multiple" if kind == "multi" else "" if any(solutions) else "poll"
    return kept | {
        "options": [{"text": text, "correct": str(n) in solutions} for n, text in listed]
    }


def _cells(question: Object) -> dict[str, str]:
    """By the headers that a sheet would give them."""
    cells: dict[str, str] = {}
    lists = [name for name, value in question.items() if _may_be_choices(name, value)]
    listing = max(lists, key=lambda name: role_of(name) == "choices", default=None)
    for name, value in question.items():
        if name == listing:
            cells |= _choices(value)
        elif role_of(name) == "wrong" and isinstance(value, list):
            cells |= {f"wrong {n}": _scalar(each) for n, each in enumerate(value[:20], 1)}
        elif role_of(name) == "seconds" and re.fullmatch(r"\d+000", _scalar(value)):
            cells[name] = _scalar(value).removesuffix("000")
        elif not isinstance(value, dict) and not (listing and role_of(name) == "choices"):
            text = "\n".join(map(_scalar, value)) if isinstance(value, list) else _scalar(value)
            is_key = role_of(name) == "key" or (name == "a" and "b" not in question)
            cells.setdefault("answer" if is_key else name, text)
    if listing and "answer" not in cells and "option 2" not in cells:
        cells["answer"] = cells.pop("option 1", "")
    if isinstance(cells.get("answer"), keys.Letters) and re.match(
        "typed|order|survey|poll", cells.get("type", "")
    ):
        del cells["answer"]
    return cells


def _may_be_choices(name: str, value: Any) -> bool:
    return (
        isinstance(value, list | dict)
        and bool(value)
        and bool(
            role_of(name) == "choices" or re.fullmatch(f"{EITHER}(?<=s)|antworten|risposte", name)
        )
    )


def _choices(listed: list[Any] | Object) -> dict[str, str]:
    """A list of texts, or of objects that say which are right, or an object of texts by letter."""
    if isinstance(listed, dict):
        are_flags = all(isinstance(each, bool) for each in listed.values())
        pairs = listed.items()
        listed = [{"text": text, "correct": flag} if are_flags else flag for text, flag in pairs]
    cells, right = {}, []
    for place, choice in enumerate(listed[:20], 1):
        if isinstance(choice, dict):
            named = {words(name): value for name, value in choice.items()}
            flags = (_scalar(value) for name, value in named.items() if IS_RIGHT.fullmatch(name))
            right += [place] if any(flag.lower() in ("true", "1", "yes") for flag in flags) else []
            choice = next((named[name] for name in TEXTS if name in named), "")
        cells[f"option {place}"] = _scalar(choice)
    return cells | ({"answer": keys.letters(right)} if right else {})


def _scalar(value: Any) -> str:
    return str(value).strip() if isinstance(value, str | bool) else ""


def _title(node: Any) -> str:
    named = {words(name): value for name, value in node.items()} if isinstance(node, dict) else {}
    return next((named[name] for name in TITLES if isinstance(named.get(name), str)), "")

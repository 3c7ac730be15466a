"""Moodle XML. Its answers carry credit as GIFT's do, so `gift.answers` says what they mean."""

from base64 import b64decode
from contextlib import suppress
from urllib.parse import unquote
from xml.etree.ElementTree import Element

from django.utils.translation import gettext as _

from games.questions import Item

from .. import bounds, markup, values
from ..gift import answers
from ..reading import BadQuestion, Entry, Reading, at_question, check_source_length, excerpt
from . import xml_files

OPENING = xml_files.opening("quiz")


def read(text: str) -> Reading:
    questions = xml_files.parse(text).iterfind("question")
    pictures: dict[str, bytes] = {}
    reading = Reading("Moodle XML", pictures=pictures)
    found = bounds.counted(each for each in questions if each.get("type") != "category")
    for number, question in enumerate(found, 1):
        with reading.question(at_question(number)) as entry:
            text = _text(question.find("questiontext"), entry, pictures)
            entry.source = f"Q: {text}\nAnswer: "
            explanation = _text(question.find("generalfeedback"), entry)
            key = _key(question, entry)
            entry.keep(Item(text=text, explanation=explanation, **key._asdict()))
    return reading


def _text(element: Element | None, entry: Entry, pictures: dict[str, bytes] | None = None) -> str:
    source = "" if element is None else element.findtext("text", "")
    check_source_length(len(source))
    if element is None or element.get("format") in ("plain_text", "markdown"):
        return source.strip()
    text, media = markup.plain(source)
    files = {file.get("name"): file.text or "" for file in element.iterfind("file")}
    for address, alt in media:
        name, content = None, files.get(unquote(address).rpartition("/")[2].partition("?")[0])
        if content := content or address.partition(";base64,")[2]:
            with suppress(ValueError):
                if pictures is not None:
                    pictures[name := str(len(pictures))] = b64decode(content)
        entry.illustrate(name, alt)
    return text


def _key(question: Element, entry: Entry) -> answers.Key:
    kind, elements = question.get("type", ""), question.findall("answer")[: answers.MAX_PARTS]
    is_html = kind in ("multichoice", "multichoiceset", "ordering")
    given = [
        answers.Answer(
            float(values.PLAIN.read(each.get("fraction") or "0", entry).partition("/")[0]),
            _text(each, entry) if is_html else each.findtext("text", "").strip(),
        )
        for each in elements
    ]
    match kind:
        case "multichoice" | "multichoiceset":
            is_single = question.findtext("single", "true").strip() in ("true", "1")
            return answers.choice(given, entry, several=kind != "multichoice" or not is_single)
        case "truefalse":
            is_true = answers.fully_right(given, entry)[0].text.casefold() in ("true", "verdadero")
            return answers.Key("boolean", ("True", "False"), (0 if is_true else 1,))
        case "shortanswer":
            is_exact = question.findtext("usecase", "").strip() == "1"
            return answers.typed(given, entry)._replace(marking="exact" if is_exact else "")
        case "numerical":
            margins = (each.findtext("tolerance", "") for each in elements)
            pairs = zip(given, margins, strict=True)
            return answers.number(
                [each._replace(text=f"{each.text}:{by}") for each, by in pairs], entry
            )
        case "matching" | "match":
            parts = question.findall("subquestion")[: answers.MAX_PARTS]
            return answers.match(
                [(_text(x, entry), x.findtext("answer/text", "").strip()) for x in parts]
            )
        case "essay" | "description":
            return answers.Key("open" if kind == "essay" else "slide", (), ())
        case "ordering":
            return answers.Key(
                "order", tuple(each.text for each in given), tuple(range(len(given)))
            )
    raise BadQuestion(_("Questions of the type “%s” are not supported.") % excerpt(kind))

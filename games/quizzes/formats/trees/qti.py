"""QTI 1.2 as Canvas exports it: one XML file, or a zip of them with their pictures."""

from urllib.parse import unquote
from xml.etree.ElementTree import Element

from django.conf import settings
from django.utils.translation import gettext as _

from games.questions import Item

from .. import bounds, markup, zips
from ..gift import answers
from ..reading import BadQuestion, Entry, Reading, at_question, check_source_length, excerpt
from . import xml_files

OPENING = xml_files.opening("questestinterop")
FORMAT = "QTI 1.2"
CHOICES = ("", "multiple_choice", "true_false", "multiple_answers", "multiple_response")


def read(text: str) -> Reading:
    reading = Reading(FORMAT)
    _read_assessment(xml_files.parse(text), reading, {})
    return reading


def find(zipped: zips.Zip) -> list[str]:
    """A course's export has each quiz twice, and the copy outside the cartridge is the fuller."""
    if not any(name.endswith("imsmanifest.xml") for name in zipped.sizes):
        return []
    names = [name for name in zipped.sizes if name.endswith((".xml", ".qti"))]
    found = [name for name in names if b"<questestinterop" in next(zipped.chunks(name), b"")]
    return [name for name in found if name.endswith(".qti")] or found


def read_package(zipped: zips.Zip, assessments: list[str]) -> Reading:
    bounds.check_text(sum(zipped.sizes[name] for name in assessments))
    small = (name for name, size in zipped.sizes.items() if size <= settings.MAX_UPLOAD_BYTES)
    members = {name.removeprefix("web_resources/"): name for name in small}
    reading = Reading(FORMAT, pictures=zips.Members(zipped, members))
    for name in assessments:
        start = len(reading.entries)
        title = _read_assessment(xml_files.parse(zipped.read(name)), reading, members)
        for entry in reading.entries[start:] if len(assessments) > 1 else ():
            entry.round = excerpt(title)
            if entry.item:
                entry.keep(entry.item)
    return reading


def _read_assessment(root: Element, reading: Reading, members: dict[str, str]) -> str:
    """Returns its title."""
    assessment = root.find("{*}assessment")
    reading.entitle(title := "" if assessment is None else assessment.get("title", ""))
    for item in bounds.counted(root.iterfind(".//{*}item")):
        with reading.question(at_question(len(reading.entries) + 1)) as entry:
            text = _text(item.find("{*}presentation//{*}mattext"), entry, members)
            entry.source = f"Q: {text}\nAnswer: "
            feedback = item.find("{*}itemfeedback[@ident='general_fb']//{*}mattext")
            key = _key(item, entry)
            entry.keep(Item(text=text, explanation=_text(feedback, entry, {}), **key._asdict()))
    return title


def _text(element: Element | None, entry: Entry, members: dict[str, str]) -> str:
    source = "" if element is None else element.text or ""
    check_source_length(len(source))
    if element is None or element.get("texttype") != "text/html":
        return source.strip()
    text, media = markup.plain(source)
    for address, alt in media:
        name = unquote(address).partition("?")[0].partition("$/")[2]
        entry.illustrate(name if name in members else None, alt)
    return text


def _key(item: Element, entry: Entry) -> answers.Key:
    fields = item.iterfind(".//{*}qtimetadatafield")
    facts = {each.findtext("{*}fieldlabel"): each.findtext("{*}fieldentry", "") for each in fields}
    kind = facts.get("question_type") or facts.get("cc_profile", "")
    kind = kind.removesuffix("_question").removeprefix("cc.").removesuffix(".v0p1")
    scoring = [each for each in item.iterfind(".//{*}respcondition") if _gives_points(each)]
    denied = {each for rule in scoring for each in rule.iterfind(".//{*}not//{*}varequal")}
    equals = (each for rule in scoring for each in rule.iterfind(".//{*}varequal"))
    right = [(each.text or "").strip() for each in equals if each not in denied]
    labels = item.findall(".//{*}render_choice//{*}response_label")[: answers.MAX_PARTS]
    if kind in CHOICES and labels:
        given = [
            answers.Answer(
                100 * (each.get("ident") in right), _text(each.find(".//{*}mattext"), entry, {})
            )
            for each in labels
        ]
        several = item.find(".//{*}response_lid[@rcardinality='Multiple']") is not None
        return answers.choice(given, entry, several=several)
    if kind in ("", "short_answer", "fib"):
        return answers.typed([answers.Answer(100, text) for text in right], entry)
    if kind == "matching":
        prompts = item.findall(".//{*}response_lid")[: answers.MAX_PARTS]
        texts = {each.get("ident"): _text(each.find(".//{*}mattext"), entry, {}) for each in labels}
        keys = {
            each.get("respident"): each.text
            for rule in scoring
            for each in rule.iterfind(".//{*}varequal")
        }
        pairs = [
            (
                _text(x.find("{*}material/{*}mattext"), entry, {}),
                texts.get(keys.get(x.get("ident")), ""),
            )
            for x in prompts
        ]
        return answers.match(
            pairs + [("", text) for id, text in texts.items() if id not in keys.values()]
        )
    if kind in ("essay", "text_only"):
        return answers.Key("open" if kind == "essay" else "slide", (), ())
    if kind == "numerical":
        return answers.number([answers.Answer(100, _range(rule)) for rule in scoring], entry)
    raise BadQuestion(_("Questions of the type “%s” are not supported.") % excerpt(kind))


def _gives_points(rule: Element) -> bool:
    points = rule.findtext("{*}setvar", "").strip()
    return bool(points.strip("0.")) and not points.startswith("-")


def _range(rule: Element) -> str:
    """As GIFT writes it."""
    low = rule.findtext(".//{*}vargte") or rule.findtext(".//{*}vargt")
    high = rule.findtext(".//{*}varlte") or rule.findtext(".//{*}varlt")
    return f"{low}..{high}" if low and high else rule.findtext(".//{*}varequal", "")

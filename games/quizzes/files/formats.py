"""Telling a file's format by its content."""

import re
from typing import BinaryIO

from django.conf import settings
from django.template.defaultfilters import filesizeformat
from django.utils.translation import gettext as _

from ..checks import UNPRINTABLE
from . import aiken, archives, bounds, delimited, gift, opentdb, opentriviaqa, sheets, xlsx, zips
from .decoding import decode
from .reading import Reading, Unreadable, at_line

OLD_OFFICE_SIGNATURE = b"\xd0\xcf\x11\xe0"
STRAY_CHARACTERS = 10
FENCE = re.compile(r"```\w*(?=\n)")
TEXT_FORMATS = {opentriviaqa.SIGN: opentriviaqa.read, aiken.SIGN: aiken.read, gift.SIGN: gift.read}


def read(data: bytes) -> Reading:
    """The questions in a file. A blank template has none, and is not `Unreadable`."""
    return _read(data, zip_limit=settings.MAX_UPLOAD_BYTES, spare=0)


def read_for_operator(file: BinaryIO) -> Reading:
    """As `read`, but a zip may be as large as any export, which can outgrow an upload."""
    largest_export = settings.MAX_UNPACKED_BYTES + settings.MAX_OWNER_PICTURE_BYTES
    limit = max(largest_export, settings.MAX_UPLOAD_BYTES)
    data = file.read(limit + 1)
    # What makes an export so large is its pictures, which unpack to no more than they take.
    return _read(data, zip_limit=limit, spare=len(data))


def _read(data: bytes, *, zip_limit: int, spare: int) -> Reading:
    is_zip = data.startswith(zips.SIGNATURE)
    limit = zip_limit if is_zip else settings.MAX_UPLOAD_BYTES
    if len(data) > limit:
        raise Unreadable(_("The file is larger than the limit of %s.") % filesizeformat(limit))
    if data.startswith(OLD_OFFICE_SIGNATURE):
        raise Unreadable(
            _("This is an old Office file, or has a password. Save it as .xlsx or CSV, unlocked.")
        )
    reading = _read_parts(zips.unpack(data, spare)) if is_zip else _read_text(data)
    if reading is None:
        raise Unreadable(
            _(
                "No questions were found. A sheet needs headers such as Question, Choice 1, "
                "Choice 2 and Correct answer. Text can be GIFT, Aiken, OpenTriviaQA or "
                "Open Trivia DB’s JSON."
            )
        )
    return reading


def _read_parts(parts: dict[str, bytes]) -> Reading | None:
    if (folder := archives.find(parts)) is not None:
        return archives.read(parts, folder)
    if xlsx.SIGNATURE_PART not in parts:
        raise Unreadable(
            _("This is not an .xlsx workbook or a Triviasite archive. Save it as .xlsx or CSV.")
        )
    reading = sheets.read(xlsx.tables(parts))
    if reading and xlsx.has_pictures(parts):
        reading.note(_("workbook"), _("Any logos or pictures placed in it were left out."))
    return reading


def _read_text(data: bytes) -> Reading | None:
    text, guessed = decode(data)
    if not text.strip():
        raise Unreadable(_("The file is empty."))
    sample = text[: delimited.SAMPLE_LENGTH]
    if len(UNPRINTABLE.findall(sample)) > max(STRAY_CHARACTERS, len(sample) / 20):
        raise Unreadable(_("The file is neither text nor a workbook. Save it as .xlsx or CSV."))
    bounds.LINES.check(text.count("\n"))
    reading = _parse(_unfenced(text))
    if reading and guessed:
        reading.note(
            at_line(guessed),
            _("The text is not UTF-8, and was read as Windows-1252. Check its accented letters."),
        )
    return reading


def _unfenced(text: str) -> str:
    """Text pasted from a chat often comes in a Markdown fence. Line numbers stay as they were."""
    fence = FENCE.match(text)
    return text[fence.end() :].rstrip().removesuffix("```") if fence else text


def _parse(text: str) -> Reading | None:
    if opentdb.OPENING.match(text):
        return opentdb.read(text)
    if table := delimited.table(text):
        return sheets.read([table])
    # One format's sign can turn up in another's question, so the commonest decides.
    sample = text[: delimited.SAMPLE_LENGTH]
    sign = max(TEXT_FORMATS, key=lambda sign: len(sign.findall(sample)))
    return TEXT_FORMATS[sign](text) if sign.search(sample) else None

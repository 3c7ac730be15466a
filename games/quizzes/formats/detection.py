"""Telling a file's format by its content."""

import re
from io import SEEK_END, BytesIO
from typing import IO

from django.conf import settings
from django.template.defaultfilters import filesizeformat
from django.utils.translation import gettext as _

from games.questions.text import UNPRINTABLE

from . import aiken, archives, bounds, gift, opentdb, opentriviaqa, zips
from .bounds import Unreadable
from .decoding import decode
from .reading import Reading, at_line
from .sheets import delimited, reader, xlsx

OLD_OFFICE_SIGNATURE = b"\xd0\xcf\x11\xe0"
STRAY_CHARACTERS = 10
FENCE = re.compile(r"```\w*(?=\n)")
TEXT_FORMATS = {opentriviaqa.SIGN: opentriviaqa.read, aiken.SIGN: aiken.read, gift.SIGN: gift.read}


def read(data: bytes) -> Reading:
    return read_file(BytesIO(data))


def read_file(file: IO[bytes]) -> Reading:
    """The questions in a file. A blank template has none, and is not `Unreadable`.

    An archive's pictures are unpacked only as they are asked for, so keep the file open till then.
    """
    start, size = file.read(len(zips.SIGNATURE)), file.seek(0, SEEK_END)
    file.seek(0)
    is_zip = start == zips.SIGNATURE
    limit = settings.MAX_ZIP_BYTES if is_zip else settings.MAX_UPLOAD_BYTES
    if size > limit:
        raise Unreadable(_("The file is larger than the limit of %s.") % filesizeformat(limit))
    if start == OLD_OFFICE_SIGNATURE:
        raise Unreadable(
            _("This is an old Office file, or has a password. Save it as .xlsx or CSV, unlocked.")
        )
    reading = _read_zip(zips.Zip(file), size) if is_zip else _read_text(*decode(file.read()))
    if reading is None:
        raise Unreadable(
            _(
                "No questions were found. A sheet needs headers such as Question, Choice 1, "
                "Choice 2 and Correct answer. Text can be GIFT, Aiken, OpenTriviaQA or "
                "Open Trivia DB’s JSON."
            )
        )
    return reading


def _read_zip(zipped: zips.Zip, size: int) -> Reading | None:
    # What makes an export large is its pictures, which unpack to no more than they take.
    zips.check_unpacked_size(sum(zipped.sizes.values()) - size)
    if (folder := archives.find(zipped)) is not None:
        return archives.read(zipped, folder)
    if xlsx.SIGNATURE_PART not in zipped.sizes:
        raise Unreadable(
            _("This is not an .xlsx workbook or a Triviasite archive. Save it as .xlsx or CSV.")
        )
    reading = reader.read(xlsx.tables(zipped))
    if reading and xlsx.has_pictures(zipped):
        reading.note(_("workbook"), _("Any logos or pictures placed in it were left out."))
    return reading


def _read_text(text: str, guessed: int | None) -> Reading | None:
    if not text or text.isspace():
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
        return reader.read([table])
    # One format's sign can turn up in another's question, so the commonest decides.
    sample = text[: delimited.SAMPLE_LENGTH]
    sign = max(TEXT_FORMATS, key=lambda sign: len(sign.findall(sample)))
    return TEXT_FORMATS[sign](text) if sign.search(sample) else None

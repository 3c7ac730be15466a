"""Telling a file's format by its content."""

import re
from io import SEEK_END, BytesIO
from typing import IO

import chardet
from django.conf import settings
from django.template.defaultfilters import filesizeformat
from django.utils.translation import gettext as _

from games.questions.text import UNPRINTABLE

from . import archives, bounds, documents, gift, zips
from .bounds import Unreadable
from .reading import Options, Reading, at_line, excerpt
from .sheets import delimited, xlsx
from .sheets import reader as sheets
from .text import opentriviaqa
from .text import reader as prose
from .trees import json_files, moodle, qti

STRAY_CHARACTERS = 10
# Plain ASCII can pass for these two.
NEVER_MEANT = ("utf-7", "hz")
# A chatbot puts a file in a fence, with some words before and after.
FENCED_FILE = re.compile(
    r"^```(?:csv|tsv|json|xml|gift|te?xt|)\n(.*?)^```", re.DOTALL | re.MULTILINE
)


def read(data: bytes, options: Options | None = None) -> Reading:
    return read_file(BytesIO(data), options)


def read_file(file: IO[bytes], options: Options | None = None) -> Reading:
    """The questions in a file. A blank template has none, and is not `Unreadable`.

    An archive's pictures are unpacked only as they are asked for, so keep the file open till then.
    """
    options = options or Options()
    start, size = file.read(len(zips.SIGNATURE)), file.seek(0, SEEK_END)
    file.seek(0)
    if start == zips.SIGNATURE:
        _check_size(size, settings.MAX_ZIP_BYTES)
        return _read_zip(file, size, options)
    _check_size(size, settings.MAX_UPLOAD_BYTES)
    if format := documents.SIGNATURES.get(start):
        return documents.read(format, file, options)
    text, encoding = _decode(file.read())
    reading = _read_text(text, options)
    if not (encoding.startswith("utf") or text.isascii()):
        message = _("The text is not Unicode, and was read as %s. Check its accented letters.")
        reading.note(_("the file"), message % encoding)
    return reading


def rows_in(file: IO[bytes]) -> list[list[str]]:
    """The cells of a workbook's first sheet or of a text, for a list that is not a quiz."""
    start, size = file.read(len(zips.SIGNATURE)), file.seek(0, SEEK_END)
    _check_size(size, settings.MAX_UPLOAD_BYTES)
    file.seek(0)
    if start == zips.SIGNATURE:
        zipped = zips.Zip(file)
        zips.check_unpacked_size(sum(zipped.sizes.values()))
        format = documents.format_of(zipped)
        tables = documents.tables_in(format, file) if format else xlsx.tables(zipped)
    elif format := documents.SIGNATURES.get(start):
        tables = documents.tables_in(format, file)
    else:
        tables = [delimited.table_of_any_width(_decode(file.read())[0])]
    shown = [table for table in tables if table.rows and not table.hidden]
    return [row.cells for table in shown[:1] for row in table.rows]


def _check_size(size: int, limit: int) -> None:
    if size > limit:
        raise Unreadable(_("The file is larger than the limit of %s.") % filesizeformat(limit))


def _read_zip(file: IO[bytes], size: int, options: Options) -> Reading:
    zipped = zips.Zip(file)
    # What makes an export large is its pictures, which unpack to no more than they take.
    zips.check_unpacked_size(sum(zipped.sizes.values()) - size)
    if (folder := archives.find(zipped)) is not None:
        return archives.read(zipped, folder)
    if format := documents.format_of(zipped):
        zips.check_unpacked_size(size)
        return documents.read(format, file, options)
    if assessments := qti.find(zipped):
        return qti.read_package(zipped, assessments)
    if not any(name.startswith("xl/") for name in zipped.sizes):
        raise Unreadable(_("This zip is no workbook, Word document, QTI package or quiz archive."))
    reading = documents.read_tables(xlsx.tables(zipped), options)
    if xlsx.has_pictures(zipped):
        reading.note(_("workbook"), _("Any logos or pictures placed in it were left out."))
    return reading


def _decode(data: bytes) -> tuple[str, str]:
    guess = chardet.detect(
        data, max_bytes=len(data) + 1, prefer_superset=True, exclude_encodings=NEVER_MEANT
    )
    encoding = guess["encoding"] or "utf-8"
    text = data.decode(encoding, "surrogateescape" if "16" not in encoding else "replace")
    # Files that were joined have a mark at each seam, and DOS ended a file with Ctrl-Z.
    text = text.replace("\ufeff", "").rstrip("\x1a\x00")
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n"), encoding.lower()


def _read_text(text: str, options: Options) -> Reading:
    if not text or text.isspace():
        raise Unreadable(_("The file is empty."))
    sample = text[: delimited.SAMPLE_LENGTH]
    if len(UNPRINTABLE.findall(sample)) > max(STRAY_CHARACTERS, len(sample) / 20):
        raise Unreadable(_("The file is neither text nor in a format that can be imported."))
    bounds.LINES.check(text.count("\n"))
    if reading := _read_a_format(_unfenced(text), options):
        return reading
    table = None if prose.SIGN.search(sample) else delimited.table_without_headers(_unfenced(text))
    if table and (reading := sheets.read([table], options)):
        return reading
    if (reading := prose.read(text, options)).entries:
        return reading
    number, line = next(
        (n, each) for n, each in enumerate(text.split("\n", 999), 1) if each.strip()
    )
    raise documents.no_questions(at_line(number), excerpt(line))


def _unfenced(text: str) -> str:
    """Only if it is the one fence, and no question stands outside. Lines keep their numbers."""
    found = FENCED_FILE.search(text) if text.count("```") == 2 else None
    if not found or prose.SIGN.search(text, found.end()):
        return text
    return "\n" * text.count("\n", 0, found.start(1)) + found[1]


def _read_a_format(text: str, options: Options) -> Reading | None:
    sample = text[: delimited.SAMPLE_LENGTH]
    if opening := json_files.OPENING.match(sample):
        return json_files.read("\n" * opening[1].count("\n") + text[opening.end(1) :], options)
    if moodle.OPENING.match(sample):
        return moodle.read(text)
    if qti.OPENING.match(sample):
        return qti.read(text)
    if table := delimited.table(text):
        return sheets.read([table], options)
    # One format's sign can turn up in another's question, so the commonest decides.
    readers = {prose.SIGN: None, opentriviaqa.SIGN: opentriviaqa.read, gift.SIGN: gift.read}
    reader = readers[max(readers, key=lambda sign: len(sign.findall(sample)))]
    return reader(text) if reader else None

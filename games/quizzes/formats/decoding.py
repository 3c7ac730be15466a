"""Bytes as text, in whichever of the usual encodings they are."""

import codecs
import re
from collections.abc import Iterator
from contextlib import suppress

from django.utils.translation import gettext as _

from . import bounds
from .bounds import Unreadable

# UTF-32's marks begin like UTF-16's, so they come first.
MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
SAMPLE_BYTES = 4096
LINE = re.compile(r"^.*", re.MULTILINE)


def decode(data: bytes) -> tuple[str, int | None]:
    """The text with plain line ends, and the first line that was taken for Windows-1252."""
    guessed = None
    if encoding := _wide_encoding(data):
        try:
            text = _plain_line_ends(data.decode(encoding))
        except UnicodeDecodeError:
            raise Unreadable(_("The text is damaged or cut short. Save it as UTF-8.")) from None
    else:
        text, guessed = _narrow(data.removeprefix(codecs.BOM_UTF8))
    # Files that were joined have a mark at each seam, and DOS ended a file with Ctrl-Z.
    return text.replace("\ufeff", "").rstrip("\x1a\x00"), guessed


def lines_of(text: str, start: int = 0) -> Iterator[str]:
    """One at a time. A single emoji makes a text take four bytes a character, so copies count."""
    return (line[0] for line in LINE.finditer(text, start))


def _wide_encoding(data: bytes) -> str | None:
    for mark, encoding in MARKS.items():
        if data.startswith(mark):
            return encoding
    sample = data[:SAMPLE_BYTES]
    even, odd = sample[::2].count(0), sample[1::2].count(0)
    if abs(even - odd) > len(sample) / 8:
        return "utf-16-be" if even > odd else "utf-16-le"
    return None


def _narrow(data: bytes) -> tuple[str, int | None]:
    with suppress(UnicodeDecodeError):
        return _plain_line_ends(data.decode()), None
    # A line at a time: files put together from several sources mix the two encodings.
    data = data.replace(b"\r\r\n", b"\n")
    bounds.LINES.check(max(data.count(b"\n"), data.count(b"\r")))
    lines, guessed = [], None
    for number, line in enumerate(data.splitlines(), 1):
        try:
            lines.append(line.decode())
        except UnicodeDecodeError:
            # The five bytes that Windows-1252 lacks become surrogates, which no question may hold.
            lines.append(line.decode("cp1252", "surrogateescape"))
            guessed = guessed or number
    return "\n".join(lines), guessed


def _plain_line_ends(text: str) -> str:
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")

"""Opening a zip, be it a workbook or an archive, without trusting it."""

import zlib
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from django.conf import settings
from django.template.defaultfilters import filesizeformat
from django.utils.translation import gettext as _

from . import bounds
from .reading import Unreadable

SIGNATURE = b"PK\x03\x04"
# RuntimeError is for a password, and covers NotImplementedError.
DAMAGE = (BadZipFile, zlib.error, EOFError, OSError, OverflowError, RuntimeError, ValueError)


def unpack(data: bytes, spare: int = 0) -> dict[str, bytes]:
    """Every member, by name, in the limit plus `spare` bytes. No name reaches a file system."""
    try:
        with ZipFile(BytesIO(data)) as zipped:
            members = zipped.infolist()
            bounds.ZIP_MEMBERS.check(len(members))
            check_unpacked_size(sum(member.file_size for member in members) - spare)
            parts = {}
            for member in members:
                # Only for these two does zipfile unpack no more than it is asked for.
                if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
                    raise BadZipFile
                with zipped.open(member) as part:
                    parts[member.filename] = part.read(member.file_size + 1)
            return parts
    except DAMAGE:
        raise Unreadable(_("The file is damaged, cut short or locked with a password.")) from None


def check_unpacked_size(size: int) -> None:
    if size > settings.MAX_UNPACKED_BYTES:
        limit = filesizeformat(settings.MAX_UNPACKED_BYTES)
        raise Unreadable(_("Unpacked, the file is larger than the limit of %s.") % limit)


def pack(parts: dict[str, bytes], compression: int = ZIP_STORED) -> bytes:
    output = BytesIO()
    with ZipFile(output, "w", compression) as zipped:
        for name, content in parts.items():
            zipped.writestr(name, content)
    return output.getvalue()

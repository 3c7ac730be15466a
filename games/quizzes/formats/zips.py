"""Opening a zip, be it a workbook or an archive, without trusting it."""

import zipfile
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from io import BytesIO
from typing import IO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from django.conf import settings
from django.template.defaultfilters import filesizeformat
from django.utils.translation import gettext as _

from . import bounds
from .bounds import Unreadable

SIGNATURE = b"PK\x03\x04"
# RuntimeError is for a password, and covers NotImplementedError.
DAMAGE = (BadZipFile, zlib.error, EOFError, OSError, OverflowError, RuntimeError, ValueError)
CHUNK_BYTES = 64 * 1024


class Zip:
    """Nothing is unpacked until it is asked for, and no name reaches a file system."""

    def __init__(self, file: IO[bytes]) -> None:
        with _refusing_damage():
            bounds.ZIP_DIRECTORY_BYTES.check(_directory_size(file))
            self._zipped = ZipFile(file)
        bounds.ZIP_MEMBERS.check(len(self._zipped.infolist()))
        # Unpacked, by name. A member that holds more than it declares is cut off there.
        self.sizes = {member.filename: member.file_size for member in self._zipped.infolist()}

    def chunks(self, name: str) -> Iterator[bytes]:
        with _refusing_damage():
            # Only for these two does zipfile unpack no more than it is asked for.
            if self._zipped.getinfo(name).compress_type not in (ZIP_STORED, ZIP_DEFLATED):
                raise BadZipFile
            with self._zipped.open(name) as member:
                while chunk := member.read(CHUNK_BYTES):
                    yield chunk

    def read(self, name: str) -> bytes:
        """Joining the chunks would hold the member twice."""
        whole = BytesIO()
        whole.writelines(self.chunks(name))
        return whole.getvalue()


class Members(Mapping[str, bytes]):
    """Each is unpacked when it is asked for, so that only one is in memory at a time."""

    def __init__(self, zipped: Zip, members: Mapping[str, str]) -> None:
        self._zipped, self._members = zipped, members

    def __getitem__(self, name: str) -> bytes:
        return self._zipped.read(self._members[name])

    def __contains__(self, name: object) -> bool:
        return name in self._members

    def __iter__(self) -> Iterator[str]:
        return iter(self._members)

    def __len__(self) -> int:
        return len(self._members)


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


def _directory_size(file: IO[bytes]) -> int:
    """zipfile has no public way to learn this before it has parsed the whole directory."""
    end = zipfile._EndRecData(file)  # type: ignore[attr-defined]
    return int(end[zipfile._ECD_SIZE]) if end else 0  # type: ignore[attr-defined]


@contextmanager
def _refusing_damage() -> Iterator[None]:
    try:
        yield
    except DAMAGE:
        raise Unreadable(_("The file is damaged, cut short or locked with a password.")) from None

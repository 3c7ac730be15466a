"""Telling a clip's container, and blanking its tags, which often name the answer.

Nothing is converted, and nothing moves: tags become padding of the same length, so that every
offset in the file still holds. The libraries that could do this are GPL, or bundle all of FFmpeg.
"""

import os
import struct
import zlib
from collections.abc import Iterator
from typing import IO

CHUNK_BYTES = 64 * 1024
# Far more than an hour of video has.
MOST_PARTS = 500_000

WEBM_CLUSTER, WEBM_TRACK_TYPE, WEBM_CHECKSUM = 0x1F43B675, 0x83, 0xBF
# The segment, its info, its tracks and each track.
WEBM_CONTAINERS = {0x18538067, 0x1549A966, 0x1654AE6B, 0xAE}
# Tags, attachments, chapters, the title, a track's name, and the file's names.
WEBM_TAGS = {0x1254C367, 0x1941A469, 0x1043A770, 0x7BA9, 0x536E, 0x7384, 0x3C83AB, 0x3E83BB}
OGG_COMMENTS = {b"\x01vorbis": b"\x03vorbis", b"OpusHea": b"OpusTags"}
MIRRORED = bytes(int(f"{byte:08b}"[::-1], 2) for byte in range(256))


def blank_tags(file: IO[bytes]) -> str:
    """Returns its content type. Raises ValueError if it is damaged, or in another format."""
    size, start = file.seek(0, os.SEEK_END), _read(file, 0, 12)
    try:
        if start[4:8] == b"ftyp":
            return _mp4(file, size)
        if start.startswith(b"\x1a\x45\xdf\xa3"):
            return _webm(file, size)
        if start.startswith(b"OggS"):
            return _ogg(file)
        if start.startswith(b"RIFF") and start.endswith(b"WAVE"):
            return _wav(file, size)
        return _mp3(file, size)
    except (struct.error, LookupError) as error:
        raise ValueError from error


def _mp3(file: IO[bytes], size: int) -> str:
    at = 0
    for _part in _parts():
        if not (header := _read(file, at, 10)).startswith(b"ID3"):
            break
        length = sum(byte << shift for byte, shift in zip(header[6:], (21, 14, 7, 0), strict=True))
        _overwrite(file, at, b"ID3\3\0\0" + header[6:], _within(at + 10 + length, size))
        at += 10 + length
    frame = _read(file, at, CHUNK_BYTES).lstrip(b"\0")
    if frame[0] != 0xFF or frame[1] & 0xE6 != 0xE2:
        raise ValueError
    if size > 128 and _read(file, size - 128, 3) == b"TAG":
        size -= 128
    if size > 32 and (footer := _read(file, size - 32, 16)).startswith(b"APETAGEX"):
        size = max(at, size - int.from_bytes(footer[12:], "little"))
    # The tags at the end have nothing after them that could move.
    file.truncate(size)
    return "audio/mpeg"


def _wav(file: IO[bytes], size: int) -> str:
    at, seen = 12, set()
    for _part in _parts():
        if at + 8 > size:
            break
        name, length = struct.unpack("<4sI", _read(file, at, 8))
        seen.add(name)
        if name not in (b"fmt ", b"fact", b"data"):
            _overwrite(file, at, struct.pack("<4sI", b"JUNK", length), min(at + 8 + length, size))
        at += 8 + length + length % 2
    if not seen >= {b"fmt ", b"data"}:
        raise ValueError
    return "audio/wav"


def _mp4(file: IO[bytes], size: int) -> str:
    at, tracks = 0, set()
    for _part in _parts():
        if at + 8 > size:
            break
        length, name = struct.unpack(">I4s", _read(file, at, 8))
        if length < 8:
            length = max(16, int.from_bytes(_read(file, at + 8, 8))) if length else size - at
        end = _within(at + length, size)
        if name in (b"udta", b"meta", b"uuid", b"free"):
            _overwrite(file, at, struct.pack(">I4s", length, b"free"), end)
        elif name == b"hdlr":
            tracks.add(_read(file, at + 16, 4))
            _overwrite(file, at + 32, b"", end)  # The track's name.
        at = at + 8 if name in (b"moov", b"trak", b"mdia") else end
    if not tracks & {b"vide", b"soun"}:
        raise ValueError
    return "video/mp4" if b"vide" in tracks else "audio/mp4"


def _webm(file: IO[bytes], size: int) -> str:
    at, tracks = 0, set()
    for _part in _parts():
        if at >= size:
            break
        header = _read(file, at, 12)
        # Each of the two numbers says by its leading zeros how many bytes it has.
        id_bytes = 9 - header[0].bit_length()
        length_bytes = 9 - header[id_bytes].bit_length()
        id, body = int.from_bytes(header[:id_bytes]), at + id_bytes + length_bytes
        endless = (1 << 7 * length_bytes) - 1
        length = int.from_bytes(header[id_bytes : id_bytes + length_bytes]) & endless
        # A recording that was written as it went has clusters of unknown length.
        if id in WEBM_CONTAINERS or (id == WEBM_CLUSTER and length == endless):
            at = body
            continue
        end = _within(body + length, size)
        if id in WEBM_TAGS or id == WEBM_CHECKSUM:
            short = bytes([0x80 | (end - at - 2) % 128])
            void = b"\xec" + (short if end - at < 9 else b"\1" + (end - at - 9).to_bytes(7))
            _overwrite(file, at, void, end)
        elif id == WEBM_TRACK_TYPE:
            tracks.add(_read(file, body, 1))
        at = end
    if not tracks or b"webm" not in _read(file, 0, 64):
        raise ValueError
    return "video/webm" if b"\1" in tracks else "audio/webm"


def _ogg(file: IO[bytes]) -> str:
    """The second packet has the comments. It begins the second page, and may run over several."""
    at = 27 + (count := _read(file, 26, 1)[0]) + sum(_read(file, 27, count))
    # No maker's name, no comments, and the bit that ends Vorbis's.
    empty = OGG_COMMENTS[_read(file, 27 + count, 7)] + bytes(8) + b"\1"
    for _part in _parts():
        header = bytearray(_read(file, at, 27))
        lengths = _read(file, at + 27, header[26])
        body = bytearray(file.read(sum(lengths)))
        _within(header[26] + sum(lengths), len(lengths) + len(body))
        last = next((index for index, length in enumerate(lengths) if length < 255), None)
        length = sum(lengths if last is None else lengths[: last + 1])
        if not header.startswith(b"OggS") or not body.startswith(empty[:7]):
            raise ValueError
        body[:length], header[22:26], empty = empty[:length].ljust(length, b"\0"), bytes(4), b""
        header[22:26] = _ogg_checksum(bytes(header) + lengths + body)
        _overwrite(file, at, bytes(header) + lengths + body, at)
        at = file.tell()
        if last is not None:
            break
    return "audio/ogg"


def _ogg_checksum(page: bytes) -> bytes:
    """It is zlib's, with the bits in the other order."""
    crc = zlib.crc32(page.translate(MIRRORED), 0xFFFFFFFF) ^ 0xFFFFFFFF
    return crc.to_bytes(4).translate(MIRRORED)


def _parts() -> Iterator[int]:
    yield from range(MOST_PARTS)
    raise ValueError


def _within(end: int, size: int) -> int:
    if end > size:
        raise ValueError
    return end


def _read(file: IO[bytes], at: int, count: int) -> bytes:
    file.seek(at)
    return file.read(count)


def _overwrite(file: IO[bytes], at: int, start: bytes, end: int) -> None:
    """With these bytes, and then with zeros up to `end`."""
    file.seek(at)
    file.write(start)
    while (left := end - file.tell()) > 0:
        file.write(bytes(min(left, CHUNK_BYTES)))

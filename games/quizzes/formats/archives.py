"""Our own archive: a zip of quiz.json and the pictures and clips that it names."""

import codecs
import functools
from collections.abc import Iterable, Mapping
from contextlib import suppress
from io import BytesIO
from typing import IO
from zipfile import ZIP_DEFLATED, ZipFile

import msgspec
from django.conf import settings
from django.utils.translation import gettext as _
from msgspec.structs import replace

from games.contract import Refusal
from games.questions import Item

from . import bounds, zips
from .bounds import Unreadable
from .reading import LONGEST_SOURCE, BadQuestion, Reading, at_question, check_source_length, excerpt

INDEX = "quiz.json"
PICTURES, CLIPS = "pictures/", "clips/"
VERSION = 2
DAMAGE = (ValueError, msgspec.MsgspecError, RecursionError)


class Index(msgspec.Struct):
    """Raw JSON points into the file's own bytes, so nothing is built before it is measured."""

    version: int
    title: msgspec.Raw
    # Checked one by one, so that a bad one does not cost the rest.
    questions: msgspec.Raw
    shuffle: bool | None = None


def archive(
    title: str, items: Iterable[Item], files: Mapping[str, bytes], *, shuffle: bool | None = None
) -> bytes:
    """A small one, in memory."""
    contents = ((name, [content]) for name, content in files.items())
    write_archive(output := BytesIO(), title, list(items), contents, shuffle=shuffle)
    return output.getvalue()


def write_archive(
    output: IO[bytes],
    title: str,
    items: list[Item],
    contents: Iterable[tuple[str, Iterable[bytes]]],
    *,
    shuffle: bool | None,
) -> None:
    """`contents` has the chunks of each picture and clip, under a plain file name."""
    index = {"version": VERSION, "title": title, "questions": items, "shuffle": shuffle}
    clips = {item.clip.id for item in items if item.clip}
    with ZipFile(output, "w") as zipped:
        zipped.writestr(INDEX, msgspec.json.format(msgspec.json.encode(index)), ZIP_DEFLATED)
        for name, chunks in contents:
            with zipped.open((CLIPS if name in clips else PICTURES) + name, "w") as member:
                member.writelines(chunks)


def find(zipped: zips.Zip) -> str | None:
    """The folder that holds the quiz. Unpacking and zipping again tends to add one."""
    indexes = (name for name in zipped.sizes if name.rpartition("/")[2] == INDEX)
    return next((name.removesuffix(INDEX) for name in indexes), None)


def read(zipped: zips.Zip, folder: str) -> Reading:
    bounds.check_text(zipped.sizes[folder + INDEX], bounds.BYTES_AROUND_AN_ENTRY)
    reading, version, entries = _open(zipped.read(folder + INDEX))
    bounds.check_text(sum(map(_size, entries)))
    pictures, clips = (_members(zipped, folder + each) for each in (PICTURES, CLIPS))
    small = {
        name: at for name, at in pictures.items() if zipped.sizes[at] <= settings.MAX_UPLOAD_BYTES
    }
    present = {name: name for name in (*small, *clips)}
    for number, raw in enumerate(entries, 1):
        with reading.question(at_question(number)) as entry:
            item = _item(raw)
            for name in {item.picture, *item.pictures, item.clip and item.clip.id} - present.keys():
                if name in pictures:
                    message = _(
                        "The picture “%s” is larger than an upload may be, and was left out."
                    )
                    entry.note(message % excerpt(name or ""))
                elif name:
                    entry.note(_("“%s” is not in the archive.") % excerpt(name))
            # Version 1 knew neither formulas nor code.
            entry.keep(replace(item.with_files(present), rich=item.rich and version > 1))
    reading.pictures = zips.Members(zipped, small)
    reading.clips = {name: zipped.chunks(member) for name, member in clips.items()}
    return reading


def _members(zipped: zips.Zip, folder: str) -> dict[str, str]:
    return {name.removeprefix(folder): name for name in zipped.sizes if name.startswith(folder)}


def _open(data: bytes) -> tuple[Reading, int, list[msgspec.Raw]]:
    start = len(codecs.BOM_UTF8) if data.startswith(codecs.BOM_UTF8) else 0
    try:
        index = msgspec.json.decode(memoryview(data)[start:], type=Index)
        if index.version > VERSION:
            raise Unreadable(_("The archive is from a newer version of Triviasite."))
        reading = Reading(_("Triviasite archive"), shuffle=index.shuffle)
        reading.entitle(msgspec.json.decode(memoryview(index.title)[:LONGEST_SOURCE], type=str))
        first = msgspec.json.decode(index.questions, type=_first(settings.MAX_QUIZ_QUESTIONS + 1))
    except DAMAGE as error:
        message = _("The archive’s quiz.json is damaged: %s")
        raise Unreadable(message % excerpt(str(error))) from None
    return reading, index.version, bounds.counted(filter(None, msgspec.structs.astuple(first)))


@functools.cache
def _first(count: int) -> type[msgspec.Struct]:
    """A type for the start of an array. As a list, all of it would be built, however long."""
    fields = [(f"entry_{at}", msgspec.Raw, None) for at in range(count)]
    return msgspec.defstruct("First", fields, array_like=True)


def _size(entry: msgspec.Raw) -> int:
    with suppress(BadQuestion, Refusal):
        return _item(entry).question().size
    return 0


def _item(entry: msgspec.Raw) -> Item:
    check_source_length(len(entry))
    try:
        return msgspec.json.decode(entry, type=Item)
    except DAMAGE as error:
        raise BadQuestion(_("The question is damaged: %s") % excerpt(str(error))) from None

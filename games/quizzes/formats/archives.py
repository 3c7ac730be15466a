"""Our own archive: a zip of quiz.json and the pictures that it names."""

import codecs
import functools
from collections.abc import Iterable, Mapping
from contextlib import suppress
from zipfile import ZIP_DEFLATED

import msgspec
from django.conf import settings
from django.utils.translation import gettext as _

from games.contract import Refusal
from games.questions import Item

from . import bounds, zips
from .bounds import Unreadable
from .reading import LONGEST_SOURCE, BadQuestion, Reading, at_question, check_source_length, excerpt

INDEX = "quiz.json"
PICTURES = "pictures/"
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
    title: str, items: Iterable[Item], pictures: Mapping[str, bytes], *, shuffle: bool | None = None
) -> bytes:
    """`pictures` has the content for each item's `picture`, which must be a plain file name."""
    items = list(items)
    index = {"version": VERSION, "title": title, "questions": items, "shuffle": shuffle}
    parts = {INDEX: msgspec.json.format(msgspec.json.encode(index))}
    parts |= {PICTURES + item.picture: pictures[item.picture] for item in items if item.picture}
    return zips.pack(parts, ZIP_DEFLATED)


def find(zipped: zips.Zip) -> str | None:
    """The folder that holds the quiz. Unpacking and zipping again tends to add one."""
    indexes = (name for name in zipped.sizes if name.rpartition("/")[2] == INDEX)
    return next((name.removesuffix(INDEX) for name in indexes), None)


def read(zipped: zips.Zip, folder: str) -> Reading:
    bounds.check_text(zipped.sizes[folder + INDEX], bounds.BYTES_AROUND_AN_ENTRY)
    reading, entries = _open(zipped.read(folder + INDEX))
    bounds.check_text(sum(map(_size, entries)))
    members = {}
    for number, raw in enumerate(entries, 1):
        with reading.question(at_question(number)) as entry:
            item = _item(raw)
            member = f"{folder}{PICTURES}{item.picture}"
            if item.picture is not None and (problem := _problem_with(zipped, member)):
                entry.note(problem % excerpt(item.picture))
                item = msgspec.structs.replace(item, picture=None)
            entry.keep(item)
            if item.picture is not None:
                members[item.picture] = member
    reading.pictures = zips.Members(zipped, members)
    return reading


def _open(data: bytes) -> tuple[Reading, list[msgspec.Raw]]:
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
    return reading, bounds.counted(filter(None, msgspec.structs.astuple(first)))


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


def _problem_with(zipped: zips.Zip, picture: str) -> str | None:
    if picture not in zipped.sizes:
        return _("The picture “%s” is not in the archive.")
    if zipped.sizes[picture] > settings.MAX_UPLOAD_BYTES:
        return _("The picture “%s” is larger than an upload may be, and was left out.")
    return None

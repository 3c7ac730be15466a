"""Questions' sound and video: checked, kept in Django's storage, and never whole in memory."""

import asyncio
import hashlib
import os
import re
from collections.abc import AsyncIterator, Iterable
from tempfile import TemporaryFile
from typing import Any

from django.conf import settings
from django.core.files import File
from django.db import transaction
from django.http import HttpRequest, HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.template.defaultfilters import filesizeformat
from django.utils.translation import gettext as _

from accounts.models import User

from . import quota
from .clip_formats import blank_tags
from .models import ClipFile

# About 10 MB a second for each viewer: faster than any clip plays, and it leaves time for games.
CHUNK_BYTES, PAUSE_SECONDS = 256 * 1024, 0.025
RANGE = re.compile(r"bytes=(?:(\d{1,18})-(\d{0,18})|-(\d{1,18}))")


class BadClip(Exception):
    """The message is for the person who offered it."""


def store(owner: User, chunks: Iterable[bytes]) -> ClipFile:
    """Raises BadClip or quota.Full. The file comes first, and one left without a row is swept."""
    with TemporaryFile() as file:
        for chunk in chunks:
            if file.tell() + len(chunk) > settings.MAX_CLIP_BYTES:
                limit = filesizeformat(settings.MAX_CLIP_BYTES)
                raise BadClip(_("The file is larger than the limit of %s.") % limit)
            file.write(chunk)
        try:
            content_type = blank_tags(file)
        except ValueError:
            message = _("That is not an MP3, M4A, Ogg, WAV, MP4 or WebM file, or is damaged.")
            raise BadClip(message) from None
        size = file.seek(0, os.SEEK_END)
        file.seek(0)
        id = hashlib.file_digest(file, lambda: hashlib.sha256(b"%d:" % owner.pk)).hexdigest()[:32]
        if not ClipFile.objects.filter(pk=id).update(unused_since=None):
            quota.check_media(owner.pk, id, size)
            clip = ClipFile(id, owner=owner, content_type=content_type, size=size)
            clip.file.save(id, File(file), save=False)
            ClipFile.objects.bulk_create([clip], ignore_conflicts=True)
    return ClipFile.objects.get(pk=id)


def delete_file(instance: ClipFile, **kwargs: Any) -> None:
    """Receives `post_delete`."""
    transaction.on_commit(lambda: instance.file.delete(save=False), robust=True)


def response(request: HttpRequest, clip: ClipFile) -> HttpResponseBase:
    """The caller decides who may have it. Safari plays only from a server that honours `Range`."""
    start, end = 0, clip.size
    if asked := RANGE.fullmatch(request.headers.get("Range", "")):
        start = int(asked[1]) if asked[1] else max(0, end - int(asked[3]))
        end = min(end, int(asked[2]) + 1) if asked[2] else end
    if start >= end:
        return HttpResponse(status=416, headers={"Content-Range": f"bytes */{clip.size}"})
    headers = {"Accept-Ranges": "bytes", "Content-Length": str(end - start)}
    headers |= {"Cache-Control": "private, max-age=3600", "ETag": f'"{clip.pk}"'}
    if asked:
        headers["Content-Range"] = f"bytes {start}-{end - 1}/{clip.size}"
    chunks = _chunks(clip, start, end)
    return StreamingHttpResponse(chunks, clip.content_type, 206 if asked else 200, headers=headers)


async def _chunks(clip: ClipFile, start: int, end: int) -> AsyncIterator[bytes]:
    """It is async so that a slow viewer holds no thread."""
    with await asyncio.to_thread(clip.file.storage.open, str(clip.file.name)) as file:
        file.seek(start)
        for at in range(start, end, CHUNK_BYTES):
            yield await asyncio.to_thread(file.read, min(CHUNK_BYTES, end - at))
            await asyncio.sleep(PAUSE_SECONDS)

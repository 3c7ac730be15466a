"""Questions' pictures: checked, stripped, resized, and kept in the database."""

from collections.abc import Iterator
from contextlib import suppress
from hashlib import sha256
from io import BytesIO
from threading import Semaphore

from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from PIL import Image, ImageCms, ImageOps

from accounts.models import User

from . import quota
from .models import Picture

FORMATS = ("JPEG", "PNG", "GIF", "WEBP")
LONGEST_SIDE = 1600
# Once decoded. A JPEG can be decoded at an eighth of its size, so any phone's photo is within it.
MAX_PIXELS = 25_000_000
# The largest picture takes hundreds of megabytes while it is decoded.
DECODERS = Semaphore(2)
PIXEL_CHUNKS = {b"VP8 ", b"VP8L", b"VP8X", b"ALPH"}


class BadPicture(Exception):
    """The message is for the person who offered it."""


def store(owner: User, data: bytes) -> str:
    """The id for `Item.picture`. Raises BadPicture or quota.Full."""
    # An owner's own export brings back the very bytes that were checked when they were stored.
    known_id = _id_of(owner, data)
    if Picture.objects.filter(pk=known_id).update(unused_since=None):
        return known_id
    content = cleaned(data)
    picture_id = _id_of(owner, content)
    quota.check_media(owner.pk, picture_id, len(content))
    Picture.objects.bulk_create(
        [Picture(picture_id, owner=owner, content=content)],
        update_conflicts=True,
        unique_fields=["id"],
        update_fields=["unused_since"],
    )
    return picture_id


def response(picture_id: str) -> HttpResponse:
    """The caller decides who may see it."""
    picture = get_object_or_404(Picture, pk=picture_id)
    headers = {"Cache-Control": "private, max-age=3600"}
    return HttpResponse(bytes(picture.content), content_type="image/webp", headers=headers)


def _id_of(owner: User, content: bytes) -> str:
    return sha256(b"%d:%b" % (owner.pk, content)).hexdigest()[:32]


def cleaned(data: bytes, side: int = LONGEST_SIDE) -> bytes:
    """As WebP, with no metadata and no side longer than this."""
    try:
        with DECODERS, Image.open(BytesIO(data), formats=FORMATS) as image:
            image.draft(None, (side, side))
            if image.width * image.height > MAX_PIXELS:
                raise Image.DecompressionBombError
            image.load()
            # Encoding again would wear a picture down with each export and import.
            return data if _is_clean(image, data, side) else _encoded(image, side)
    except Image.DecompressionBombError:
        message = _("The picture has more than %d million pixels. Scale it down first.")
        raise BadPicture(message % (MAX_PIXELS // 1_000_000)) from None
    except Exception as error:  # Pillow's decoders raise many kinds on a damaged file.
        raise BadPicture(
            _("That is not a JPEG, PNG, GIF or WebP picture, or is damaged.")
        ) from error


def _is_clean(image: Image.Image, data: bytes, side: int) -> bool:
    if image.format != "WEBP" or max(image.size) > side:
        return False
    return len(data) <= image.width * image.height + 1024 and set(_chunks(data)) <= PIXEL_CHUNKS


def _chunks(webp: bytes) -> Iterator[bytes]:
    at = 12
    while at < len(webp):
        yield webp[at : at + 4]
        size = int.from_bytes(webp[at + 4 : at + 8], "little")
        at += 8 + size + size % 2


def _encoded(original: Image.Image, side: int) -> bytes:
    if original.mode == "I;16":  # Converting would clip it to white.
        original = original.point(lambda level: level / 256)
    image = original.convert("RGBA" if original.has_transparency_data else "RGB")
    image.thumbnail((side, side))
    ImageOps.exif_transpose(image, in_place=True)
    _apply_colour_profile(image)
    image.info.clear()
    output = BytesIO()
    image.save(output, "WEBP", quality=82)
    return output.getvalue()


def _apply_colour_profile(image: Image.Image) -> None:
    """A phone's wide-gamut photo would look dull once its profile is stripped."""
    if profile := image.info.get("icc_profile"):
        with suppress(ImageCms.PyCMSError):
            srgb = ImageCms.createProfile("sRGB")
            ImageCms.profileToProfile(image, BytesIO(profile), srgb, inPlace=True)

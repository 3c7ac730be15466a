"""Readying what a file held for someone's own quiz."""

import math
import time

from django.utils.translation import gettext as _
from msgspec.structs import replace

from accounts.models import User

from . import pictures, quota
from .credit import is_from_opentdb, with_credit
from .files import Reading

# A small archive can hold thousands of pictures that each take a second to decode.
SECONDS_FOR_PICTURES = 30


def prepare(reading: Reading, owner: User, *, uploaded: bool = True) -> None:
    """Store the pictures, and give the items their ids. A bad picture costs only itself."""
    ids, problems = _store(reading.pictures, owner, SECONDS_FOR_PICTURES if uploaded else math.inf)
    for origin, item in zip(reading.origins, reading.items, strict=True):
        if item.picture in problems:
            reading.note(origin.where, _("Its picture was left out. %s") % problems[item.picture])
    reading.items = [replace(item, picture=ids.get(item.picture or "")) for item in reading.items]
    reading.pictures = {}
    if is_from_opentdb(reading):
        reading.items = [with_credit(item) for item in reading.items]


def _store(
    named: dict[str, bytes], owner: User, seconds: float
) -> tuple[dict[str, str], dict[str, str]]:
    ids, problems = {}, {}
    deadline = time.monotonic() + seconds
    for name, data in named.items():
        try:
            if time.monotonic() >= deadline:
                raise pictures.BadPicture(_("The pictures before it took too long to read."))
            ids[name] = pictures.store(owner, data)
        except (pictures.BadPicture, quota.Full) as error:
            problems[name] = str(error)
    return ids, problems

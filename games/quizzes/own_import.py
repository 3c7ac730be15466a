"""Readying what a file held for someone's own quiz."""

import math
import time
from collections.abc import Mapping

from django.utils.translation import gettext as _
from msgspec.structs import replace

from accounts.models import User

from . import pictures, quota
from .credit import is_from_opentdb, with_credit
from .files import Reading, Unreadable


def prepare(reading: Reading, owner: User, *, seconds: float = math.inf) -> None:
    """Store the pictures, and give the items their ids. A bad picture costs only itself.

    Raises quota.Full first, since the pictures of a quiz that is refused would still take up room.
    """
    quota.check_new_quiz(owner.pk)
    quota.check_questions(owner.pk, reading.items)
    ids, problems = _store(reading.pictures, owner, seconds)
    for origin, item in zip(reading.origins, reading.items, strict=True):
        if item.picture in problems:
            reading.note(origin.where, _("Its picture was left out. %s") % problems[item.picture])
    reading.items = [replace(item, picture=ids.get(item.picture or "")) for item in reading.items]
    reading.pictures = {}
    if is_from_opentdb(reading):
        reading.items = [with_credit(item) for item in reading.items]


def _store(
    named: Mapping[str, bytes], owner: User, seconds: float
) -> tuple[dict[str, str], dict[str, str]]:
    ids, problems = {}, {}
    deadline = time.monotonic() + seconds
    for name in named:
        try:
            if time.monotonic() >= deadline:
                raise pictures.BadPicture(_("The pictures before it took too long to read."))
            ids[name] = pictures.store(owner, named[name])
        except (pictures.BadPicture, quota.Full, Unreadable) as error:
            problems[name] = str(error)
    return ids, problems

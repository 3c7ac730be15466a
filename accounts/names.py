"""What a name may be, and when two names are the same."""

import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from itertools import chain, count
from typing import TYPE_CHECKING

import regex
from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.validators import validate_email
from django.utils.translation import gettext_lazy as _

from . import sql

if TYPE_CHECKING:
    from django_stubs_ext import StrPromise

# In code points. One emoji can take ten of them.
NAME_COLUMN_LENGTH = 255

_SPACES = regex.compile(r"\p{Zs}+")
_CONTROL = regex.compile(r"[\p{Cc}\p{Cs}\p{Zl}\p{Zp}]")
_DIRECTION = regex.compile(r"\p{Bidi_Control}")
_IGNORABLE = regex.compile(r"[\p{Default_Ignorable_Code_Point}\p{Cf}]")
# Unicode files these under letters and symbols, but they are drawn as a gap.
_BLANK = regex.compile(r"[\u2800\ufffc\U00013441\U00013442\U0001d159]")
_VISIBLE = regex.compile(r"[\p{L}\p{N}\p{P}\p{S}]")
# Burmese and Tibetan put up to six marks on one letter.
_MARK_STACK = regex.compile(r"\p{M}{7}")
_GRAPHEME = regex.compile(r"\X")


def clean_name(raw: str, limit: int | None = None) -> str:
    """The name as it is stored and shown, or a ValidationError that says what is wrong."""
    name = _SPACES.sub(" ", raw).strip()
    # Normalizing is quadratic in a run of marks, so an endless name is not normalized at all.
    if len(name) <= 4 * NAME_COLUMN_LENGTH:
        name = unicodedata.normalize("NFC", name)
    limit = limit or settings.MAX_NAME_LENGTH
    if fault := _fault_in(name, limit):
        raise ValidationError(fault, code="invalid", params={"limit": limit})
    return name


def fold(name: str) -> str:
    """The key under which names that differ only in case, width or invisible parts are equal."""
    visible = _BLANK.sub(" ", _IGNORABLE.sub("", name))
    caseless = unicodedata.normalize("NFKC", visible).casefold()
    return " ".join(unicodedata.normalize("NFKC", caseless).split())


def outline_of(name: str) -> str:
    """The key under which names that only look alike are equal, as with a Cyrillic or a Latin A."""
    letters = unicodedata.normalize("NFD", unicodedata.normalize("NFKC", name))
    # In many typefaces "I" is "l", but "Ian" is not "Lan".
    return fold("".join(map(_in_ascii, letters)).translate(str.maketrans("IL", "lʟ")))


@lru_cache(4096)
def _in_ascii(letter: str) -> str:
    if letter.isascii():
        return letter
    # Its table takes some megabytes, which a site whose names are all ASCII never needs.
    from confusable_homoglyphs.confusables import confusables_data

    twins = (each["c"] for each in confusables_data.get(letter, ()))
    return next(filter(str.isascii, twins), letter)


def numbered(name: str) -> Iterator[str]:
    """The name, and then it with 2, 3 and so on, each cut to the length that a name may have."""
    letters = _GRAPHEME.findall(name)
    for suffix in chain([""], (f" {number}" for number in count(2))):
        yield "".join(letters[: settings.MAX_NAME_LENGTH - len(suffix)]).strip() + suffix


def check_not_impersonating(name: str, user_id: int | None) -> None:
    """Refuse a name that is the username of a registered user other than `user_id`."""
    owners = sql.run("SELECT id FROM accounts_user WHERE folded_username = %s", fold(name))
    if owners and owners != [(user_id,)]:
        raise ValidationError(
            _("That name belongs to a registered player. Log in, or choose another."),
            code="name_taken",
        )


def check_not_an_address(username: str) -> None:
    """Logging in takes either, so such a username would stand in the way of the address's owner."""
    try:
        validate_email(fold(username))
    except ValidationError:
        return
    raise ValidationError(
        _("A username cannot be an email address. Other players will see it."), code="invalid"
    )


def _fault_in(name: str, limit: int) -> "StrPromise | None":
    too_long = _("A name can have at most %(limit)d characters.")
    if len(name) > NAME_COLUMN_LENGTH:
        return too_long
    if _CONTROL.search(name):
        return _("A name cannot contain line breaks or control characters.")
    if _DIRECTION.search(name):
        return _("A name cannot contain characters that change the direction of text.")
    folded = fold(name)
    if not _VISIBLE.search(folded):
        return _("A name needs at least one visible character.")
    if _MARK_STACK.search(folded):
        return _("A name cannot pile so many accents on one letter.")
    if len(_GRAPHEME.findall(name)) > limit or len(folded) > NAME_COLUMN_LENGTH:
        return too_long
    return None

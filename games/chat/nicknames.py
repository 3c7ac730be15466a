"""What a room's word filter and given nicknames mean for the names that players join under."""

import functools
import itertools
import secrets
from collections.abc import Iterator
from weakref import WeakKeyDictionary

from django.conf import settings
from django.utils import translation
from django.utils.translation import gettext, gettext_lazy

from accounts import sql
from accounts.logins import Login
from accounts.models import User
from accounts.names import fold
from games.rooms import permissions
from games.rooms.engine.batch import Batch

from .commands import refusal
from .word_filter import WordFilter

# Translators: for nicknames, one word each. Any of these must go with any of the animals.
QUALITIES = gettext_lazy(
    "Amber Bold Brave Breezy Bright Calm Cheery Clever Coral Cosmic Daring Eager Gentle Golden"
    " Happy Jade Jolly Keen Kind Lively Lucky Lunar Merry Mighty Nimble Noble Plucky Polar Quick"
    " Silver Snowy Solar Steady Sunny Swift Wise"
)
# Translators: for nicknames, one word each.
ANIMALS = gettext_lazy(
    "Alpaca Badger Bison Condor Crane Dolphin Eagle Falcon Finch Fox Gecko Heron Ibis Jaguar Kiwi"
    " Koala Lemur Lion Llama Lynx Marmot Moose Narwhal Ocelot Orca Otter Owl Panda Penguin Puffin"
    " Raven Robin Tiger Toucan Wombat Zebra"
)
TRIES_WITHOUT_A_NUMBER = 5

# Read once for a whole crowd that joins in one transaction.
_rules: WeakKeyDictionary[Batch, tuple[bool, WordFilter | None]] = WeakKeyDictionary()


def choose_name(batch: Batch, login: Login, wanted: str) -> str:
    gives_nicknames, word_filter = _rules_for(batch)
    if gives_nicknames and not permissions.owns(batch.room, login):
        return next(name for name in _offers(wanted) if _is_free(batch, name))
    if word_filter and word_filter.find(wanted):
        raise refusal("filtered_name")
    return wanted


def random_nickname() -> str:
    return secrets.choice(nicknames_in(translation.get_language()))


@functools.cache
def nicknames_in(language: str | None) -> list[str]:
    with translation.override(language):
        # Translators: a nickname, such as "Brave Otter".
        pattern = gettext("%(quality)s %(animal)s")
        pairs = itertools.product(QUALITIES.split(), ANIMALS.split())
    return [pattern % {"quality": quality, "animal": animal} for quality, animal in pairs]


def _rules_for(batch: Batch) -> tuple[bool, WordFilter | None]:
    if batch not in _rules:
        stored = sql.run(
            "SELECT nicknames, word_filter FROM chat_chat WHERE code = %s", batch.room.code
        )
        nicknames, filtered = stored[0] if stored else (False, False)
        _rules[batch] = nicknames, WordFilter.load() if filtered else None
    return _rules[batch]


def _offers(wanted: str) -> Iterator[str]:
    # The join form has given a stranger one already, which is now their name on the whole site.
    if any(wanted in nicknames_in(language) for language, _ in settings.LANGUAGES):
        yield wanted
    for _ in range(TRIES_WITHOUT_A_NUMBER):
        yield random_nickname()
    while True:
        yield f"{random_nickname()} {2 + secrets.randbelow(998)}"


def _is_free(batch: Batch, name: str) -> bool:
    registered = User.objects.filter(folded_username=fold(name))
    return fold(name) not in batch.roster.playing_by_name and not registered.exists()

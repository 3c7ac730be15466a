"""The ways to play a game that the site offers."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from msgspec import Struct

from .commands import Entrance


class Description(Struct, frozen=True):
    """What a list says of a room's settings: its own name, if any, and a few short facts."""

    name: str = ""
    facts: tuple[str, ...] = ()


@dataclass(frozen=True)
class Variant:
    """A way to play that the front page offers. Its words are lazily translated."""

    title: object
    pitch: object
    # As a client would send them to open a room.
    settings: dict[str, Any]
    # A Django form whose fields are further settings, which the host is asked for.
    form: Callable[..., Any] | None = None
    describe: Callable[[Any], Description] = lambda settings: Description()
    needs_account: bool = False
    # How many people play at once, if not everyone.
    seats: int | None = None
    seats_host: bool = True
    # How it seats the host, where joining is not enough.
    entrance: Entrance | None = None
    # The whole settings of a room that is always open for it, if it has one.
    standing: Any = None
    # Whether two strangers can be paired for it.
    quick_match: bool = False
    # Whether its rooms have chat until the host says otherwise.
    chat: bool = True
    # The game's plain name, if one tap on that opens this. The first that a host may open is used.
    stands_for: object = None
    # Whether it has a table in the rankings. One with computer players never has.
    ranked: bool = True

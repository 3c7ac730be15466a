"""How a game reads what its earlier versions stored."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

Stored: TypeAlias = dict[str, Any]


@dataclass(frozen=True, kw_only=True)
class Upgrade:
    """From one format to the next. It works on plain JSON, because the old structs are gone."""

    # A match's settings. `state` and `event` must see to the copies that they hold.
    settings: Callable[[Stored], Stored] = lambda settings: settings
    state: Callable[[Stored], Stored] = lambda state: state
    # What takes an event's place: none, one or several.
    event: Callable[[Stored], Sequence[Stored]] = lambda event: [event]

"""Reading what a game stored, in its present format or any earlier one."""

import functools
import operator
from collections.abc import Callable, Sequence
from typing import Any

import msgspec

from games.contract import (
    Event,
    Game,
    PlayerDropped,
    RoundAmended,
    RoundFinished,
    State,
    Stored,
    Upgrade,
)


class Unreadable(Exception):
    pass


def read_settings(game: Game[Any], format: int, stored: Stored) -> Any:
    text = msgspec.json.encode(stored).decode()
    return _read(game, format, text, game.settings_type, lambda step, old: step.settings(old))


def read_state(game: Game[Any], format: int, text: str) -> State:
    state: State = _read(game, format, text, game.state_type, lambda step, old: step.state(old))
    return state


def read_events(game: Game[Any], format: int, text: str) -> list[Event]:
    events: list[Event] = _read(game, format, text, _list_of(event_types(game)), _upgrade_events)
    return events


def event_types(game: Game[Any]) -> tuple[type[Event], ...]:
    return (RoundFinished, RoundAmended, PlayerDropped, *game.event_types)


def _read(
    game: Game[Any], format: int, text: str, kind: Any, upgrade: Callable[[Upgrade, Any], Any]
) -> Any:
    if format > game.format:
        raise Unreadable(f"it has format {format}, and this version reads up to {game.format}")
    try:
        for old in range(format, game.format):
            upgraded = upgrade(game.upgrades[old], msgspec.json.decode(text))
            text = msgspec.json.encode(upgraded).decode()
        return msgspec.json.decode(text, type=kind)
    except (ValueError, LookupError, TypeError, msgspec.DecodeError):
        # The error's own message could quote an answer key into the log.
        raise Unreadable(f"it is damaged, or format {format} has no upgrade") from None


def _upgrade_events(step: Upgrade, events: Sequence[Stored]) -> list[Stored]:
    return [new for old in events for new in step.event(old)]


@functools.cache
def _list_of(types: tuple[type[Event], ...]) -> Any:
    return list[functools.reduce(operator.or_, types)]  # type: ignore[misc]

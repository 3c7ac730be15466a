"""Reading a client's changes to a game's settings."""

from typing import Any, TypeVar

import msgspec
from msgspec import Struct

from .commands import Refusal

Settings = TypeVar("Settings", bound=Struct)


def with_changes(settings: Settings, changes: dict[str, Any]) -> Settings:
    """The settings as changed. Raises a Refusal that names a value which their type forbids."""
    try:
        return msgspec.convert(msgspec.to_builtins(settings) | changes, type(settings))
    except msgspec.ValidationError as error:
        raise Refusal("invalid", "bad_settings", cause=str(error)) from error

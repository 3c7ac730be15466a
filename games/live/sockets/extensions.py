"""How an app other than a game shares the rooms' sockets. It registers in `AppConfig.ready()`."""

from collections.abc import Callable
from typing import Any, Protocol, TypeAlias

from games.contract import Command, Refusal
from games.rooms.commands import Request

from .screen import Screen

# Called once: with None after the commit, which acknowledges the command, or with its refusal.
Done: TypeAlias = Callable[[Refusal | None], None]


class Extension(Protocol):
    # These go to `take`, and not into the room's queue.
    commands: tuple[type[Command], ...]
    # The type of its broadcasts, which travel in a room's group or in one of `groups`.
    message_type: str
    groups: frozenset[str]

    def greet(self, code: str, screen: Screen) -> None:
        """The screen has been let in, and sent its first state."""

    def part(self, code: str, screen: Screen) -> None: ...

    def take(self, code: str, request: Request, done: Done, denial: Refusal | None = None) -> None:
        """A `Control` comes with a denial if its sender may not send it now.

        That is the answer unless it was carried out before: a deputy may resend one too late.
        """

    def hear(self, message: dict[str, Any]) -> None: ...

    async def catch_up(self) -> None:
        """Called every second, because broadcasts can be lost."""


EXTENSIONS: list[Extension] = []


def register(extension: Extension) -> None:
    EXTENSIONS.append(extension)


def taking(command: Command) -> Extension | None:
    return next((each for each in EXTENSIONS if type(command) in each.commands), None)


def hearing(message: dict[str, Any]) -> Extension | None:
    return next((each for each in EXTENSIONS if message["type"] == each.message_type), None)

"""What rules may take from outside."""

from enum import Enum
from random import Random
from typing import Any, Generic, TypeVar

from msgspec import Struct

from .commands import Player
from .events import Event


class Services:
    """A game's Django side. It runs inside the room's transaction, so never on the network."""

    def __init__(self, room_id: int) -> None:
        self.room_id = room_id

    def settings_chosen(self, settings: Any) -> None:
        """The room was opened or configured with these."""

    def match_ended(self) -> None:
        """The room closes or restarts. Unlike `Closing`, this comes even if the game is broken."""

    def record(self, state: Any, event: Event) -> None:
        """Write what must be committed with `event`, which `state` already includes."""


class Role(Enum):
    """What someone is to a room. Whoever is several of these has the first."""

    HOST = "host"
    # With the Django permission to change rooms.
    STAFF = "staff"
    # Someone whom the host has asked to help, and who does not play.
    COHOST = "cohost"
    # The player who has been here longest, while the host is away.
    DEPUTY = "deputy"
    PLAYER = "player"
    WATCHER = "watcher"

    @property
    def in_control(self) -> bool:
        return self not in (Role.PLAYER, Role.WATCHER)


Offered = TypeVar("Offered", covariant=True)


class Context(Struct, Generic[Offered], frozen=True):
    """Everything that rules may take from outside."""

    now: int
    random: Random
    services: Offered
    player: Player | None = None
    # The sender's, for a control.
    role: Role = Role.PLAYER
    # The sender's user id, if they have an account.
    account: int | None = None

    @property
    def in_control(self) -> bool:
        return self.role.in_control

    @property
    def is_host(self) -> bool:
        return self.role is Role.HOST

"""What rules may take from outside."""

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


Offered = TypeVar("Offered", covariant=True)


class Context(Struct, Generic[Offered], frozen=True):
    """Everything that rules may take from outside."""

    now: int
    random: Random
    services: Offered
    player: Player | None = None
    in_control: bool = False
    # The sender's user id, if they have an account.
    account: int | None = None
    # Staff and a deputy are in control too, but are not the host.
    is_host: bool = False

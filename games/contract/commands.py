"""What is asked of a game or told to it, and how it says no."""

from typing import Any, ClassVar, TypeAlias

from msgspec import Struct

Player: TypeAlias = int
# Whole, except where a host gives half of a point.
Points: TypeAlias = int | float


class Refusal(Exception):
    """A command changed nothing. Programs read `code`; `reason` picks the wording for people."""

    def __init__(self, code: str, reason: str | None = None, **details: object) -> None:
        super().__init__(code, reason)
        self.code = code
        self.reason = reason or code
        self.details = details
        # The game whose wording it takes. The room fills it in, since a room's game can change.
        self.game: str | None = None


class Command(Struct, frozen=True, omit_defaults=True):
    """Something asked of a room. One that clients may send has a `tag`, its frame's type.

    Receipts digest it without its defaults, so that a new optional field does not void them.
    """


class Move(Command, frozen=True):
    """A player's command, good only for its turn, before the deadline and while not paused."""

    turn: int


class Entrance(Command, frozen=True):
    """A command that also joins the room.

    For someone who has not joined, it is first decided on trial with no `player`, so that a
    refusal leaves them a watcher.
    """


class Control(Command, frozen=True):
    """A command for the host and staff, and for players where `Permissions` says so."""

    # The Django permission that staff need for it, here as in admin.
    staff_permission: ClassVar[str] = "rooms.change_room"


class Start(Control, frozen=True, tag="start"):
    turn: int | None = None


class Advance(Control, frozen=True, tag="advance"):
    turn: int


class Notice(Command, frozen=True):
    """What the site tells a game. Only `Reconfigured` may be refused.

    A release may add notices, so a game ignores those that it does not know.
    """


class Reconfigured(Notice, frozen=True):
    settings: Any


class Joined(Notice, frozen=True):
    """Also sent when a seated player joins again, which is a sign of life."""

    player: Player
    computer: bool = False
    # A table with no phone, whose scores the host types.
    on_paper: bool = False
    # How many times as long as the others they are to have, if their group says so.
    extra_time: float = 1


class Teamed(Notice, frozen=True):
    """Follows `Joined` for a player who has a team, and comes again whenever that changes."""

    player: Player
    team: int | None


class Left(Notice, frozen=True):
    player: Player
    kicked: bool = False


class Unkicked(Notice, frozen=True):
    """A kick was undone. The player has no seat until `Joined`."""

    player: Player


class HandedOver(Notice, frozen=True):
    """The host has given the seat to whoever claimed it, who may not be who had it before."""

    player: Player


class WentAway(Notice, frozen=True):
    player: Player


class CameBack(Notice, frozen=True):
    player: Player


class Wake(Notice, frozen=True):
    """The time that `wake_at` named has come."""


class Closing(Notice, frozen=True):
    """The match is over for good: the room closes or restarts."""

    # The member who asked for it, so that a game can keep them from gaining by it.
    by: Player | None = None
    # False for a restart or a next game, with which the host chooses to throw a round away.
    room_closes: bool = False


def whole_if_possible(points: Points) -> Points:
    """So that two halves make 1, and not 1.0."""
    return int(points) if points == int(points) else points

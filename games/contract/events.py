"""What a game records. The room acts on these three kinds of fact, and keeps the rest."""

from msgspec import Struct

from .commands import Player


class Event(Struct, frozen=True):
    """A fact. Its `tag` and fields are stored, so they may be added to but never renamed."""


class Standing(Struct, frozen=True):
    player: Player
    score: int
    rank: int
    took_part: bool
    # Not every first place is a win: it may be a draw.
    won: bool = False


class RoundFinished(Event, frozen=True, tag="round_finished"):
    standings: tuple[Standing, ...]
    until: int | None = None
    # Whether it was played on the terms that rankings compare, such as the default length.
    ranked: bool = False


class RoundAmended(Event, frozen=True, tag="round_amended"):
    """The standings of the round that has just finished were corrected."""

    standings: tuple[Standing, ...]


class PlayerDropped(Event, frozen=True, tag="player_dropped"):
    """The game gives up a player's seat; the room makes them a watcher."""

    player: Player

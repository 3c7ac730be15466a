"""What a game records. The room acts on these three kinds of fact, and keeps the rest."""

from collections import Counter
from collections.abc import Iterable
from typing import Any, TypeVar

from msgspec import Struct

from .commands import Player, Points

# Points, or a tuple of whatever decides a place, the weightiest first.
Score = TypeVar("Score", bound=Points | tuple[Any, ...])


class Event(Struct, frozen=True):
    """A fact. Its `tag` and fields are stored, so they may be added to but never renamed."""


class Standing(Struct, frozen=True, omit_defaults=True):
    player: Player
    score: Points
    rank: int
    # If not, the player has no place, and `rank` only sorts them last.
    took_part: bool
    # Not every first place is a win: it may be a draw.
    won: bool = False
    team: int | None = None
    # The part of `score` that the host gave or took.
    adjustment: Points = 0
    # False for someone who left before the end, or was kicked at the podium.
    stayed: bool = True
    # Among equal totals, whoever has more of this is ahead.
    tie_break: int = 0


class TeamStanding(Struct, frozen=True):
    team: int
    score: Points
    rank: int
    took_part: bool
    won: bool
    tie_break: int = 0


class RoundFinished(Event, frozen=True, tag="round_finished"):
    standings: tuple[Standing, ...]
    until: int | None = None
    # Whether it was played on the terms that rankings compare, such as the default length.
    ranked: bool = False
    teams: tuple[TeamStanding, ...] = ()
    # False for a rehearsal, which leaves no result.
    kept: bool = True


class RoundAmended(Event, frozen=True, tag="round_amended"):
    """The standings of a finished round were corrected."""

    standings: tuple[Standing, ...]
    teams: tuple[TeamStanding, ...] = ()
    # The turn in which it finished, if that is not this one.
    turn: int | None = None


class PlayerDropped(Event, frozen=True, tag="player_dropped"):
    """The game gives up a player's seat; the room makes them a watcher."""

    player: Player


def ranks_of(scores: Iterable[Score]) -> dict[Score, int]:
    """The rank of each score. Ties share one, and the next is skipped: 1, 1, 3."""
    rank_of, ahead = {}, 0
    for score, count in sorted(Counter(scores).items(), reverse=True):
        rank_of[score] = ahead + 1
        ahead += count
    return rank_of

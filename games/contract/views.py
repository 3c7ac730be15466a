"""What a game lets screens and lists know."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Protocol, Self

from msgspec import Struct
from msgspec.structs import replace

from .commands import Player


class View(Struct, kw_only=True):
    """What everyone may know."""

    phase: str
    turn: int
    deadline: int | None
    winners: list[Player]

    def on_the_wall(self, wall_time: Callable[[int | None], int | None]) -> Self:
        """With its times as screens get them. A game that shows others turns those too."""
        return replace(self, deadline=wall_time(self.deadline))


class TeamedView(View, kw_only=True):
    """Of a game in teams. A crowd's phones are sent only the leading teams and their own."""

    # Each row has a `team`.
    teams: Sequence[Any]

    def leading_teams(self) -> set[int]:
        raise NotImplementedError


class You(Struct, kw_only=True):
    """What one player may know besides."""

    player: Player
    name: str
    # The team that their score counts for. At a podium they may since have moved to another.
    team: int | None = None
    # Their character. The runtime fills it in.
    avatar: int = 0


class TimedYou(You, kw_only=True):
    """Where players' deadlines may differ. The runtime turns this one into wall-clock time too."""

    deadline: int | None


class Row(Struct, kw_only=True):
    """A player on the board."""

    player: Player
    name: str
    guest: bool
    avatar: int = 0


class Person(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def guest(self) -> bool: ...

    @property
    def avatar(self) -> int: ...


class Views(Protocol):
    """The views of one version of the state, so that work such as ranking is done once for all."""

    def __init__(self, state: Any, people: Mapping[Player, Person]) -> None: ...

    def public(self) -> View: ...

    def private(self, player: Player) -> You: ...

    def board(self) -> Sequence[Row]:
        """Every player's row, however many; `public` may hold only the top."""


class Summary(Struct, frozen=True):
    """A room in a list."""

    variant: str
    underway: bool
    # Whether players are joining or answering all at once, and none needs to follow the others.
    gathering: bool = False
    # Anything else that they must hear at once, whenever it differs from what it was.
    news: object = None

"""A game as a whole, and the registry."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, Literal, TypeVar

from msgspec import Struct

from .commands import Command, Move, Player, Refusal
from .context import Context, Services
from .events import Event
from .upgrades import Upgrade
from .variants import Variant
from .views import Summary, Views

# A deadline's timer fires this much later, so that timely moves queued elsewhere land first.
GRACE_MS = 250


class State(Struct, kw_only=True):
    settings: Any
    turn: int = 0
    deadline: int | None = None

    def deadline_for(self, player: Player | None) -> int | None:
        """A game may give one player longer than the rest."""
        return self.deadline

    def first_turn_for(self, command: Command) -> int:
        """A game may take a command that was sent a few turns ago."""
        return self.turn


class Permissions(Struct, frozen=True):
    player_controls: tuple[str, ...] = ()
    deputy: bool = True
    # Whether an absent guest's seat can be handed to someone else, with all that it can see.
    seat_claims: bool = True
    pausing: bool = True
    reactions: bool = True
    # If not, only those who run the room may read the whole board.
    open_board: bool = True
    # Whether a claimed seat can be handed over just now.
    handing_over: bool = True


S = TypeVar("S", bound=State)


@dataclass(frozen=True, kw_only=True)
class Computer(Generic[S]):
    """A game's computer players."""

    # How many the settings ask for.
    count: Callable[[Any], int]
    to_move: Callable[[S], Player | None]
    # From the settings, the public view and its seat's private one. It runs in another process,
    # so it must be a top-level function of a module that does not need Django.
    think: Callable[[Any, Any, Any], Move]
    # A lazily translated name for them, in place of the usual one.
    name: object = None


@dataclass(frozen=True, kw_only=True)
class Game(Generic[S]):
    name: str
    # Stored with its settings, snapshots and events. Raise it when old ones would be misread.
    format: int
    # By the format that each starts from.
    upgrades: Mapping[int, Upgrade] = field(default_factory=dict)
    state_type: type[S]
    event_types: Sequence[type[Event]]
    command_types: Sequence[type[Command]]

    # From a client's JSON and the settings so far, if any. Raises Refusal.
    read_settings: Callable[[dict[str, Any], Any | None], Any]
    settings_type: type[Struct]
    initial: Callable[[Any], S]
    decide: Callable[[S, Command, Context[Any]], Sequence[Event]]
    # What follows by itself, such as a reveal once everyone has answered. Asked until it is empty.
    follow_up: Callable[[S, Context[Any]], Sequence[Event]]
    evolve: Callable[[S, Event], None]
    wake_at: Callable[[S], int | None]
    permissions: Callable[[S], Permissions]

    views: type[Views]
    summary: Callable[[S], Summary]
    services: type[Services] = Services
    computer: Computer[S] | None = None
    ranked_by: Literal["average", "total"] = "average"
    # Whether it is played in the room's teams. If not, they wait unseen for a game that is.
    has_teams: bool = False

    # By the name that `summary` gives.
    variants: Mapping[str, Variant]
    # A lazily translated sentence for each reason of its refusals.
    refusals: Mapping[str, object]
    # For its template, `NAME/room.html`.
    page_context: Mapping[str, object] = field(default_factory=dict)

    def play(self, state: S, command: Command, context: Context[Any]) -> Iterator[Event]:
        """Decide, then yield each event once `state` includes it."""
        check_turn(state, command)
        deadline = state.deadline_for(context.player)
        too_late = deadline is not None and context.now > deadline
        if isinstance(command, Move) and too_late:
            raise Refusal("too_late")
        return self._evolving(state, self.decide(state, command, context))

    def settle(self, state: S, context: Context[Any]) -> Iterator[Event]:
        while events := self.follow_up(state, context):
            yield from self._evolving(state, events)

    def _evolving(self, state: S, events: Sequence[Event]) -> Iterator[Event]:
        for event in events:
            self.evolve(state, event)
            yield event


def check_turn(state: State, command: Command) -> None:
    turn = getattr(command, "turn", None)
    if turn is not None and not state.first_turn_for(command) <= turn <= state.turn:
        raise Refusal("stale_turn")


GAMES: dict[str, Game[Any]] = {}


def register(game: Game[Any]) -> None:
    GAMES[game.name] = game


def title_of(game: str, variant: str) -> str:
    """Results outlive a game or a variant that the site no longer offers."""
    offered = GAMES[game].variants.get(variant) if game in GAMES else None
    return str(offered.title) if offered else f"{game} ({variant})"

"""What a game is: the words it shares with the room runtime, and the registry.

Nothing here knows Django. Times are milliseconds of game time, which stands still while the room
is paused or the site is down.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any, Generic, Literal, Protocol, TypeAlias, TypeVar

from msgspec import Struct

Player: TypeAlias = int

# A deadline's timer fires this much later, so that timely moves queued elsewhere land first.
GRACE_MS = 250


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


class Start(Control, frozen=True, tag="start"):
    turn: int | None = None


class Advance(Control, frozen=True, tag="advance"):
    turn: int


class Notice(Command, frozen=True):
    """What the site tells a game. Only `Reconfigured` may be refused."""


class Reconfigured(Notice, frozen=True):
    settings: Any


class Joined(Notice, frozen=True):
    """Also sent when a seated player joins again, which is a sign of life."""

    player: Player
    computer: bool = False


class Teamed(Notice, frozen=True):
    """Follows `Joined` for a player who has a team, and comes again whenever that changes."""

    player: Player
    team: int | None


class Left(Notice, frozen=True):
    player: Player
    kicked: bool = False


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


class State(Struct, kw_only=True):
    settings: Any
    turn: int = 0
    deadline: int | None = None

    def deadline_for(self, player: Player | None) -> int | None:
        """A game may give one player longer than the rest."""
        return self.deadline


class View(Struct, kw_only=True):
    """What everyone may know. The runtime turns `deadline` into wall-clock time."""

    phase: str
    turn: int
    deadline: int | None
    winners: list[Player]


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


class TimedYou(You, kw_only=True):
    """Where players' deadlines may differ. The runtime turns this one into wall-clock time too."""

    deadline: int | None


class Row(Struct, kw_only=True):
    """A player on the board."""

    player: Player
    name: str
    guest: bool


class Person(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def guest(self) -> bool: ...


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


class Description(Struct, frozen=True):
    """What a list says of a room's settings: its own name, if any, and a few short facts."""

    name: str = ""
    facts: tuple[str, ...] = ()


@dataclass(frozen=True)
class Variant:
    """A way to play that the front page offers. Its words are lazily translated."""

    title: object
    pitch: object
    # As a client would send them to open a room.
    settings: dict[str, Any]
    # A Django form whose fields are further settings, which the host is asked for.
    form: Callable[..., Any] | None = None
    describe: Callable[[Any], Description] = lambda settings: Description()
    needs_account: bool = False
    # How many people play at once, if not everyone.
    seats: int | None = None
    seats_host: bool = True
    # How it seats the host, where joining is not enough.
    entrance: Entrance | None = None
    # The whole settings of a room that is always open for it, if it has one.
    standing: Any = None
    # Whether two strangers can be paired for it.
    quick_match: bool = False
    # Whether its rooms have chat until the host says otherwise.
    chat: bool = True


class Permissions(Struct, frozen=True):
    player_controls: tuple[str, ...] = ()
    deputy: bool = True
    # Whether an absent guest's seat can be handed to someone else, with all that it can see.
    seat_claims: bool = True
    pausing: bool = True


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


@dataclass(frozen=True, kw_only=True)
class Game(Generic[S]):
    name: str
    # Stored with every snapshot and event. Raise it when old ones would no longer mean the same.
    format: int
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
    if getattr(command, "turn", None) not in (None, state.turn):
        raise Refusal("stale_turn")


GAMES: dict[str, Game[Any]] = {}


def register(game: Game[Any]) -> None:
    GAMES[game.name] = game

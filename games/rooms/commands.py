"""What can be asked of any room, whatever its game."""

from typing import Annotated, Any, Literal
from uuid import UUID

from msgspec import Meta, Struct, field

from accounts.logins import Login
from games.contract import Advance, Command, Control, Move, Player, Start

from .engine import clock

MIN_TEAMS, MAX_TEAMS = 2, 50
MAX_REASON_LENGTH = 200
Reason = Annotated[str, Meta(max_length=MAX_REASON_LENGTH, pattern=r"\A[^\x00]*\Z")]
PictureId = Annotated[str, Meta(pattern=r"\A([0-9a-f]{32})?\Z")]


class Join(Command, frozen=True, tag="join"):
    name: str | None = None


class Leave(Command, frozen=True, tag="leave"):
    pass


class Claim(Command, frozen=True, tag="claim"):
    """Ask the host for the seat of the away guest with this name."""

    name: str


class Cancel(Command, frozen=True, tag="cancel"):
    """Stop waiting for a quick match."""


class HandOver(Control, frozen=True, tag="hand_over"):
    """Answer the claim that `player` made."""

    player: Player
    granted: bool = True


class Configure(Control, frozen=True, tag="configure"):
    settings: dict[str, Any]


class Restart(Control, frozen=True, tag="restart"):
    turn: int | None = None


class NextGame(Control, frozen=True, tag="next_game"):
    """`settings` are changes to those that the room last had for this game, and this variant."""

    game: str
    settings: dict[str, Any] = {}
    variant: str | None = None
    turn: int | None = None


class SetUpTeams(Control, frozen=True, tag="teams"):
    mode: Literal["off", "pick", "dealt", "tables"]
    count: Annotated[int, Meta(ge=MIN_TEAMS, le=MAX_TEAMS)] | None = None
    names: Annotated[tuple[str, ...], Meta(max_length=MAX_TEAMS)] = ()


class RenameTeam(Control, frozen=True, tag="rename_team"):
    team: int
    name: str


class MovePlayer(Control, frozen=True, tag="move_player"):
    player: Player
    team: int


class PickTeam(Command, frozen=True, tag="pick_team"):
    team: int


class PickAvatar(Command, frozen=True, tag="avatar"):
    avatar: Annotated[int, Meta(ge=0, le=2**31 - 1)]


class Dress(Control, frozen=True, tag="dress"):
    """Change how the room looks. What is left out stays, and an empty text takes one away."""

    theme: Literal["plain", "classroom", "pub", "office", "party"] | None = None
    colour: Annotated[str, Meta(pattern=r"\A(#[0-9a-fA-F]{6})?\Z")] | None = None
    logo: PictureId | None = None
    background: PictureId | None = None
    reactions: bool | None = None


class Pause(Control, frozen=True, tag="pause"):
    pass


class Resume(Control, frozen=True, tag="resume"):
    pass


class Lock(Control, frozen=True, tag="lock"):
    locked: bool


class Kick(Control, frozen=True, tag="kick"):
    staff_permission = "rooms.change_member"

    player: Player
    reason: Reason = ""


class Unkick(Control, frozen=True, tag="unkick"):
    staff_permission = Kick.staff_permission

    player: Player


class Appoint(Control, frozen=True, tag="appoint"):
    player: Player
    role: Literal["cohost", "player"]


class AddTable(Control, frozen=True, tag="add_table"):
    """Seat a table that has no phone."""

    name: str


class Close(Control, frozen=True, tag="close"):
    pass


CLIENT_COMMANDS: tuple[type[Command], ...] = (
    *(Join, Leave, Claim, Cancel, PickTeam, PickAvatar, Dress),
    *(NextGame, SetUpTeams, RenameTeam, MovePlayer, Appoint, AddTable),
    *(Start, Configure, Advance, Restart, Pause, Resume, Lock, Kick, Unkick, HandOver, Close),
)


class Look(Command, frozen=True):
    """Change nothing; only catch up."""


class Tick(Command, frozen=True):
    """Fire whichever of the room's timers are due."""


class Pair(Command, frozen=True):
    """Join a quick match, if it still seeks an opponent."""


class AcceptInvitation(Command, frozen=True):
    """Become a co-host, with the key from the host's link."""

    key: str


class ComputerMove(Command, frozen=True):
    player: Player
    move: Move


class Connection(Command, frozen=True):
    """A user's first socket on a process opened, or their last one closed."""

    process: UUID
    user_id: int
    open: bool


class ProcessLapsed(Command, frozen=True):
    process: UUID


class AccountChanged(Command, frozen=True):
    user_id: int


class Relisted(Command, frozen=True):
    """In the room's group, this user's line has gone to another user, or to nobody."""

    user_id: int
    successor_id: int | None


class Request(Struct, frozen=True, eq=False):
    command: Command
    # None when the site itself asks.
    login: Login | None = None
    # The client's own id, which makes resending safe.
    id: str | None = None
    over_socket: bool = False
    # The sender's, for any name that the site makes up on their behalf.
    language: str | None = None
    stamped_wall_ms: int = field(default_factory=lambda: clock.wall_ms())
    stamped_boot_ms: int = field(default_factory=lambda: clock.boot_ms())

    @property
    def arrived_wall_ms(self) -> int:
        """By the wall clock as it is now, which may have been stepped while this waited."""
        return self.stamped_wall_ms + clock.step_since(self.stamped_boot_ms)

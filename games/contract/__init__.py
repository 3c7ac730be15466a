"""What a game is: the words it shares with the room runtime, and the registry.

Nothing here knows Django. Times are milliseconds of game time, which stands still while the room
is paused or the site is down.
"""

from .commands import (
    Advance,
    CameBack,
    Closing,
    Command,
    Control,
    Entrance,
    HandedOver,
    Joined,
    Left,
    Move,
    Notice,
    Player,
    Points,
    Reconfigured,
    Refusal,
    Start,
    Teamed,
    Unkicked,
    Wake,
    WentAway,
    whole_if_possible,
)
from .context import Context, Role, Services
from .events import Event, PlayerDropped, RoundAmended, RoundFinished, Standing, TeamStanding
from .game import GAMES, GRACE_MS, Computer, Game, Permissions, State, check_turn, register
from .settings import with_changes
from .upgrades import Stored, Upgrade
from .variants import Description, Variant
from .views import Person, Row, Summary, TeamedView, TimedYou, View, Views, You

__all__ = [
    "GAMES",
    "GRACE_MS",
    "Advance",
    "CameBack",
    "Closing",
    "Command",
    "Computer",
    "Context",
    "Control",
    "Description",
    "Entrance",
    "Event",
    "Game",
    "HandedOver",
    "Joined",
    "Left",
    "Move",
    "Notice",
    "Permissions",
    "Person",
    "Player",
    "PlayerDropped",
    "Points",
    "Reconfigured",
    "Refusal",
    "Role",
    "RoundAmended",
    "RoundFinished",
    "Row",
    "Services",
    "Standing",
    "Start",
    "State",
    "Stored",
    "Summary",
    "TeamStanding",
    "Teamed",
    "TeamedView",
    "TimedYou",
    "Unkicked",
    "Upgrade",
    "Variant",
    "View",
    "Views",
    "Wake",
    "WentAway",
    "You",
    "check_turn",
    "register",
    "whole_if_possible",
    "with_changes",
]

from typing import Literal

from games.contract import Event, Player, RoundFinished

from ..settings import Settings
from .position import Action, Deal, Position
from .state import Level, SatOutBy


class Configured(Event, frozen=True, tag="configured"):
    settings: Settings


class Arrived(Event, frozen=True, tag="arrived"):
    player: Player
    computer: bool


class Departed(Event, frozen=True, tag="departed"):
    player: Player
    kicked: bool


class AttendanceChanged(Event, frozen=True, tag="attendance_changed"):
    player: Player
    away: bool


class SatDown(Event, frozen=True, tag="sat_down"):
    player: Player
    seat: int
    account: int | None
    chips: int


class Rebought(Event, frozen=True, tag="rebought"):
    player: Player
    account: int | None
    chips: int


class RebuyAsked(Event, frozen=True, tag="rebuy_asked"):
    player: Player
    chips: int


class RebuyAnswered(Event, frozen=True, tag="rebuy_answered"):
    player: Player
    granted: bool


class SeatHandedOver(Event, frozen=True, tag="seat_handed_over"):
    player: Player


class SatOut(Event, frozen=True, tag="sat_out"):
    player: Player
    by: SatOutBy = "player"


class SatIn(Event, frozen=True, tag="sat_in"):
    player: Player


class IdlenessChanged(Event, frozen=True, tag="idleness_changed"):
    player: Player
    since: int | None


class AskedToStand(Event, frozen=True, tag="asked_to_stand"):
    player: Player


class StoodUp(Event, frozen=True, tag="stood_up"):
    player: Player
    account: int | None


class NextHandTimed(Event, frozen=True, tag="next_hand_timed"):
    at: int | None


class HandDealt(Event, frozen=True, tag="hand_dealt"):
    number: int
    button: int
    players: tuple[Player, ...]
    deal: Deal
    position: Position


class Acted(Event, frozen=True, tag="acted"):
    player: Player
    action: Action
    by: Literal["player", "clock", "table"]
    position: Position


class CutShort(Event, frozen=True, tag="cut_short"):
    """The room closed or restarted, and the hand went straight to its showdown."""

    position: Position


class TurnBegan(Event, frozen=True, tag="turn_began"):
    deadline: int
    pondering_until: int | None


class TurnExtended(Event, frozen=True, tag="turn_extended"):
    player: Player
    seconds: int


class Pondered(Event, frozen=True, tag="pondered"):
    pass


class HandSettled(Event, frozen=True, tag="hand_settled"):
    nets: dict[Player, int]


class Showed(Event, frozen=True, tag="showed"):
    position: Position


class LevelBegan(Event, frozen=True, tag="level_began"):
    level: Level


class Placed(Event, frozen=True, tag="placed"):
    places: dict[Player, int]


EVENT_TYPES = (
    *(Configured, Arrived, Departed, AttendanceChanged),
    *(SatDown, Rebought, SatOut, SatIn, IdlenessChanged, AskedToStand, StoodUp),
    *(NextHandTimed, HandDealt, Acted, CutShort, TurnBegan, Pondered, HandSettled, RoundFinished),
    *(RebuyAsked, RebuyAnswered, SeatHandedOver, TurnExtended, Showed, LevelBegan, Placed),
)

"""What a room stores. Only the write path (`engine/commit.py`) changes a room once it is open.

Fields that hold milliseconds count site time, which skips outages; see `clock`.
"""

from .journal import Entry, Match, Receipt, Snapshot
from .liveness import Heartbeat, Presence, Uptime
from .room import AccountChange, Member, Room, RoomQuerySet, Team, public_play

__all__ = [
    "AccountChange",
    "Entry",
    "Heartbeat",
    "Match",
    "Member",
    "Presence",
    "Receipt",
    "Room",
    "RoomQuerySet",
    "Snapshot",
    "Team",
    "Uptime",
    "public_play",
]

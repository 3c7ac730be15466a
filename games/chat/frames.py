"""What chat sends."""

from msgspec import Struct, field

from games.live.sockets.frames import encode

from .models import Message


class Said(Struct, tag="chat", kw_only=True):
    id: int
    sender: int | None = field(name="from")
    name: str
    role: str
    to: int | None
    to_name: str | None
    text: str
    at: int
    own: bool


class Removed(Struct, tag="chat_removed"):
    id: int


class Entry(Struct):
    entry: int
    name: str


class Status(Struct, tag="chat_status", kw_only=True):
    enabled: bool
    private: bool
    word_filter: bool
    nicknames: bool
    # Whether this screen's user is muted.
    muted: bool
    mutes: list[Entry]
    blocks: list[Entry]
    # The recent messages follow, and replace any from an earlier connection.
    first: bool = False


class Online(Struct, tag="online"):
    count: int
    names: list[str]
    in_rooms: int


def about(message: Message, *, own: bool) -> str:
    if message.removed:
        return removed(message.pk)
    return encode(
        Said(
            id=message.pk,
            sender=message.player,
            name=message.name,
            role=message.role,
            to=message.to_player,
            to_name=message.to_name or None,
            text=message.text,
            at=round(message.sent_at.timestamp() * 1000),
            own=own,
        )
    )


def removed(id: int) -> str:
    return encode(Removed(id))

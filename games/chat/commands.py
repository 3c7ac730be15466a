"""What a socket may ask of chat. A `Control` is for whoever runs the room."""

from typing import Annotated

from msgspec import Meta

from games.contract import Command, Control
from games.rooms.commands import Reason

# The permission with which staff moderate any chat.
MODERATE = "chat.change_message"

Id = Annotated[int, Meta(ge=1, le=2**53)]


class Say(Command, frozen=True, tag="chat"):
    text: str
    to: Id | None = None


class BlockPerson(Command, frozen=True, tag="block"):
    """A player, or the sender of a message: watchers and the front page have no player ids."""

    player: Id | None = None
    message: Id | None = None


class Unblock(Command, frozen=True, tag="unblock"):
    entry: Id


class ReportMessage(Command, frozen=True, tag="report"):
    message: Id
    reason: Reason = ""


class ChatControl(Control, frozen=True):
    staff_permission = MODERATE


class ConfigureChat(ChatControl, frozen=True, tag="configure_chat"):
    enabled: bool | None = None
    private: bool | None = None
    word_filter: bool | None = None
    nicknames: bool | None = None


class MutePerson(ChatControl, frozen=True, tag="mute"):
    player: Id | None = None
    message: Id | None = None


class Unmute(ChatControl, frozen=True, tag="unmute"):
    entry: Id


class RemoveMessage(ChatControl, frozen=True, tag="remove_message"):
    message: Id


COMMANDS: tuple[type[Command], ...] = (
    *(Say, BlockPerson, Unblock, ReportMessage),
    *(ConfigureChat, MutePerson, Unmute, RemoveMessage),
)

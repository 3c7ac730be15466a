"""What a socket may ask of chat. A `Control` is for whoever runs the room."""

import operator
from typing import Annotated

from django.utils.functional import lazy
from django.utils.translation import gettext_lazy as _
from msgspec import Meta

from games.contract import Command, Control, Refusal
from games.rooms.commands import Reason

# The permission with which staff moderate any chat.
MODERATE = "chat.change_message"

Id = Annotated[int, Meta(ge=1, le=2**53)]

REFUSALS = {
    "empty": ("invalid", _("Type a message first.")),
    "too_long": (
        "invalid",
        _("A message can have at most %(limit)d characters. This one has %(length)d."),
    ),
    "control_characters": ("invalid", _("A message cannot contain control characters.")),
    "filtered": ("invalid", _("The word filter does not allow “%(word)s”.")),
    "filtered_name": ("invalid", _("The word filter does not allow that name. Choose another.")),
    "no_such_message": ("invalid", _("There is no such message. It may have been deleted.")),
    "whom": ("invalid", _("Name either a player or a message.")),
    "yourself": ("invalid", _("That is you.")),
    "rooms_only": ("invalid", _("Private messages and nicknames are only for rooms.")),
    "chat_off": ("forbidden", _("Chat is switched off here.")),
    "private_off": ("forbidden", _("Private messages are switched off here.")),
    "muted": ("forbidden", _("You have been muted here.")),
    "blocked": ("forbidden", _("That player takes no private messages from you.")),
    "you_blocked": (
        "forbidden",
        _("You have blocked that player. Undo it in Chat settings first."),
    ),
    "join_first": ("forbidden", _("Join the game to send that.")),
    "staff_only": ("forbidden", _("Only staff can do that.")),
    "no_lobby": ("no_such_room", _("This site has no chat on its front page.")),
    "too_fast": (
        "rate_limited",
        _("Too fast: at most %(limit)d messages in %(seconds)d s. Wait %(wait)d s."),
    ),
    "too_busy": (
        "rate_limited",
        _("Chat is busy: it delivers at most %(limit)d messages a second here. Wait %(wait)d s."),
    ),
    "too_many_actions": (
        "rate_limited",
        _("Too fast: at most %(limit)d blocks and reports a minute. Wait %(wait)d s."),
    ),
}

# Chat judges many people's messages at once, so each is worded only on its way to its reader.
_filled = lazy(operator.mod, str)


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


def refusal(reason: str, **details: object) -> Refusal:
    code, sentence = REFUSALS[reason]
    return Refusal(code, "explained", text=_filled(sentence, details))

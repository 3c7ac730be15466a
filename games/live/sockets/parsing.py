"""What a client sends: from untrusted text to a command."""

import functools
import operator
from typing import Annotated

import msgspec
from django.conf import settings
from msgspec import Meta, Struct

from games.contract import GAMES, Command, Refusal
from games.rooms.commands import CLIENT_COMMANDS

from .extensions import EXTENSIONS

MAX_ID_LENGTH = 40
# Finding the id of a frame that is too large is a courtesy, not worth much work.
MAX_BYTES_SEARCHED_FOR_ID = 256 * 1024
UNREADABLE = (msgspec.DecodeError, RecursionError, UnicodeError)


class LogIn(Command, frozen=True, tag="log_in"):
    """For the socket itself, which was opened with no login."""

    token: str


class Envelope(Struct):
    id: Annotated[str, Meta(min_length=1, max_length=MAX_ID_LENGTH)]


_envelope = msgspec.json.Decoder(Envelope)


def id_of(text: str | None) -> str | None:
    """The id to answer under, even if the rest of the frame is of no use."""
    if text is None or len(text) > MAX_BYTES_SEARCHED_FOR_ID:
        return None
    try:
        return _envelope.decode(text).id
    except UNREADABLE:
        return None


def command_in(text: str | None) -> Command:
    """Of any game, because only the room knows which it will be playing when this arrives."""
    return one_of(_commands(), text)


def one_of(commands: tuple[type[Command], ...], text: str | None) -> Command:
    if text is None:
        raise Refusal("invalid", "not_text")
    if len(text.encode(errors="replace")) > settings.MAX_FRAME_BYTES:
        raise Refusal("invalid", "frame_too_large", limit=settings.MAX_FRAME_BYTES)
    try:
        _envelope.decode(text)
        return _decoder(commands).decode(text)
    except UNREADABLE as error:
        raise Refusal("invalid", "malformed", cause=str(error)) from error


@functools.cache
def _commands() -> tuple[type[Command], ...]:
    moves = (command for game in GAMES.values() for command in game.command_types)
    others = (command for extension in EXTENSIONS for command in extension.commands)
    return (LogIn, *CLIENT_COMMANDS, *moves, *others)


@functools.cache
def _decoder(commands: tuple[type[Command], ...]) -> msgspec.json.Decoder[Command]:
    return msgspec.json.Decoder(functools.reduce(operator.or_, commands))

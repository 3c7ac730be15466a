"""Who may say what, and to whom."""

import regex
from django.conf import settings

from accounts.logins import Login
from accounts.names import fold
from games.contract import Refusal
from games.rooms import access, clock

from . import limits
from .commands import MODERATE, Say
from .models import Chat, Message
from .refusals import refusal
from .situation import Change, Situation

Role = Message.Role

_CONTROL = regex.compile(r"(?![\t\r\n])\p{Cc}")


def say(situation: Situation, login: Login, command: Say) -> Change:
    if not situation.chat.enabled:
        raise refusal("chat_off")
    if login.user_id in situation.muted:
        raise refusal("muted")
    message = _signed(situation, login)
    if command.to is not None:
        _address(situation, message, command.to)
    message.text = _cleaned(command.text)
    if situation.chat.word_filter:
        _check_words(situation, message)
    deliveries = 2 if command.to else situation.audience
    limits.count_message(situation.chat.code, login.user_id, deliveries)

    def store(chat: Chat) -> None:
        message.chat, message.version, message.sent_at = chat, chat.next_version(), clock.wall()
        message.save()

    return store


def _signed(situation: Situation, login: Login) -> Message:
    member = situation.member_of(login)
    name = member.name if member else login.name
    if situation.room and situation.room.host_id == login.user_id:
        role = Role.HOST
    elif login.may(MODERATE):
        role = Role.STAFF
    elif member and member.playing:
        role = Role.PLAYER
    else:
        role = Role.WATCHER
        _check_watcher(situation, login, name)
    player = member.pk if member else None
    return Message(sender_id=login.user_id, player=player, name=name, role=role)


def _check_watcher(situation: Situation, login: Login, name: str) -> None:
    """Watching must be no way round the door, nor a way to speak under a player's name."""
    room = situation.room
    if login.guest and (access.needs_account(room) if room else not settings.GUESTS):
        raise Refusal("forbidden", "account_required")
    if room and (room.locked or situation.chat.nicknames or fold(name) in situation.names_in_play):
        raise refusal("join_first")


def _address(situation: Situation, message: Message, player: int) -> None:
    if situation.room is None:
        raise refusal("rooms_only")
    if not situation.chat.private:
        raise refusal("private_off")
    if message.player is None or message.role == Role.WATCHER:
        raise refusal("join_first")
    member = situation.person(player)
    if not member.playing and member.user_id != situation.room.host_id:
        raise Refusal("invalid", "no_such_player")
    if member.user_id == message.sender_id:
        raise refusal("yourself")
    if (member.user_id, message.sender_id) in situation.blocks:
        raise refusal("blocked")
    if (message.sender_id, member.user_id) in situation.blocks:
        raise refusal("you_blocked")
    message.recipient_id, message.to_player, message.to_name = member.user_id, player, member.name


def _cleaned(raw: str) -> str:
    text = raw.strip()
    if len(text) > settings.MAX_MESSAGE_LENGTH:
        raise refusal("too_long", limit=settings.MAX_MESSAGE_LENGTH, length=len(text))
    if _CONTROL.search(text):
        raise refusal("control_characters")
    if not fold(text):
        raise refusal("empty")
    return text


def _check_words(situation: Situation, message: Message) -> None:
    if situation.word_filter.find(message.name):
        raise refusal("filtered_name")
    if word := situation.word_filter.find(message.text):
        raise refusal("filtered", word=word)

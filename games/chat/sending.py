"""Who may say what, and to whom."""

import math

import regex
from django.conf import settings

from accounts.logins import Login
from accounts.names import fold
from accounts.rate_limits import Quota
from games.contract import Refusal
from games.rooms import permissions
from games.rooms.engine import clock

from .batch import Change, ChatBatch
from .commands import MODERATE, Say, refusal
from .models import Chat, Message

Role = Message.Role

_CONTROL = regex.compile(r"(?![\t\r\n])\p{Cc}")


def say(batch: ChatBatch, login: Login, command: Say) -> Change:
    if not batch.chat.enabled:
        raise refusal("chat_off")
    if login.user_id in batch.muted:
        raise refusal("muted")
    message = _signed(batch, login)
    if command.to is not None:
        _address(batch, message, command.to)
    message.text = _cleaned(command.text)
    if batch.chat.word_filter:
        _check_words(batch, message)
    deliveries = 2 if command.to else batch.audience
    _count_message(batch.chat.code, login.user_id, deliveries)

    def store(chat: Chat) -> None:
        message.chat, message.version, message.sent_at = chat, chat.next_version(), clock.wall()
        message.save()

    return store


def _signed(batch: ChatBatch, login: Login) -> Message:
    member = batch.member_of(login)
    name = member.name if member else login.name
    if batch.room and batch.room.host_id == login.user_id:
        role = Role.HOST
    elif login.may(MODERATE):
        role = Role.STAFF
    elif member and member.playing:
        role = Role.PLAYER
    else:
        role = Role.WATCHER
        _check_watcher(batch, login, name)
    player = member.pk if member else None
    return Message(sender_id=login.user_id, player=player, name=name, role=role)


def _check_watcher(batch: ChatBatch, login: Login, name: str) -> None:
    """A watcher must not get round the rules for joining, nor speak under a player's name."""
    room = batch.room
    if login.guest and (permissions.needs_account(room) if room else not settings.GUESTS):
        raise Refusal("forbidden", "account_required")
    if login.by_pass and room and room.is_public_play:
        raise Refusal("forbidden", "only_a_pass")
    if room and (room.locked or batch.chat.nicknames or fold(name) in batch.names_in_play):
        raise refusal("join_first")


def _address(batch: ChatBatch, message: Message, player: int) -> None:
    if batch.room is None:
        raise refusal("rooms_only")
    if not batch.chat.private:
        raise refusal("private_off")
    if message.player is None or message.role == Role.WATCHER:
        raise refusal("join_first")
    member = batch.person(player)
    if not member.playing and member.user_id != batch.room.host_id:
        raise Refusal("invalid", "no_such_player")
    if member.user_id == message.sender_id:
        raise refusal("yourself")
    if (member.user_id, message.sender_id) in batch.blocks:
        raise refusal("blocked")
    if (message.sender_id, member.user_id) in batch.blocks:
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


def _check_words(batch: ChatBatch, message: Message) -> None:
    if batch.word_filter.find(message.name):
        raise refusal("filtered_name")
    if word := batch.word_filter.find(message.text):
        raise refusal("filtered", word=word)


def _count_message(code: str, user_id: int, deliveries: int) -> None:
    """A message that one limit refuses costs nothing under the other."""
    own = Quota("chat-user", settings.CHAT_MESSAGES, settings.CHAT_SECONDS)
    rate = settings.CHAT_DELIVERIES_PER_SECOND
    # Where a single message is more than a second's worth, it takes several seconds' allowance.
    seconds = max(1, math.ceil(deliveries / rate))
    shared = Quota("chat-room", rate * seconds, seconds)
    for ask in (Quota.test, Quota.hit):
        if wait := ask(own, user_id, 1):
            raise refusal("too_fast", limit=own.amount, seconds=own.seconds, wait=wait)
        if wait := ask(shared, code, deliveries):
            raise refusal("too_busy", limit=rate, wait=wait)

"""What each reader of a chat has yet to be sent. Everything that keeps a message private is here.

A round costs the same few queries however many read, and encodes each message twice at most.
"""

import functools
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field

from django.db.models import Window
from django.db.models.functions import RowNumber
from msgspec.structs import replace

from accounts.logins import Login
from games.live.sockets.frames import encode
from games.rooms import permissions
from games.rooms.models import Member, Room

from . import frames
from .commands import MODERATE
from .models import Block, Chat, Message, MessageQuerySet, Mute

MOST_HISTORY, LEAST_HISTORY = 50, 10
# A whole venue may reconnect at once, so the larger it is, the less history each screen gets.
HISTORY_FRAMES = 10_000
# As many as a browser keeps.
HIDDEN_BY_A_BLOCK = 200


@dataclass(eq=False)
class Reader:
    login: Login
    # As last sent; None for a newcomer.
    status: frames.Status | None = None


@dataclass(frozen=True)
class Mark:
    """How far a process has read. The variant counts because it decides whether chat starts on."""

    version: int
    variant: str | None


@dataclass
class Round:
    mark: Mark
    outbox: dict[Reader, list[str]] = field(default_factory=lambda: defaultdict(list))
    statuses: dict[Reader, frames.Status] = field(default_factory=dict)


def read(
    code: str, since: Mark | None, readers: Sequence[Reader], newcomers: Sequence[Reader]
) -> Round:
    chat = Chat.at(code)
    news = Round(Mark(chat.version, chat.room.variant if chat.room else None))
    # Anything later is left to the next round, so nothing is sent twice.
    messages = Message.objects.filter(chat=code, version__lte=chat.version)
    if since and since != news.mark and readers:
        if chat.rules_version > since.version or since.variant != news.mark.variant:
            _update_statuses(news, chat, readers, messages)
        _deliver(news, chat, readers, list(messages.filter(version__gt=since.version)))
    if newcomers:
        _update_statuses(news, chat, newcomers, messages)
    if newcomers and chat.version:
        length = HISTORY_FRAMES // (len(readers) + len(newcomers))
        length = max(LEAST_HISTORY, min(MOST_HISTORY, length))
        _deliver(news, chat, newcomers, _history(messages.not_removed(), newcomers, length))
    return news


def shut_out(room: Room | None, logins: Iterable[Login]) -> set[int]:
    """Those of these users who may not read what is said to all: a locked room's onlookers."""
    if room is None or not room.locked:
        return set()
    user_ids = {login.user_id for login in logins if not permissions.owns(room, login, MODERATE)}
    seated = room.members.filter(status=Member.Status.PLAYING, user__in=user_ids)
    return user_ids - set(seated.values_list("user", flat=True))


def _deliver(
    news: Round, chat: Chat, readers: Sequence[Reader], messages: Collection[Message]
) -> None:
    by_user = defaultdict(list)
    for reader in readers:
        by_user[reader.login.user_id].append(reader)
    everyone = by_user.keys() - shut_out(chat.room, (reader.login for reader in readers))
    senders = {message.sender_id for message in messages}
    blocks = set(Block.objects.filter(user__in=senders).values_list("by", "user"))
    for message in sorted(messages, key=lambda message: message.version):
        sender, recipient = message.sender_id, message.recipient_id
        theirs, own = frames.about(message, own=False), frames.about(message, own=True)
        for user_id in everyone if recipient is None else {sender, recipient}:
            if message.removed or (user_id, sender) not in blocks:
                for reader in by_user.get(user_id, ()):
                    news.outbox[reader].append(own if user_id == sender else theirs)


def _history(messages: MessageQuerySet, readers: Sequence[Reader], length: int) -> set[Message]:
    """The latest public messages, and the latest that each reader sent or got in private."""
    history = set(messages.public().order_by("-version")[:length])
    user_ids = {reader.login.user_id for reader in readers}
    for side in ("sender", "recipient"):
        private = messages.exclude(recipient=None).filter(**{f"{side}__in": user_ids})
        age = Window(RowNumber(), partition_by=side, order_by="-version")
        history.update(private.alias(age=age).filter(age__lte=length))
    return history


def _update_statuses(
    news: Round, chat: Chat, readers: Sequence[Reader], messages: MessageQuerySet
) -> None:
    mutes = list(Mute.objects.filter(chat=chat.code).order_by("pk")) if chat.version else []
    muted = {mute.user_id for mute in mutes}
    blocks = defaultdict(list)
    user_ids = {reader.login.user_id for reader in readers}
    for block in Block.objects.filter(by__in=user_ids).order_by("pk"):
        blocks[block.by_id].append(block)
    status_with = functools.partial(
        frames.Status,
        enabled=chat.enabled,
        private=chat.private,
        word_filter=chat.word_filter,
        nicknames=chat.nicknames,
    )
    for reader in readers:
        login = reader.login
        owns = permissions.owns(chat.room, login, MODERATE) if chat.room else login.may(MODERATE)
        status = status_with(
            muted=login.user_id in muted,
            # A deputy sees only the mutes that they made.
            mutes=[_entry(mute) for mute in mutes if owns or mute.by_id == login.user_id],
            blocks=[_entry(block) for block in blocks[login.user_id]],
        )
        if status != reader.status:
            news.statuses[reader] = status
            news.outbox[reader].append(encode(replace(status, first=reader.status is None)))
            news.outbox[reader] += _newly_hidden(reader, blocks[login.user_id], messages)


def _newly_hidden(reader: Reader, blocks: list[Block], messages: MessageQuerySet) -> list[str]:
    known = reader.status
    blocked = [block.user_id for block in blocks if known and _entry(block) not in known.blocks]
    if not blocked:
        return []
    shown = messages.not_removed().visible_to(reader.login.user_id).filter(sender__in=blocked)
    ids = shown.order_by("-version").values_list("pk", flat=True)[:HIDDEN_BY_A_BLOCK]
    return [frames.removed(id) for id in ids]


def _entry(row: Mute | Block) -> frames.Entry:
    return frames.Entry(row.pk, row.name)

"""The host's controls, and what anyone can do about someone: block them or report them."""

from collections.abc import Callable

from django.conf import settings
from django.db import transaction
from msgspec.structs import asdict

from accounts.logins import Login
from accounts.models import User
from accounts.rate_limits import Limit
from games.rooms import permissions

from . import commands
from .batch import Change, ChatBatch
from .commands import refusal
from .models import Block, Chat, Message, MessageQuerySet, Mute, Report


def configure(batch: ChatBatch, command: commands.ConfigureChat) -> Change:
    if batch.room is None and (command.private or command.nicknames):
        raise refusal("rooms_only")
    chosen = {name: value for name, value in asdict(command).items() if value is not None}

    def switch(chat: Chat) -> None:
        for name, value in chosen.items():
            setattr(chat, "switched_on" if name == "enabled" else name, value)

    switch(batch.chat)  # For the rest of this batch.
    return _of_rules(switch)


def mute(batch: ChatBatch, login: Login, command: commands.MutePerson) -> Change:
    user_id, name = _target(batch, login, command)
    return mute_user(batch, login, user_id, name, as_staff=login.may(commands.MODERATE))


def mute_user(batch: ChatBatch, login: Login, user_id: int, name: str, *, as_staff: bool) -> Change:
    is_host = batch.room is not None and batch.room.host_id == user_id
    if not as_staff and (is_host or _moderates(user_id)):
        raise refusal("staff_only")
    batch.muted.add(user_id)
    row = Mute(chat_id=batch.chat.code, user_id=user_id, name=name, by_id=login.user_id)

    def write(chat: Chat) -> None:
        Mute.objects.bulk_create([row], ignore_conflicts=True)
        if as_staff:  # Even if the host was first, only staff may now undo it.
            Mute.objects.filter(chat=chat, user_id=user_id).update(by_id=login.user_id)

    return _of_rules(write)


def unmute(batch: ChatBatch, login: Login, command: commands.Unmute) -> Change:
    rows = Mute.objects.filter(chat=batch.chat.code, pk=command.entry)
    if batch.room and not permissions.owns(batch.room, login, commands.MODERATE):
        rows = rows.filter(by=login.user_id)  # A deputy may be the one who was muted.
    for user_id, by in rows.values_list("user", "by"):
        if not login.may(commands.MODERATE) and _moderates(by):
            raise refusal("staff_only")
        batch.muted.discard(user_id)
    return _of_rules(lambda chat: rows.delete())


def remove(batch: ChatBatch, login: Login, command: commands.RemoveMessage) -> Change:
    message = batch.message(command.message, login)
    return lambda chat: _remove(chat, Message.objects.filter(pk=message.pk))


def block(batch: ChatBatch, login: Login, command: commands.BlockPerson) -> Change:
    user_id, name = _target(batch, login, command)
    _count_complaint(login.user_id)
    row = Block(by_id=login.user_id, user_id=user_id, name=name)
    return _of_rules(lambda chat: Block.objects.bulk_create([row], ignore_conflicts=True))


def unblock(login: Login, command: commands.Unblock) -> Change:
    _count_complaint(login.user_id)
    return _of_rules(lambda chat: Block.objects.filter(by=login.user_id, pk=command.entry).delete())


def report(batch: ChatBatch, login: Login, command: commands.ReportMessage) -> Change:
    message = batch.message(command.message, login)
    if message.sender_id == login.user_id:
        raise refusal("yourself")
    _count_complaint(login.user_id)
    copy = Report(
        chat_id=message.chat_id,
        message=message.pk,
        sender_id=message.sender_id,
        name=message.name,
        text=message.text,
        private=message.recipient_id is not None,
        sent_at=message.sent_at,
        reporter_id=login.user_id,
        reason=command.reason.strip(),
    )

    def file(chat: Chat) -> None:
        Report.objects.bulk_create([copy], ignore_conflicts=True)

    return file


def remove_everywhere(messages: MessageQuerySet) -> None:
    for chat in Chat.objects.filter(code__in=messages.values("chat")):
        store(chat, lambda locked: _remove(locked, messages.filter(chat=locked)))


@transaction.atomic
def store(chat: Chat, change: Change) -> None:
    """For callers without a socket. Screens learn of it when their process next catches up."""
    locked = chat.locked()
    change(locked)
    locked.save()


def _count_complaint(user_id: int) -> None:
    limit = Limit("chat-complaints", settings.CHAT_COMPLAINTS_PER_MINUTE)
    if wait := limit.hit(user_id):
        raise refusal("too_many_actions", limit=limit.amount, wait=wait)


def _moderates(user_id: int) -> bool:
    staff = User.objects.filter(pk=user_id, is_staff=True).first()
    return staff is not None and staff.has_perm(commands.MODERATE)


def _remove(chat: Chat, messages: MessageQuerySet) -> None:
    messages.update(removed=True, text="", version=chat.next_version())


def _of_rules(write: Callable[[Chat], object]) -> Change:
    def change(chat: Chat) -> None:
        write(chat)
        chat.rules_version = chat.next_version()

    return change


def _target(
    batch: ChatBatch, login: Login, command: commands.MutePerson | commands.BlockPerson
) -> tuple[int, str]:
    """The user that the command means, and the name that they go by here."""
    if command.player and not command.message:
        member = batch.person(command.player)
        user_id, name = member.user_id, member.name
    elif command.message and not command.player:
        message = batch.message(command.message, login)
        user_id, name = message.sender_id, message.name
    else:
        raise refusal("whom")
    if user_id == login.user_id:
        raise refusal("yourself")
    assert user_id is not None
    return user_id, name

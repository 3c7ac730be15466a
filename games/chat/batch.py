"""All that a batch of commands is judged by, read once for the batch and under no lock."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import TypeAlias

from django.db.models import Q

from accounts.logins import Login
from accounts.names import fold
from games.contract import Refusal
from games.rooms import permissions
from games.rooms.commands import Request
from games.rooms.models import Member, Presence

from . import online
from .commands import refusal
from .models import Block, Chat, Message, Mute
from .reading import shut_out
from .word_filter import WordFilter

# What an accepted command does, once it has the chat's locked row.
Change: TypeAlias = Callable[[Chat], None]


class ChatBatch:
    def __init__(self, code: str, requests: Sequence[Request]) -> None:
        self.chat = Chat.at(code)
        self.room = self.chat.room
        self._logins = {request.login for request in requests if request.login}
        self._user_ids = {login.user_id for login in self._logins}
        self._commands = [request.command for request in requests]

    def check_may_enter(self, login: Login) -> None:
        if self.room and self.room.closed_at:
            raise Refusal("room_closed")
        if self.room:
            permissions.check_welcome(self.room, login, self.member_of(login))

    def member_of(self, login: Login) -> Member | None:
        return self._members_by_user.get(login.user_id)

    def person(self, player: int) -> Member:
        """The member with this id, who is somebody: not a computer, and not an emptied seat."""
        member = self._members.get(player)
        if member is None or member.user_id is None:
            raise Refusal("invalid", "no_such_player")
        return member

    def message(self, id: int, login: Login) -> Message:
        """One that they may not read is refused just like one that does not exist."""
        message = self._messages.get(id)
        if message and (
            (message.recipient_id is None and not shut_out(self.room, [login]))
            or login.user_id in (message.sender_id, message.recipient_id)
        ):
            return message
        raise refusal("no_such_message")

    @cached_property
    def muted(self) -> set[int]:
        mutes = Mute.objects.filter(chat=self.chat.code, user__in=self._user_ids)
        return set(mutes.values_list("user", flat=True))

    @cached_property
    def blocks(self) -> set[tuple[int, int]]:
        """Who has blocked whom, where either is a sender."""
        blocks = Block.objects.filter(Q(user__in=self._user_ids) | Q(by__in=self._user_ids))
        return set(blocks.values_list("by", "user"))

    @cached_property
    def names_in_play(self) -> set[str]:
        """Those of the senders' own names that a player goes by."""
        members = [member.name for member in self._members.values()]
        names = map(fold, [*members, *(login.name for login in self._logins)])
        playing = Member.objects.filter(room=self.room, status=Member.Status.PLAYING)
        return set(playing.filter(folded_name__in=names).values_list("folded_name", flat=True))

    @cached_property
    def word_filter(self) -> WordFilter:
        return WordFilter.load()

    @cached_property
    def audience(self) -> int:
        """How many a public message goes to, on all processes."""
        if self.room is None:
            return len(online.visitor_ids())
        return Presence.objects.filter(room=self.room).count()

    @cached_property
    def _members(self) -> dict[int, Member]:
        wanted = Q(user__in=self._user_ids) | Q(pk__in=self._named("to") | self._named("player"))
        return Member.objects.filter(wanted, room=self.room).in_bulk() if self.room else {}

    @cached_property
    def _members_by_user(self) -> dict[int | None, Member]:
        return {member.user_id: member for member in self._members.values()}

    @cached_property
    def _messages(self) -> dict[int, Message]:
        messages = Message.objects.not_removed().filter(chat=self.chat.code)
        return messages.in_bulk(self._named("message"))

    def _named(self, field: str) -> set[int]:
        return {id for command in self._commands if (id := getattr(command, field, None))}

"""Chat's write path: judge a batch under no lock, then store what was accepted.

SQLite has one write lock, which answers need too. So the transaction holds nothing but the writes,
and a batch of refusals opens none.
"""

import logging
from collections.abc import Mapping, Sequence
from types import MappingProxyType

from django.db import transaction

from accounts import logins, sql
from accounts.logins import Login
from games.contract import Command, Control, Refusal
from games.rooms import permissions
from games.rooms.actions import dispatch
from games.rooms.commands import Request
from games.rooms.engine.receipts import Receipts

from . import commands, moderation, sending
from .batch import Change, ChatBatch
from .models import Chat

logger = logging.getLogger(__name__)


def commit(
    code: str,
    requests: Sequence[Request],
    denials: Mapping[Request, Refusal] = MappingProxyType({}),
) -> dict[Request, Refusal]:
    """Returns the refusals; the other requests are committed.

    `denials` must name each control that its sender may not send now.
    """
    batch = ChatBatch(code, requests)
    receipts = Receipts(batch.chat.room_id or 0, requests).load()
    lapsed = logins.lapsed(request.login for request in requests if request.login)
    changes, refusals = {}, {}
    for request in requests:
        assert request.login is not None
        try:
            if request.login in lapsed:
                raise Refusal(lapsed[request.login])
            batch.check_may_enter(request.login)
            if not receipts.already_done(request):
                if request in denials:
                    raise denials[request]
                changes[request] = _judge(batch, request.login, request.command)
                receipts.issue(request)
        except Refusal as refusal:
            refusals[request] = refusal
    if changes:
        refusals |= _store(batch.chat, changes)
    for request in changes:
        if request.login and isinstance(request.command, Control) and request not in refusals:
            logger.info("room %s: %r by user %s", code, request.command, request.login.user_id)
    return refusals


@transaction.atomic
def _store(chat: Chat, changes: Mapping[Request, Change]) -> dict[Request, Refusal]:
    chat = chat.locked()
    # Read again under the lock: a command may have been resent to another process meanwhile.
    receipts, refusals = Receipts(chat.room_id or 0, changes).load(), {}
    for request, change in changes.items():
        try:
            if not receipts.already_done(request):
                change(chat)
                _log_if_by_staff(chat, request)
                receipts.issue(request)
        except Refusal as refusal:
            refusals[request] = refusal
    sql.write(receipts.writes())
    chat.save()
    return refusals


def _log_if_by_staff(chat: Chat, request: Request) -> None:
    login, command = request.login, request.command
    if login and login.permissions and permissions.acts_as_staff(chat.room, login, command):
        dispatch.log_staff_action(login, chat.room or chat, command)


def _judge(batch: ChatBatch, login: Login, command: Command) -> Change:
    match command:
        case commands.Say():
            return sending.say(batch, login, command)
        case commands.BlockPerson():
            return moderation.block(batch, login, command)
        case commands.Unblock():
            return moderation.unblock(login, command)
        case commands.ReportMessage():
            return moderation.report(batch, login, command)
        case commands.ConfigureChat():
            return moderation.configure(batch, command)
        case commands.MutePerson():
            return moderation.mute(batch, login, command)
        case commands.Unmute():
            return moderation.unmute(batch, login, command)
        case commands.RemoveMessage():
            return moderation.remove(batch, login, command)
    raise TypeError(command)

"""How long chat is kept, and what becomes of it when its user is merged, leaves or asks for it."""

from datetime import timedelta
from typing import Any

from django.conf import settings
from django.db import transaction
from django.db.models import F, Q

from accounts.models import User
from accounts.personal_data import DELETED_NAME
from games.rooms.deletion import delete_in_parts
from games.rooms.engine import clock
from games.rooms.models import Room

from . import moderation
from .models import Block, Chat, Message, Mute, Report

HANDLED_REPORTS_KEPT_FOR = timedelta(days=90)


def prune() -> None:
    days = min(settings.CHAT_DAYS, settings.KEEP_DAYS or settings.CHAT_DAYS)
    delete_in_parts(Message.objects.filter(sent_at__lt=clock.wall() - timedelta(days=days)))
    Report.objects.filter(handled_at__lt=clock.wall() - HANDLED_REPORTS_KEPT_FOR).delete()


def empty_room(room: Room, **kwargs: Any) -> None:
    """Even if a report keeps the room itself."""
    Message.objects.filter(chat__room=room).delete()
    Mute.objects.filter(chat__room=room).delete()


def erase_messages(user: User, **kwargs: Any) -> None:
    moderation.remove_everywhere(Message.objects.not_removed().filter(sender=user))


def keep_switch(room: Room, **kwargs: Any) -> None:
    """Chat stays on or off in a room's next game, whatever that game's default."""
    chat = Chat(code=room.code, room=room).locked()
    chat.switched_on = chat.enabled
    chat.save(update_fields=["switched_on"])


def follow_merge(user: User, **kwargs: Any) -> None:
    """A guest who logs in keeps their conversations and blocks, and escapes no mute or block."""
    guest, account = user.pk, user.merged_into_id
    if account is None:
        return
    Message.objects.filter(sender=guest).update(sender=account)
    Message.objects.filter(recipient=guest).update(recipient=account)
    Report.objects.filter(sender=guest).update(sender=account)
    for model, side, other in (
        (Mute, "user", "chat"),
        (Block, "user", "by"),
        (Block, "by", "user"),
    ):
        already = model.objects.filter(**{side: account}).values(other)
        rows = model.objects.filter(**{side: guest}).exclude(**{f"{other}__in": already})
        rows.update(**{side: account})
    Block.objects.filter(by=account, user=account).delete()


def export(user: User, **kwargs: Any) -> dict[str, Any]:
    messages = (
        Message.objects.not_removed().filter(Q(sender=user) | Q(recipient=user)).order_by("pk")
    )
    reports = Report.objects.filter(Q(reporter=user) | Q(reporter__merged_into=user)).order_by("pk")
    return {
        "messages": messages.values("name", "to_name", "text", "sent_at", room=F("chat")),
        "blocked": Block.objects.filter(by=user).values_list("name", flat=True),
        "reports_made": reports.values("name", "text", "reason", "reported_at"),
    }


def forget(user: User, **kwargs: Any) -> None:
    """What was reported stays with staff, or deleting an account would undo a report."""
    sent = Message.objects.filter(sender=user)
    # Screens are told afterwards: this transaction holds the user, and must lock no chat as well.
    transaction.on_commit(lambda: moderation.remove_everywhere(sent), robust=True)
    sent.update(removed=True, text="", name=DELETED_NAME)
    Message.objects.filter(recipient=user).update(to_name=DELETED_NAME)
    Report.objects.filter(sender=user).update(name=DELETED_NAME)
    Mute.objects.filter(user=user).delete()
    Block.objects.filter(Q(by=user) | Q(user=user)).delete()

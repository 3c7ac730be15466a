"""A player's hands, when they download their data or delete their account."""

from datetime import datetime
from typing import Any

from django.db.models import F

from accounts.models import User
from accounts.personal_data import in_batches
from games.rooms.actions.account_changes import anonymise
from games.rooms.deletion import delete_in_parts
from games.rooms.models import Member, Room

from . import phh
from .models import Holding, PlayedHand, Tally


def own_data(user: User, **kwargs: Any) -> dict[str, object]:
    holdings = Holding.objects.of(user.pk).prefetch_related("hand__holdings__member").reverse()
    tallies = Tally.objects.filter(member__user=user).order_by("pk")
    return {
        "poker_hands": map(phh.one_hand, in_batches(holdings)),
        "poker_nights": tallies.values("brought", "took", "place", room=F("match__room")),
    }


def disown(user: User, **kwargs: Any) -> None:
    """The hands stay in the other players' histories, without the deleted account's name."""
    holdings = Holding.objects.filter(user=user)
    anonymise(Member.objects.filter(user=None, pk__in=holdings.values("member")))
    holdings.update(user=None)


def expire_hands(cutoff: datetime) -> None:
    delete_in_parts(PlayedHand.objects.filter(ended_at__lt=cutoff))


def delete_hands(room: Room, **kwargs: Any) -> None:
    """Even if a chat report keeps the room itself."""
    PlayedHand.objects.filter(room=room).delete()

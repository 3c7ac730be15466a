from django import template
from django.db.models import F, QuerySet

from games.rooms.models import Room

from ..models import Tally

register = template.Library()


@register.filter
def tallies(room: Room) -> QuerySet[Tally]:
    """By match, the winners first."""
    rows = Tally.objects.filter(match__room=room).select_related("match", "member")
    return rows.order_by("match", "place", F("brought") - F("took"), "pk")

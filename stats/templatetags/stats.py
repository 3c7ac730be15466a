from django import template
from django.template.defaultfilters import floatformat

from accounts.models import User
from games.rooms.models import Room

from .. import profiles
from ..report.views import rooms_with_reports, with_titles

ON_THE_FRONT_PAGE = 3

register = template.Library()
register.simple_tag(profiles.sheet, name="answer_sheet")


@register.simple_tag
def latest_reports(user: User) -> list[tuple[Room, list[str]]]:
    return with_titles(rooms_with_reports(user.pk)[:ON_THE_FRONT_PAGE])


@register.filter
def three_digits(rank: int) -> str:
    return f"{rank:03}"


@register.filter
def number(value: float) -> str:
    return floatformat(value, "1g" if isinstance(value, float) else "0g").replace("-", "−")


@register.filter
def signed(points: int) -> str:
    return f"+{number(points)}" if points > 0 else number(points)


@register.filter
def percent(share: float) -> str:
    return f"{share:.0%}"

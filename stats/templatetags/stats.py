from django import template
from django.template.defaultfilters import floatformat

from .. import profiles

register = template.Library()
register.simple_tag(profiles.sheet, name="answer_sheet")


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

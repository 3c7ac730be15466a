from django import template
from django.core.paginator import Page
from django.template.defaultfilters import floatformat
from django.template.defaulttags import querystring

from .. import answers

register = template.Library()
register.simple_tag(answers.sheet, name="answer_sheet")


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


@register.filter
def nearby(page: "Page[object]") -> list[int | str]:
    return list(page.paginator.get_elided_page_range(page.number, on_each_side=1, on_ends=1))


@register.simple_tag(takes_context=True)
def page_query(context: template.RequestContext, parameter: str, number: int) -> str:
    """Django's `querystring` cannot take a parameter's name from a variable."""
    return querystring(context, None, **{parameter: number})

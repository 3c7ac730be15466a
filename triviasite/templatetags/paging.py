from typing import Any

from django import template
from django.core.paginator import Page
from django.template.defaulttags import querystring

register = template.Library()


@register.inclusion_tag("pager.html", takes_context=True)
def pager(
    context: template.RequestContext, page: "Page[Any]", anchor: str = "", parameter: str = "page"
) -> dict[str, Any]:
    """A page that has several lists gives each its own `parameter`."""

    def address(number: int) -> str:
        return f"{querystring(context, None, **{parameter: number})}#{anchor}"

    return {
        "page": page,
        "anchor": anchor,
        "parameter": parameter,
        "others": [each for each in context.request.GET.items() if each[0] != parameter],
        "previous": page.has_previous() and address(page.number - 1),
        "next": page.has_next() and address(page.number + 1),
    }

from itertools import zip_longest
from typing import Any

from django import template
from django.contrib.auth.models import AnonymousUser
from django.templatetags.static import static
from django.utils.formats import get_format
from django.utils.html import format_html_join
from django.utils.safestring import mark_safe

from accounts.models import User
from games.questions import KINDS, Item, Question
from games.questions.kinds.typed import MAX_TYPED_LENGTH
from games.questions.rendering import render
from games.rooms.models import Room

from .. import own
from ..models import Quiz
from ..text import digest

ON_THE_FRONT_PAGE = 3

register = template.Library()
register.simple_tag(lambda: MAX_TYPED_LENGTH, name="max_typed_length")
register.filter(digest)


@register.filter
def written_in(text: str, question: Any) -> str:
    """One of a question's texts, with any formulas and code that it has."""
    return mark_safe(render(text)) if question.rich else text


@register.filter
def key_in(text: str, question: Any) -> str:
    return written(text) if question.payload.field == "number" else written_in(text, question)


@register.filter
def answered_in(text: str, question: Any) -> str:
    """A player's own words stay as they were typed."""
    return text if question.payload.field == "text" else key_in(text, question)


@register.simple_tag
def answers_of(question: Question) -> list[tuple[str, bool, str]]:
    """Each of its answers as its author gave it, whether that is right, and its picture."""
    item = Item.of(question)
    rows = enumerate(zip_longest(item.choices, item.pictures, fillvalue=""))
    return [(text, index in item.correct, picture) for index, (text, picture) in rows]


@register.simple_tag
def value_of(values: dict[str, str], name: str, number: str) -> str:
    """Of a field in one of the editor's numbered rows."""
    return values.get(f"{name}_{number}", "")


@register.filter
def written(number: str | float) -> str:
    """A stored number with the reader's decimal mark."""
    text = number if isinstance(number, str) else f"{number:.12g}"
    return text.replace(".", get_format("DECIMAL_SEPARATOR"))


@register.simple_tag
def question_scripts() -> str:
    """Each kind's browser module. They must come before the page's own."""
    addresses = ([static(f"js/questions/kinds/{name}.js")] for name in KINDS)
    return format_html_join("\n", '<script type="module" src="{}"></script>', addresses)


@register.simple_tag
def quizzes_to_choose(room: Room, user: User | AnonymousUser) -> list[tuple[int, str]]:
    """Only the host sees their titles: not a deputy, nor staff."""
    return own.titles(room.host_id) if room.host_id and user.pk == room.host_id else []


@register.simple_tag
def latest_quizzes(user: User) -> list[Quiz]:
    return [] if user.is_guest else list(Quiz.objects.of(user.pk)[:ON_THE_FRONT_PAGE])

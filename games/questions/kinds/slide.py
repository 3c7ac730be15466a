from collections.abc import Callable, Collection

from ..text import gettext_noop
from .base import Keyless, Mark


class Slide(Keyless[None], frozen=True, tag="slide"):
    """Its title is the question's text, and its own text is the explanation."""

    label = gettext_noop("Slide")
    advice = gettext_noop("A title, text and media, with no answer. With seconds, it counts down.")
    field = ""
    # Long enough for a break.
    most_seconds = 3_600

    def judge(self, rivals: Collection[None]) -> Callable[[None], Mark]:
        return lambda _given: None

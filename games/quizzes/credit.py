"""Open Trivia DB's licence asks for credit wherever its questions go."""

from django.utils.translation import gettext, gettext_noop
from msgspec.structs import replace

from .formats import Reading
from .items import Item

CREDIT = gettext_noop("Question from Open Trivia DB (opentdb.com), under CC BY-SA 4.0.")


def is_from_opentdb(reading: Reading) -> bool:
    return reading.format == "Open Trivia DB"


def credit_line() -> str:
    return gettext(CREDIT)


def with_credit(item: Item) -> Item:
    """As its explanation, Open Trivia DB's credit is shown at the reveal and survives exports."""
    return replace(item, explanation=CREDIT)

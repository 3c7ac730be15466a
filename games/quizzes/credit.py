"""Open Trivia DB's licence asks for credit wherever its questions go."""

from django.utils.translation import gettext as _
from msgspec.structs import replace

from .files import Reading
from .items import Item


def is_from_opentdb(reading: Reading) -> bool:
    return reading.format == "Open Trivia DB"


def credit_line() -> str:
    return _("Question from Open Trivia DB (opentdb.com), under CC BY-SA 4.0.")


def with_credit(item: Item) -> Item:
    """As its explanation, Open Trivia DB's credit is shown at the reveal and survives exports."""
    return replace(item, explanation=credit_line())

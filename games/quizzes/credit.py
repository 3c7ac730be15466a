"""Open Trivia DB's licence asks for credit wherever its questions go.

In an own quiz the credit is the explanation, so it is shown at the reveal and survives exports.
"""

from django.utils.translation import gettext, gettext_noop

CREDIT = gettext_noop("Question from Open Trivia DB (opentdb.com), under CC BY-SA 4.0.")


def credit_line() -> str:
    return gettext(CREDIT)

"""The limits on the bank's questions and on titles, and how the bank knows a question again."""

import hashlib

from games.questions.text import tidy

MAX_TITLE_LENGTH = 120
MAX_TEXT_LENGTH = 500
MAX_CHOICE_LENGTH = 200


def fingerprint_of(text: str, right: str) -> str:
    # The answer counts too: many different questions read "Which of these is a mammal?"
    identity = f"{tidy(text)}\n{tidy(right)}".casefold()
    return hashlib.sha256(identity.encode()).hexdigest()


def digest(text: str) -> str:
    """For a form to say which version of something it was filled in from."""
    return hashlib.sha256(text.encode()).hexdigest()[:16]

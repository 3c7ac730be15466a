"""Limits, as bounds of a schema: a later release may loosen one, and never tighten it."""

from games.live.sockets import parsing
from games.questions.kinds import typed
from games.questions.kinds.base import MAX_CHOICES, MIN_CHOICES
from games.questions.kinds.typed import MAX_ACCEPTED_ANSWERS
from games.questions.question import (
    MAX_ALT_LENGTH,
    MAX_ANSWER_LENGTH,
    MAX_EXPLANATION_LENGTH,
    MAX_QUESTION_LENGTH,
    MAX_SECONDS,
    MIN_SECONDS,
)
from games.quizzes import pictures, text
from games.quizzes.text import MAX_TITLE_LENGTH
from games.trivia.rules import corrections, marking, showing
from stats.report import api, report, tables


def bound_of(variable):
    """What a numeric variable's default is. For nearly all, more allows more."""
    others = {"TRIVIASITE_CHAT_SECONDS": "minimum", "TRIVIASITE_TRUSTED_PROXIES": "default"}
    return others.get(variable, "maximum")


def fixed():
    """Those that are neither a setting nor part of a command's schema."""
    most = {
        "a command's id": parsing.MAX_ID_LENGTH,
        "a typed answer": typed.MAX_TYPED_LENGTH,
        "answers accepted by the host": marking.MAX_ACCEPTED,
        "answers shown by the host": showing.MAX_SHOWN,
        "an adjustment": corrections.MAX_ADJUSTMENT,
        "a title": MAX_TITLE_LENGTH,
        "a question": MAX_QUESTION_LENGTH,
        "a choice": MAX_ANSWER_LENGTH,
        "an explanation": MAX_EXPLANATION_LENGTH,
        "a picture's description": MAX_ALT_LENGTH,
        "a picture's pixels": pictures.MAX_PIXELS,
        "a typed question's answers": MAX_ACCEPTED_ANSWERS,
        "a question in the bank": text.MAX_TEXT_LENGTH,
        "a choice in the bank": text.MAX_CHOICE_LENGTH,
        "rounds in a report": report.ROUNDS_IN_DETAIL,
        "answers in report.xlsx": tables.MAX_WORKBOOK_ANSWERS,
        "answers in answers.csv": api.MAX_CSV_ANSWERS,
    }
    return {name: {"maximum": limit} for name, limit in most.items()} | {
        "choices": {"minimum": MIN_CHOICES, "maximum": MAX_CHOICES},
        "a question's seconds": {"minimum": MIN_SECONDS, "maximum": MAX_SECONDS},
    }

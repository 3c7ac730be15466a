"""Saving what a file held: as someone's own quiz, or into the bank."""

import math
import re
import time
from collections.abc import Callable, Mapping

from django.utils.translation import gettext as _
from msgspec.structs import replace

from accounts.models import User
from games.questions import Item
from games.questions.text import tidy

from . import pictures, quota
from .credit import CREDIT
from .formats import Origin, Reading, Skipped, Unreadable
from .models import Difficulty, Question, Source
from .text import MAX_CHOICE_LENGTH, MAX_TEXT_LENGTH, fingerprint_of

GENERAL_KNOWLEDGE = 9
NAMES_OTHER_CHOICES = re.compile(r"(both )?[a-d](, [a-d])?,? (and|&) [a-d]\.?", re.IGNORECASE)


def prepare_for_owner(reading: Reading, owner: User, *, seconds: float = math.inf) -> None:
    """Store the pictures, and give the items their ids. A bad picture costs only itself.

    Raises quota.Full first, since the pictures of a quiz that is refused would still take up room.
    """
    quota.check_new_quiz(owner.pk)
    quota.check_questions(owner.pk, reading.questions())
    ids, problems = _store_pictures(reading.pictures, owner, seconds)
    for origin, item in zip(reading.origins, reading.items, strict=True):
        if item.picture in problems:
            reading.note(origin.where, _("Its picture was left out. %s") % problems[item.picture])
    reading.items = [replace(item, picture=ids.get(item.picture or "")) for item in reading.items]
    reading.pictures = {}
    if _is_from_opentdb(reading):
        reading.items = [replace(item, explanation=CREDIT) for item in reading.items]


def _store_pictures(
    named: Mapping[str, bytes], owner: User, seconds: float
) -> tuple[dict[str, str], dict[str, str]]:
    ids, problems = {}, {}
    deadline = time.monotonic() + seconds
    for name in named:
        try:
            if time.monotonic() >= deadline:
                raise pictures.BadPicture(_("The pictures before it took too long to read."))
            ids[name] = pictures.store(owner, named[name])
        except (pictures.BadPicture, quota.Full, Unreadable) as error:
            problems[name] = str(error)
    return ids, problems


def narrow_for_bank(reading: Reading) -> None:
    """Skip the questions that the bank cannot hold. This needs no database."""
    _skip(reading, _misfit)
    for origin, item in zip(reading.origins, reading.items, strict=True):
        if item.explanation or item.seconds or item.weight != 1:
            reading.note(origin.where, _("The bank keeps no time, points or explanation."))
    if not all(origin.category and origin.difficulty for origin in reading.origins):
        defaults = _(
            "With no known category or difficulty, a question is General Knowledge, medium."
        )
        reading.note(_("the file"), defaults)


def add_to_bank(reading: Reading) -> None:
    """Save a narrowed reading, skipping the questions that the bank has."""
    known = set(Question.objects.values_list("fingerprint", flat=True))

    def repeated(item: Item) -> str | None:
        if (fingerprint := _fingerprint(item)) in known:
            return _("The bank has this question, perhaps edited or retired.")
        known.add(fingerprint)
        return None

    _skip(reading, repeated)
    source = Source.OPENTDB if _is_from_opentdb(reading) else Source.STAFF
    pairs = zip(reading.origins, reading.items, strict=True)
    questions = [_question(origin, item, source) for origin, item in pairs]
    Question.objects.bulk_create(questions, batch_size=500, ignore_conflicts=True)


def _skip(reading: Reading, objection: Callable[[Item], str | None]) -> None:
    """Both the kept and the skipped stay in the file's order."""
    pairs = list(zip(reading.origins, reading.items, strict=True))
    reading.origins, reading.items = [], []
    for origin, item in pairs:
        if reason := objection(item):
            skipped_before = origin.place - len(reading.items)
            reading.skipped.insert(skipped_before, Skipped(origin.where, reason))
        else:
            reading.origins.append(origin)
            reading.items.append(item)


def _misfit(item: Item) -> str | None:
    choices = {tidy(choice) for choice in item.choices}
    if (item.kind, len(item.choices), len(choices), len(item.correct)) != ("choice", 4, 4, 1):
        return _("The bank takes only questions with one right answer among four.")
    if item.picture:
        return _("The bank takes no pictures.")
    if len(tidy(item.text)) > MAX_TEXT_LENGTH or max(map(len, choices)) > MAX_CHOICE_LENGTH:
        message = _("The bank takes %(text)d characters for a question and %(choice)d a choice.")
        return message % {"text": MAX_TEXT_LENGTH, "choice": MAX_CHOICE_LENGTH}
    if any(NAMES_OTHER_CHOICES.fullmatch(choice) for choice in choices):
        return _("A choice names others by letter, and the bank shuffles them.")
    return None


def _fingerprint(item: Item) -> str:
    return fingerprint_of(item.text, item.choices[item.correct[0]])


def _question(origin: Origin, item: Item, source: Source) -> Question:
    choices = [tidy(choice) for choice in item.choices]
    return Question(
        text=tidy(item.text),
        right=choices.pop(item.correct[0]),
        wrong=choices,
        category=origin.category or GENERAL_KNOWLEDGE,
        difficulty=origin.difficulty or Difficulty.MEDIUM,
        source=source,
        fingerprint=_fingerprint(item),
    )


def _is_from_opentdb(reading: Reading) -> bool:
    return reading.format == "Open Trivia DB"

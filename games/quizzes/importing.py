"""Between files and the database: saving what one held, as a quiz or into the bank, and back."""

import math
import re
import time
from collections.abc import Callable, Iterable, Iterator
from tempfile import TemporaryFile
from typing import IO

from django.utils.text import capfirst
from django.utils.translation import gettext as _
from msgspec.structs import replace

from accounts.models import User
from games.questions import Item
from games.questions.text import tidy

from . import clips, own, pictures, quota
from .credit import CREDIT
from .formats import Entry, Reading, Unreadable, read_file, write_archive
from .models import Difficulty, Picture, Question, Quiz, Source
from .text import MAX_CHOICE_LENGTH, MAX_TEXT_LENGTH, fingerprint_of

GENERAL_KNOWLEDGE = 9
NAMES_OTHER_CHOICES = re.compile(r"(both )?[a-d](, [a-d])?,? (and|&) [a-d]\.?", re.IGNORECASE)
# A small archive can hold thousands of pictures that each take a second to decode.
SECONDS_FOR_PICTURES = 30


def printed(item: Item) -> dict[str, object]:
    """As `import_quiz --json` and the API give it."""
    names = ("text", "kind", "choices", "correct", "seconds", "explanation")
    return {name: getattr(item, name) for name in names} | {"round": item.round or None}


def why_nothing_was_read(reading: Reading) -> str | None:
    if reading.items:
        return None
    causes = [*reading.doubts.values(), *(": ".join(each) for each in reading.skipped[:1])]
    return " ".join(
        [_("The file has no question that can be imported."), *map(capfirst, causes[:1])]
    )


def save(reading: Reading, owner: User) -> Quiz:
    title = reading.title or _("Quiz")
    return own.create(owner, title, reading.questions(), shuffle=reading.plays_shuffled)


def prepare_for_owner(reading: Reading, owner: User, *, seconds: float = math.inf) -> None:
    """Store the pictures, and give the entries their ids. A bad picture costs only itself.

    Raises quota.Full first, since the pictures of a quiz that is refused would still take up room.
    """
    quota.check_new_quiz(owner.pk)
    quota.check_questions(owner.pk, reading.questions())
    ids, problems = _store_media(reading, owner, seconds)
    for entry in reading.entries:
        for name in entry.files & problems.keys():
            entry.note(_("A picture or a clip was left out. %s") % problems[name])
        entry.picture = ids.get(entry.picture or "")
        entry.item = entry.item and entry.item.with_files(ids)
        if entry.item and _is_from_opentdb(reading):
            entry.item = replace(entry.item, explanation=CREDIT)
    reading.pictures, reading.clips = {}, {}


def _store_media(
    reading: Reading, owner: User, seconds: float
) -> tuple[dict[str, str], dict[str, str]]:
    ids, problems = {}, {}
    deadline = time.monotonic() + seconds
    for name in dict.fromkeys(name for entry in reading.entries for name in entry.files):
        try:
            if time.monotonic() >= deadline:
                raise pictures.BadPicture(_("The pictures before it took too long to read."))
            if name in reading.clips:
                ids[name] = clips.store(owner, reading.clips[name]).pk
            elif name in reading.pictures:
                ids[name] = pictures.store(owner, reading.pictures[name])
        except (pictures.BadPicture, clips.BadClip, quota.Full, Unreadable) as error:
            problems[name] = str(error)
    return ids, problems


def export(quiz: Quiz) -> IO[bytes]:
    """Its archive, in a temporary file."""
    pictures = {picture.pk: f"{picture.pk}.webp" for picture in quiz.pictures().only("pk")}
    stored = quiz.clips().in_bulk()
    names = pictures | {
        id: f"{id}.{each.content_type.partition('/')[2].replace('mpeg', 'mp3')}"
        for id, each in stored.items()
    }

    def contents() -> Iterator[tuple[str, Iterable[bytes]]]:
        for id, name in pictures.items():
            yield name, [bytes(Picture.objects.get(pk=id).content)]
        for id, clip in stored.items():
            with clip.file.open("rb") as file:
                yield names[id], file.chunks()

    file = TemporaryFile()  # noqa: SIM115
    items = [item.with_files(names) for item in quiz.items()]
    write_archive(file, quiz.title, items, contents(), shuffle=quiz.shuffle)
    file.seek(0)
    return file


def copy(quiz: Quiz, owner: User) -> Quiz:
    """For someone else, who gets their own pictures and clips, within their own quota."""
    with export(quiz) as file:
        reading = read_file(file)
        prepare_for_owner(reading, owner)
    if reading.notes:
        raise quota.Full(reading.notes[0].text)
    return save(reading, owner)


def narrow_for_bank(reading: Reading) -> None:
    """Skip the questions that the bank cannot hold. This needs no database."""
    _skip(reading, _misfit)
    kept = [(entry, entry.item) for entry in reading.entries if entry.item]
    for entry, item in kept:
        if item.explanation or item.seconds or item.weight != 1:
            entry.note(_("The bank keeps no time, points or explanation."))
    if not all(entry.category and entry.difficulty for entry, _item in kept):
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
    questions = [_question(entry, entry.item, source) for entry in reading.entries if entry.item]
    Question.objects.bulk_create(questions, batch_size=500, ignore_conflicts=True)


def _skip(reading: Reading, objection: Callable[[Item], str | None]) -> None:
    for entry in reading.entries:
        if entry.item and (reason := objection(entry.item)):
            entry.skip(reason)


def _misfit(item: Item) -> str | None:
    choices = {tidy(choice) for choice in item.choices}
    if (item.kind, len(item.choices), len(choices), len(item.correct)) != ("choice", 4, 4, 1):
        return _("The bank takes only questions with one right answer among four.")
    if item.picture or item.pictures or item.clip:
        return _("The bank takes no pictures.")
    if len(tidy(item.text)) > MAX_TEXT_LENGTH or max(map(len, choices)) > MAX_CHOICE_LENGTH:
        message = _("The bank takes %(text)d characters for a question and %(choice)d a choice.")
        return message % {"text": MAX_TEXT_LENGTH, "choice": MAX_CHOICE_LENGTH}
    if any(NAMES_OTHER_CHOICES.fullmatch(choice) for choice in choices):
        return _("A choice names others by letter, and the bank shuffles them.")
    return None


def _fingerprint(item: Item) -> str:
    return fingerprint_of(item.text, item.choices[item.correct[0]])


def _question(entry: Entry, item: Item, source: Source) -> Question:
    choices = [tidy(choice) for choice in item.choices]
    return Question(
        text=tidy(item.text),
        right=choices.pop(item.correct[0]),
        wrong=choices,
        category=entry.category or GENERAL_KNOWLEDGE,
        difficulty=entry.difficulty or Difficulty.MEDIUM,
        source=source,
        fingerprint=_fingerprint(item),
    )


def _is_from_opentdb(reading: Reading) -> bool:
    return reading.format == "Open Trivia DB"

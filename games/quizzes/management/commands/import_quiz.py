import json
import re
from argparse import ArgumentParser, BooleanOptionalAction
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path
from typing import IO, Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError
from django.db import DatabaseError
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.models import User
from games.quizzes import formats, importing, quota
from games.quizzes.editor.forms import OptionsForm
from games.quizzes.formats.keys import SENSES

# For each thing that a file can leave in doubt.
FLAGS = {
    "columns": "--columns question,choice,choice,key",
    "keys": "--keys 0, --keys 1, --keys letter, --keys text",
    "decimal_mark": "--decimal-mark . --decimal-mark ,",
}


class Command(BaseCommand):
    help = "Imports a quiz file, as someone's own quiz or into the question bank."
    # The checks would open the database, which a dry run does without.
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")
        target = parser.add_mutually_exclusive_group()
        target.add_argument("--owner", metavar="NAME", help="Save it as this user's quiz.")
        target.add_argument("--bank", action="store_true", help="Add it to the question bank.")
        parser.add_argument("--dry-run", action="store_true", help="Read it, and save nothing.")
        parser.add_argument("--json", action="store_true", help="Print the questions as JSON.")
        roles = ", ".join(filter(None, OptionsForm.ROLES))
        parser.add_argument(
            "--columns", metavar="ROLE,…", help=f"What each column holds: {roles}, or nothing."
        )
        parser.add_argument(
            "--header", action=BooleanOptionalAction, help="With --columns: is row 1 a header?"
        )
        parser.add_argument(
            "--keys",
            choices=SENSES,
            help="Keys count from 1 or 0, or are letters or choices' text.",
        )
        parser.add_argument("--decimal-mark", choices=[".", ","])
        parser.add_argument(
            "--answer",
            action="append",
            default=[],
            metavar="PLACE=KEY",
            help="The right answer of the question at this line or row, as in 12=B.",
        )

    def handle(
        self, *, file: Path, owner: str | None, bank: bool, dry_run: bool, **options: Any
    ) -> None:
        if not (dry_run or owner or bank):
            raise CommandError(_("Give --owner NAME, --bank or --dry-run."))
        with _opened(Path(file)) as opened:
            reading = formats.read_file(opened, OptionsForm.from_flags(options, options["header"]))
            for answer in options["answer"]:
                _set_answer(reading, answer)
            reading.entitle(Path(file).stem)
            # What the bank then skips was still read, so importing a file twice is no failure.
            problem = importing.why_nothing_was_read(reading)
            if bank:
                importing.narrow_for_bank(reading)
            if reading.items and not dry_run:
                _save(reading, owner)
        if options["json"]:
            self.print_json(reading)
        else:
            self.print_summary(reading)
        advice = [_("To settle it, give one of: %s") % FLAGS[doubt] for doubt in reading.doubts]
        if problem:
            raise CommandError(" ".join([problem, *advice]))
        for line in advice:
            self.stderr.write(line)

    def print_json(self, reading: formats.Reading) -> None:
        questions = [*map(importing.printed, reading.items)]
        skipped = [entry._asdict() for entry in reading.skipped]
        self.stdout.write(json.dumps({"questions": questions, "skipped": skipped}))
        for where, text in reading.notes:
            self.stderr.write(f"{where}: {text}")

    def print_summary(self, reading: formats.Reading) -> None:
        count = len(reading.items)
        summary = ngettext(
            "%(format)s: %(count)d question, %(skipped)d skipped.",
            "%(format)s: %(count)d questions, %(skipped)d skipped.",
            count,
        )
        self.stdout.write(
            summary % {"format": reading.format, "count": count, "skipped": len(reading.skipped)}
        )
        for entry in reading.skipped:
            self.stdout.write(_("Skipped %(where)s: %(reason)s") % entry._asdict())
        for note in reading.notes:
            self.stdout.write(_("Note on %(where)s: %(text)s") % note._asdict())
        if reading.suggest_shuffle:
            self.stdout.write(_("Nearly every key is the same, so play it with shuffled choices."))


def _set_answer(reading: formats.Reading, answer: str) -> None:
    place, _equals, key = answer.partition("=")
    found = [at for at, entry in enumerate(reading.entries) if entry.where.endswith(f" {place}")]
    if len(found) != 1 or not key:
        raise CommandError(_("“%s” must name one question’s line or row, as in 12=B.") % answer)
    source = formats.source_of(reading.entries[found[0]])
    keyless = re.sub(r"(?im)^\W*(correct )?(answer|ans)\W{0,2}:.*\n?", "", source)
    formats.mend(reading, found[0], f"{keyless.rstrip()}\nAnswer: {key}")


def _save(reading: formats.Reading, owner: str | None) -> None:
    """Save as `owner`'s quiz, or into the bank when there is no owner."""
    try:
        if not owner:
            return importing.add_to_bank(reading)
        user = User.objects.get_by_natural_key(owner)
        importing.prepare_for_owner(reading, user)
        importing.save(reading, user)
    except User.DoesNotExist:
        raise CommandError(_("No registered user is called “%s”.") % owner) from None
    except quota.Full as error:
        raise CommandError(str(error)) from None
    except DatabaseError as error:
        message = _("The database refused: %s. On a new site, run migrate or serve first.")
        raise CommandError(message % str(error).partition("\n")[0]) from error


@contextmanager
def _opened(path: Path) -> Iterator[IO[bytes]]:
    try:
        with path.open("rb") as file:
            # A pipe has to be read whole, since a zip is read from its end.
            yield file if file.seekable() else BytesIO(file.read(settings.MAX_ZIP_BYTES + 1))
    except OSError as error:
        raise CommandError(f"{path}: {error.strerror}") from None
    except formats.Unreadable as error:
        raise CommandError(str(error)) from None

import json
import tomllib
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from games.contract import Refusal
from games.poker.replay import final_stacks
from games.rooms.refusals import explain


class Command(BaseCommand):
    help = "Play PHH hands through the tables' rules, and print each one's final stacks as JSON."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("files", nargs="+", type=Path, metavar="FILE", help=".phh or .phhs")

    def handle(self, *, files: list[Path], **options: Any) -> None:
        unreadable = []
        for file in files:
            try:
                hands = _hands_in(file)
            except (OSError, ValueError) as error:
                unreadable.append(str(file))
                self.stdout.write(json.dumps({"error": f"{file}: {error}"}))
                continue
            for hand in hands:
                self.stdout.write(json.dumps(_outcome(hand)))
        if unreadable:
            raise CommandError(f"Could not read {', '.join(unreadable)}.")


def _hands_in(file: Path) -> list[Any]:
    document = tomllib.loads(file.read_text(encoding="utf-8-sig"))
    return list(document.values()) if file.suffix.lower() == ".phhs" else [document]


def _outcome(hand: Any) -> dict[str, object]:
    try:
        return {"stacks": final_stacks(hand)}
    except Refusal as refusal:
        return {"error": explain(refusal, "poker")}
    except ValueError as error:
        return {"error": str(error)}

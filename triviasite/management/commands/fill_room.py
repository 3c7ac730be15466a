import asyncio
import random
from collections import Counter
from itertools import product
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from games.rooms.codes import read_code
from triviasite.management.crowd.player import Player
from triviasite.management.crowd.site import LocalSite, Refused
from triviasite.server import process
from triviasite.server.welcome import DEFAULT_PORT

MAX_PLAYERS = 1_000
MAX_SECONDS = 60
MOODS = ("Bold", "Calm", "Daring", "Eager", "Jolly", "Lucky", "Merry", "Quick", "Sleepy", "Wise")
ANIMALS = ("Badger", "Crab", "Fox", "Heron", "Llama", "Moose", "Newt", "Otter", "Puffin", "Yak")


class Command(BaseCommand):
    help = "Fills a room of a site on this machine with scripted guests, who play until Ctrl-C."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        usual = "Default: %(default)s."
        parser.add_argument("code", metavar="CODE")
        parser.add_argument("--players", type=int, default=12, help=usual)
        parser.add_argument("--url", default=f"http://127.0.0.1:{DEFAULT_PORT}", help=usual)
        parser.add_argument("--seconds", type=float, default=4, help=f"For a move. {usual}")

    def handle(self, *, code: str, players: int, url: str, seconds: float, **options: Any) -> None:
        if not 1 <= players <= MAX_PLAYERS:
            raise CommandError(f"--players must be from 1 to {MAX_PLAYERS}.")
        if not 0.1 <= seconds <= MAX_SECONDS:
            raise CommandError(f"--seconds must be from 0.1 to {MAX_SECONDS}.")
        code = read_code(code)
        try:
            site = LocalSite(url)
            site.check_room(code)
        except Refused as refusal:
            raise CommandError(refusal) from refusal
        process.raise_open_file_limit()
        self.stdout.write(f"Sending {players} to room {code}. Ctrl-C stops them.")
        self.stdout.flush()
        if asyncio.run(self._fill(site, code, players, seconds)) == players:
            raise CommandError("Every player was turned away.")
        self.stdout.write("The room has closed, or has sent them all away.")

    async def _fill(self, site: LocalSite, code: str, count: int, seconds: float) -> int:
        """Returns how many were turned away."""
        reasons = Counter[str]()

        async def play(name: str) -> None:
            try:
                await Player(name, seconds).play(site, code)
            except Refused as refusal:
                if str(refusal) not in reasons:
                    self.stderr.write(str(refusal))
                reasons[str(refusal)] += 1

        await asyncio.gather(*map(play, _names(count)))
        return reasons.total()


def _names(count: int) -> list[str]:
    """Drawn from so many that a second crowd seldom repeats one."""
    names = list(product(MOODS, ANIMALS, range(1, 100)))
    return [f"{mood} {animal} {number}" for mood, animal, number in random.sample(names, count)]

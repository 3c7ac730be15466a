"""Each statistics page with 100,000 players and a million results, and with a tenth of that.

    python -m bench.statistics [--postgresql] [--players 100000]

Exits 1 if a page takes more queries, or more than 3 times as long, with the larger data.
"""

import argparse
import os
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import Executor, ProcessPoolExecutor
from contextlib import ExitStack
from functools import cache
from multiprocessing import get_context
from statistics import median

import django
from django.contrib.auth import get_user_model
from django.core.management import call_command
from django.db import connection, transaction
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from tests.support import services

REPEATS = 9
MOST_TIMES_AS_LONG = 3
TABLE = "/stats/rankings/trivia/hosted/"
SORTS = ("-rank", "name", "-played", "-wins", "-win_rate", "average", "-best", "-total")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--postgresql", action="store_true", help="in place of SQLite")
    parser.add_argument("--players", type=int, default=100_000)
    options = parser.parse_args()
    with ExitStack() as stack:
        sites = [start_site(stack, options.postgresql) for _ in range(2)]
        sizes = (options.players // 10, options.players)
        filling = [site.submit(fill, size) for site, size in zip(sites, sizes, strict=True)]
        small, large = (future.result() for future in filling)
        print("| Page | Queries | A tenth, ms | All, ms | Ratio |\n|---|---|---|---|---|")
        met = [compare(name, sites, (small[name], large[name])) for name in large]
        finishing = sites[1].submit(finish_a_round, options.players // 10).result()
    print(f"Storing ten questions' answers and results for a tenth of them: {finishing:.2f} s")
    return 0 if all(met) else 1


def start_site(stack: ExitStack, postgresql: bool) -> Executor:
    """A process with a database of its own."""
    environment = {
        "DJANGO_SETTINGS_MODULE": "triviasite.settings",
        "TRIVIASITE_DATA_DIR": stack.enter_context(tempfile.TemporaryDirectory()),
        "TRIVIASITE_OPENTDB_URL": "",
        "DATABASE_URL": stack.enter_context(services.postgresql_server()) if postgresql else "",
        "REDIS_URL": "",
    }
    return stack.enter_context(ProcessPoolExecutor(1, get_context("spawn"), set_up, (environment,)))


def compare(name: str, sites: list[Executor], paths: tuple[str, str]) -> bool:
    """The two sizes take turns, so that a drift in the machine's speed falls on both."""

    def on_both(task: Callable[[str], float]) -> list[float]:
        return [site.submit(task, path).result() for site, path in zip(sites, paths, strict=True)]

    fewer, queries = on_both(count_queries)
    less, ms = map(median, zip(*(on_both(time_page) for _ in range(REPEATS)), strict=True))
    met = queries == fewer and ms <= MOST_TIMES_AS_LONG * less
    figures = f"{fewer}, {queries} | {less:.0f} | {ms:.0f} | {ms / less:.1f}"
    print(f"| {name} | {figures}{'' if met else ' MISSED'} |", flush=True)
    return met


# The rest runs in the sites' processes, where models can be imported once Django is set up.


def set_up(environment: dict[str, str]) -> None:
    os.environ.update(environment)
    django.setup()
    call_command("migrate", verbosity=0)


def fill(players: int) -> dict[str, str]:
    from .statistics_data import generate

    generate(players)
    return pages(players)


def pages(players: int) -> dict[str, str]:
    from games.rounds.models import Round

    middle, last = f"page={players // 50}", f"page={players}"
    crowded = Round.objects.latest("pk").get_absolute_url()
    queries = {
        "first page": "",
        "middle page": middle,
        "last page": last,
        **{f"sort={sort}": f"sort={sort}" for sort in SORTS},
        "sort=name, middle page": f"sort=name&{middle}",
        "this week": "period=week",
        "this week, last page": f"period=week&{last}",
        "at least 10 games": "min_games=10",
        "at least 10 games, last page": f"min_games=10&{last}",
        "at least 20 games": "min_games=20",
        "search, a few match": "search=777",
        "search, one matches": "search=player+791900",
        "search, none match": "search=nobody",
        "search, all match": "search=player",
        "all at once, last page": f"period=week&search=7&min_games=5&sort=-wins&{last}",
    }
    return {f"Table, {name}": f"{TABLE}?{query}" for name, query in queries.items()} | {
        "Poll": f"{TABLE}stamp",
        "Profile, 20 games": "/stats/players/175/",
        "Profile, in 1% of all games": "/stats/players/1/",
        "Result, 10 players": Round.objects.filter(room=1).earliest("pk").get_absolute_url(),
        "Result, 10% of all players": crowded,
        "Result, 10% of all players, middle page": f"{crowded}?page={players // 500}",
        "Result, 10% of all players, last page": f"{crowded}?{last}",
        "API, own totals": "/api/v1/me/stats",
    }


@cache
def browser() -> Client:
    client = Client()
    client.force_login(get_user_model().objects.get(pk=2))
    return client


def count_queries(path: str) -> int:
    client = browser()
    with CaptureQueriesContext(connection) as captured:
        assert client.get(path).status_code == 200, path
    return len(captured)


def time_page(path: str) -> float:
    began = time.perf_counter()
    browser().get(path)
    return 1000 * (time.perf_counter() - began)


def finish_a_round(players: int) -> float:
    """The seconds that history and statistics add to the commit that ends a crowd's round."""
    from games.rooms.models import Member
    from games.rounds import recording
    from games.rounds.models import Round
    from games.trivia import history
    from games.trivia.rules.commands import Answer
    from tests.trivia.table import Table

    table = Table("hosted", players=range(1, players + 1)).start()
    while table.state.phase != "finished":
        if table.state.phase == "question":
            for player in range(1, players + 1):
                table.tell(Answer(table.state.turn, player % 4), player=player)
        else:
            table.advance()
    members = Member.objects.filter(pk__lte=players).in_bulk()
    round = Round(room_id=2, turn=table.state.turn, game="trivia", variant="hosted", ranked=True)
    round.finished_at = timezone.now()
    began = time.perf_counter()
    with transaction.atomic():
        recording.record(round, table.events[-1], members)
        history.keep_questions(2, table.state)
    return time.perf_counter() - began


if __name__ == "__main__":
    sys.exit(main())

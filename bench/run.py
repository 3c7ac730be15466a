"""The site's benchmarks. Run nothing else on the machine meanwhile."""

import argparse
import json
import subprocess
from collections.abc import Callable
from itertools import product
from statistics import median
from typing import Any

import psutil

from tests.support.programs import account
from tests.support.site import Site
from triviasite.server.process import raise_open_file_limit

from . import browsers, servers

FIGURES = ("burst_ms", "question_ms", "join_ms")
QUESTIONS = 7
PATHS = {"page": "phones", "api": "site"}
MEMORY_STEPS, GAMES_A_STEP = 5, 200
# Every other question has a picture of its own, about as large as a photo becomes.
PICTURE_QUIZ = """
import io
from PIL import Image
from games import questions
from games.quizzes import own, pictures

files = {str(number): io.BytesIO() for number in (1, 3, 5)}
for file in files.values():
    Image.effect_noise((600, 500), 40).save(file, "PNG")
payload = questions.kinds.Choice(("This", "That"), (0,))
owner = User.objects.get(username="quizmaster")
ids = {int(number): pictures.store(owner, file.getvalue()) for number, file in files.items()}
asked = [questions.Question(text="Which?", payload=payload, picture=ids.get(n)) for n in range(6)]
print(own.create(owner, "Pictures", asked).pk)
"""
CLIP_QUIZ = """
from tests.quizzes.own.support import sound
from tests.trivia.quizzes import TUNE, create_quiz

owner = User.objects.get(username="quizmaster")
print(create_quiz(owner, "Clips", [TUNE] * 6, clips={"tune": sound(6_250)}).pk)
"""


def big_room(options: argparse.Namespace) -> None:
    """Each site's run stands between two of the baseline, since a machine's speed drifts."""
    players = options.players
    for size, server, path in product(options.sizes, options.servers, options.paths):
        with servers.storage(size):
            baseline, site = [_baseline(players)], []
            for _ in range(options.runs):
                site.append(_big_room_on(server, path, options))
                baseline.append(_baseline(players))
        print(f"{players} players, {size}, {server}, {path}, medians of {options.runs} runs")
        for figure in FIGURES:
            ours, theirs = (median(run[figure] for run in runs) for runs in (site, baseline))
            print(f"  {figure:12} {ours:8.0f} against {theirs:6.0f}: {ours / theirs:.1f} x")
        print(f"  {median(run['kb'] for run in site):.0f} KB a player", flush=True)


def _baseline(players: int) -> dict[str, Any]:
    with servers.baseline() as port:
        return _node("big_room.js", "socketio", port, players, QUESTIONS)


def _big_room_on(server: str, path: str, options: argparse.Namespace) -> dict[str, Any]:
    players = options.players
    with servers.site(server, players) as site:
        sizes = [_kilobytes(site)]
        result = _node(
            "big_room.js",
            PATHS[path],
            _ports(site, options.processes),
            players,
            QUESTIONS,
            options.teams,
            each_second=lambda: sizes.append(_kilobytes(site)),
        )
    return result | {"kb": (max(sizes) - sizes[0]) / players}


def memory(site: Site, options: argparse.Namespace) -> object:
    """The process's size in MB after every 200 games of 4, whose rooms have closed."""
    sizes = []
    for _ in range(MEMORY_STEPS):
        _node("whole_games.js", site.port, GAMES_A_STEP, 4)
        sizes.append(round(_kilobytes(site) / 1024, 1))
    return sizes


def whole_game(site: Site, options: argparse.Namespace) -> object:
    return _node("whole_games.js", site.port, 1, options.players)


def small_rooms(site: Site, options: argparse.Namespace) -> object:
    return _node("small_rooms.js", _ports(site, options.processes), options.rooms)


def neighbours(site: Site, options: argparse.Namespace) -> object:
    return _node("neighbours.js", site.port)


def homework(site: Site, options: argparse.Namespace) -> object:
    return _node("homework.js", site.port, options.players)


def real_join(site: Site, options: argparse.Namespace) -> object:
    return browsers.real_join(site)


def trickle(site: Site, options: argparse.Namespace) -> object:
    return _node("trickle.js", site.port)


def picture(site: Site, options: argparse.Namespace) -> object:
    host = account(site, "quizmaster")
    quiz = site.manage("shell", "-v0", "-c", PICTURE_QUIZ).stdout
    token = host.headers["Authorization"].removeprefix("Bearer ")
    return _node("picture.js", site.port, options.players, token, int(quiz))


def clip(site: Site, options: argparse.Namespace) -> object:
    token = account(site, "quizmaster").headers["Authorization"].removeprefix("Bearer ")
    quiz, sizes = int(site.manage("shell", "-v0", "-c", CLIP_QUIZ).stdout), [_kilobytes(site)]
    result = _node(
        "clip.js", site.port, token, quiz, each_second=lambda: sizes.append(_kilobytes(site))
    )
    return result | {"grew_mb": round((max(sizes) - sizes[0]) / 1024)}


SCENARIOS = {
    each.__name__: each
    for each in (
        real_join,
        trickle,
        picture,
        clip,
        memory,
        whole_game,
        small_rooms,
        neighbours,
        homework,
    )
}


def _node(script: str, *arguments: object, each_second: Callable[[], object] = tuple) -> Any:
    command = ["node", servers.HERE / script, *map(str, arguments)]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        while True:
            try:
                output, _ = process.communicate(timeout=1)
                break
            except subprocess.TimeoutExpired:
                each_second()
    if process.returncode:
        raise SystemExit(f"{script} failed.")
    return json.loads(output)


def _ports(site: Site, processes: int) -> str:
    others = [site.sibling(site.args) for _ in range(1, processes)]
    return ",".join(str(each.port) for each in (site, *others))


def _kilobytes(site: Site) -> float:
    return psutil.Process(site.process.pid).memory_info().rss / 1024


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("name", nargs="?", choices=["big_room", *SCENARIOS], default="big_room")
    parser.add_argument("--players", type=int, default=1000)
    parser.add_argument("--teams", type=int, default=0, help="deal the big room into so many")
    parser.add_argument("--rooms", type=int, default=300, help="for small_rooms")
    parser.add_argument("--processes", type=int, default=1, help="web processes, on a cluster")
    parser.add_argument("--paths", nargs="+", choices=PATHS, default=PATHS, help="of joining")
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--sizes", nargs="+", choices=servers.SIZES, default=servers.SIZES)
    parser.add_argument("--servers", nargs="+", choices=servers.SERVERS, default=servers.SERVERS)
    options = parser.parse_args()
    raise_open_file_limit()
    if options.name == "big_room":
        big_room(options)
        return
    for size, server in product(options.sizes, options.servers):
        with servers.storage(size), servers.site(server, players=10_000) as site:
            print(options.name, size, server, SCENARIOS[options.name](site, options), flush=True)


if __name__ == "__main__":
    main()

import os
import signal
import subprocess
import sys

import requests

from tests.sos.table import count_sos
from tests.support import wait_until
from tests.support.programs import PASSWORD, PATIENCE, Person, account, guest, room_of, unique
from tests.support.site import CHECKOUT


def take_turn(screen):
    """Wait to be on move, and put an O in the first empty cell."""
    game = screen.until(lambda state: state["game"]["to_move"] == state["you"]["player"])["game"]
    row, column = divmod("".join(game["grid"]).index("."), len(game["grid"]))
    screen.do("place", turn=game["turn"], row=row, column=column, letter="O")


def processes(*selection):
    """The command line of each living process that `ps` selects, by its id."""
    listing = subprocess.run(
        ["ps", "-ww", "-o", "pid=,stat=,args=", *map(str, selection)],
        capture_output=True,
        text=True,
    )
    rows = (line.split(maxsplit=2) for line in listing.stdout.splitlines())
    return {int(pid): command for pid, state, command in rows if not state.startswith("Z")}


def thinker_of(site):
    children = processes("--ppid", site.process.pid)
    [thinker] = [pid for pid, command in children.items() if "spawn_main" in command]
    return thinker


def test_bad_moves_are_refused_and_change_nothing(site):
    host, ann, bob, cy = room_of(site, "Ann", "Bob", "Cy", game="sos", seconds=None)
    first, second = (ann, bob) if cy.game["to_move"] == ann.you["player"] else (bob, ann)
    take_turn(first)
    before = first.state
    move = {"turn": first.game["turn"], "row": 1, "column": 1, "letter": "S"}

    assert first.refused("place", **move) == "not_your_turn"
    assert cy.refused("place", **move) == host.refused("place", **move) == "forbidden"
    assert second.refused("place", **move | {"turn": move["turn"] - 1}) == "stale_turn"
    for bad in [
        *({"row": row} for row in (-1, 5, 10**30, 1.5, "1", True, None)),
        *({"letter": letter} for letter in ("X", "s", "", "SO", ".", None)),
        {"row": 0, "column": 0},
    ]:
        assert second.refused("place", **move | bad) == "invalid", bad

    after = Person(site).get(f"/api/v1/rooms/{before['room']['code']}").json()
    assert after["game"] == before["game"]
    second.do("place", **move)
    assert second.game["grid"][:2] == ["O....", ".S..."]


def test_the_example_in_the_docs_logs_in_refreshes_and_plays_a_whole_game(site):
    name = unique("robot")
    account(site, name)
    run = subprocess.run(
        [sys.executable, CHECKOUT / "docs/examples/sos_program.py", site.url, name],
        env=os.environ | {"SOS_PASSWORD": PASSWORD},
        capture_output=True,
        text=True,
        timeout=60,
    )
    assert run.returncode == 0, run.stderr
    *grid, one, other, replay = run.stdout.splitlines()
    scores = dict(line.split(": ") for line in (one, other))
    assert (len(grid), "." in "".join(grid), set(scores)) == (4, False, {name, "Computer"})
    assert sum(map(int, scores.values())) == count_sos(grid)
    browser = requests.Session()
    browser.get(f"{site.url}/accounts/login/", timeout=PATIENCE)
    form = {
        "login": name,
        "password": PASSWORD,
        "csrfmiddlewaretoken": browser.cookies["csrftoken"],
    }
    browser.post(f"{site.url}/accounts/login/", form, timeout=PATIENCE)
    assert browser.get(replay, timeout=PATIENCE).status_code == 200
    assert Person(site).get(replay.removeprefix(site.url)).status_code == 404


def test_the_thinker_ends_with_a_killed_server_and_the_computer_moves_after_a_restart(new_site):
    site = new_site()
    ann = guest(site, "Ann")
    code = ann.open_room("sos", computer="hard", seconds=None)
    screen = ann.join(code)
    take_turn(screen)
    take_turn(screen)

    # A thinker that dies is replaced.
    os.kill(thinker_of(site), signal.SIGKILL)
    take_turn(screen)
    take_turn(screen)
    screen.until(lambda state: state["game"]["to_move"] == state["you"]["player"])

    # One that is stuck holds up neither sockets nor the room, and leaves a move owing.
    thinker, children = thinker_of(site), processes("--ppid", site.process.pid)
    os.kill(thinker, signal.SIGSTOP)
    try:
        take_turn(screen)
        screen.do("lock", locked=True)
        owing = screen.game
        site.kill()
    finally:
        os.kill(thinker, signal.SIGCONT)
    assert owing["to_move"] != screen.you["player"]
    wait_until(lambda: not processes("-p", ",".join(map(str, children))))

    site.start()
    game = ann.watch(code).until(lambda state: state["game"]["turn"] > owing["turn"])["game"]
    assert "".join(game["grid"]).count(".") == "".join(owing["grid"]).count(".") - 1
    assert game["last_move"]["player"] == owing["to_move"]
    assert site.stop() == 0
    assert "Traceback" not in site.log

import subprocess
from contextlib import contextmanager

import pytest
from django.core.management import CommandError, call_command

from tests.support.programs import guest
from tests.support.site import MANAGE_PY
from triviasite.management.crowd.site import LocalSite, Refused

pytestmark = pytest.mark.once


@contextmanager
def crowd(site, code, players):
    options = ["--url", site.url, "--players", str(players), "--seconds", "0.1"]
    command = [*MANAGE_PY, "fill_room", code.lower(), *options]
    with subprocess.Popen(command, env=site.env, stdout=subprocess.PIPE, text=True) as running:
        try:
            yield running
        finally:
            running.kill()


def test_scripted_players_join_play_each_game_and_go_when_the_room_closes(site):
    host = guest(site, "Host")
    code = host.open_room(preset="hosted", questions=1)
    screen = host.watch(code)
    with crowd(site, code, players=2) as running:
        screen.until(lambda state: state["room"]["players"] == 2)
        screen.do("start")
        assert screen.reach("reveal")["game"]["answered"] == 2

        screen.do("next_game", game="sos", settings={"size": 3})
        screen.send("start")
        screen.reach("finished")

        screen.do("next_game", game="poker", settings={"practice": True, "min_players": 2})
        screen.until(lambda state: state["game"]["ready"] == 2)
        screen.do("start")
        screen.reach("settled")

        screen.post("close")
        assert running.wait(timeout=20) == 0


def test_a_wrong_code_or_count_is_explained(site):
    with pytest.raises(CommandError, match="No room has that code"):
        call_command("fill_room", "AAAAAA", url=site.url)
    with pytest.raises(CommandError, match="from 1 to 1000"):
        call_command("fill_room", "AAAAAA", url=site.url, players=1001)


@pytest.mark.parametrize(
    "url", ["http://quiz.invalid", "http://localhost@quiz.invalid", "localhost", "http://[", ""]
)
def test_only_an_address_on_this_machine_is_taken(url):
    with pytest.raises(Refused, match="not on this machine"):
        LocalSite(url)

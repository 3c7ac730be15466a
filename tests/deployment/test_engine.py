"""What only a Docker engine could carry out. These check what it is asked to do."""

import os
import subprocess

import pytest

from tests.support.site import CHECKOUT

from .compose import COMPOSE_FILE, SERVICES

pytestmark = pytest.mark.once

DOCKER = """#!/bin/sh
echo "$@"
test -f docker-compose.yml && test "$2" != "$FAILING"
"""


@pytest.fixture
def upgrade(tmp_path):
    (tmp_path / "docker").write_text(DOCKER)
    (tmp_path / "docker").chmod(0o755)

    def upgrade(failing=""):
        env = {"PATH": f"{tmp_path}{os.pathsep}{os.environ['PATH']}", "FAILING": failing}
        command = ["sh", CHECKOUT / "deploy/upgrade.sh"]
        return subprocess.run(command, env=env, cwd=tmp_path, capture_output=True, text=True)

    return upgrade


def test_an_upgrade_fetches_everything_anew_and_then_replaces_every_container(upgrade):
    assert upgrade().stdout.splitlines() == [
        "compose pull --ignore-buildable",
        "compose build --pull --no-cache",
        "compose down",
        "compose up --detach",
    ]


@pytest.mark.parametrize("step", ["pull", "build"])
def test_an_upgrade_that_cannot_fetch_or_build_leaves_the_site_running(upgrade, step):
    result = upgrade(failing=step)
    assert result.returncode == 1
    assert "down" not in result.stdout


def test_caddy_has_ipv6_and_the_web_processes_that_it_looks_up_have_none():
    def has_ipv6(service):
        networks = [COMPOSE_FILE["networks"][name] or {} for name in SERVICES[service]["networks"]]
        return any("enable_ipv6" in network for network in networks)

    assert [service for service in SERVICES if has_ipv6(service)] == ["caddy"]


def test_postgresql_has_more_shared_memory_than_dockers_default():
    assert int(SERVICES["postgres"]["shm_size"].removesuffix("mb")) > 64

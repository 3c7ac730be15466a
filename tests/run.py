"""Run the suite at both of the site's sizes. Other arguments go to pytest."""

import argparse
import os
import signal
import subprocess
import sys
import tempfile
from contextlib import ExitStack

import pytest

from tests.support import services
from tests.support.chromium import find_chromium

TITLES = {"embedded": "SQLite and the in-memory layer", "cluster": "PostgreSQL and Redis"}
PASSED, EMPTY = pytest.ExitCode.OK, pytest.ExitCode.NO_TESTS_COLLECTED


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("--only", choices=TITLES, help="run at this size alone")
    options, pytest_args = parser.parse_known_args()
    sizes = [options.only] if options.only else list(TITLES)

    skipped = []
    if not (find_chromium() or install_chromium()):
        skipped.append("the browser tests: Chromium was not found and could not be installed")
    if "cluster" in sizes and (missing := missing_services()):
        sizes.remove("cluster")
        skipped.append(f"the run on {TITLES['cluster']}: {' and '.join(missing)} not found")
    if skipped and os.environ.get("CI") == "true":
        sys.exit("\n".join(f"CI may not skip {what}." for what in skipped))

    results = run(sizes, pytest_args)
    report(results, skipped)
    # A selection may well hold tests for one size only.
    return 0 if set(results.values()) - {EMPTY} == {PASSED} else 1


def install_chromium() -> bool:
    print("Chromium was not found, so Playwright will fetch it.", flush=True)
    command = [sys.executable, "-m", "playwright", "install", "--no-shell", "chromium"]
    return subprocess.call(command) == 0


def missing_services() -> list[str]:
    programs = {"initdb": services.find_postgresql(), "redis-server": services.find_redis()}
    return [name for name, path in programs.items() if not path]


def run(sizes: list[str], args: list[str]) -> dict[str, int]:
    """Side by side, since much of each run is spent waiting. The second's output comes after."""
    # A module's tests may share a browser or a cluster, so they stay in one process.
    spread = ["--dist=loadfile", "--no-loadscope-reorder"]
    spread.append(f"--numprocesses={3 if len(sizes) == 1 else 2}")
    with ExitStack() as stack:
        held_back = stack.enter_context(tempfile.TemporaryFile())
        runs = {
            size: start(stack, size, [*spread, *args], output)
            for size, output in zip(sizes, (None, held_back), strict=False)
        }
        results = {size: process.wait() for size, process in runs.items()}
        held_back.seek(0)
        sys.stdout.buffer.write(held_back.read())
    return results


def start(stack: ExitStack, size: str, args: list[str], output) -> subprocess.Popen[bytes]:
    env = os.environ | {"DATABASE_URL": "", "REDIS_URL": ""}
    env.pop("DJANGO_SETTINGS_MODULE", None)
    if size == "cluster":
        env["DATABASE_URL"] = stack.enter_context(services.postgresql_server())
        env["REDIS_URL"] = stack.enter_context(services.redis_server())
    os.write((output or sys.stdout).fileno(), f"\nTesting on {TITLES[size]}\n".encode())
    command = [sys.executable, "-m", "pytest", *args]
    process = stack.enter_context(subprocess.Popen(command, env=env, stdout=output, stderr=output))
    stack.callback(process.terminate)
    return process


def report(results: dict[str, int], skipped: list[str]) -> None:
    outcomes = {PASSED: "passed", EMPTY: "no tests selected"}
    print()
    for size, status in results.items():
        print(f"{TITLES[size]}: {outcomes.get(status, 'FAILED')}")
    for what in skipped:
        print(f"Skipped {what}.")


if __name__ == "__main__":
    # Unwind as for Ctrl-C, so that the servers are stopped.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    sys.exit(main())

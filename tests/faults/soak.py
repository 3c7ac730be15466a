"""Play through seeded random faults for a while, and count what was lost."""

import argparse
import secrets
import signal
import sys
import tempfile
import time
import traceback
from collections import Counter
from pathlib import Path
from random import Random

from tests.run import missing_services

from . import mishaps, outages
from .cluster import running_cluster
from .games import EVERY_MODE
from .night import Night

FAULTS = [
    outages.web_process_killed,
    outages.workers_killed,
    outages.redis_restarted,
    outages.redis_down,
    outages.postgresql_restarted,
    outages.postgresql_read_only,
    outages.everything_killed,
    outages.suspended,
    outages.clock_stepped,
    outages.deployed,
    mishaps.client_floods,
    mishaps.client_never_reads,
    mishaps.rooms_damaged,
    mishaps.logins_ended,
]
TABLES_OF_EACH_GAME = 3
LONGEST_CALM_SECONDS = 4


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=float, default=20, help="Default: %(default)s.")
    parser.add_argument("--seed", type=int, default=secrets.randbelow(1_000_000))
    options = parser.parse_args()
    if missing := missing_services():
        sys.exit(f"The soak needs PostgreSQL and Redis: {' and '.join(missing)} not found.")
    print(f"Soaking for {options.minutes:g} minutes with seed {options.seed}.", flush=True)

    with (
        tempfile.TemporaryDirectory(prefix="triviasite-soak-") as folder,
        running_cluster(Path(folder)) as cluster,
    ):
        night, struck = Night(cluster, options.seed, length=2, kinds=EVERY_MODE), Counter()
        try:
            soak(night, Random(options.seed), options.minutes * 60, struck)
            findings = night.close()
        except Exception:
            # The cluster may be in pieces, so there is no going on.
            night.losses.append(traceback.format_exc() + cluster.new_logs()[-5000:])
            findings = {}
        report(night, struck, findings)
    return 1 if night.losses else 0


def soak(night, random, seconds, struck):
    began, deck = time.monotonic(), []
    while time.monotonic() - began < seconds:
        # Dealt like cards, so that every kind comes up.
        deck = deck or random.sample(FAULTS, len(FAULTS))
        fault = deck.pop()
        night.clear_finished_tables()
        while night.games_in_play() < TABLES_OF_EACH_GAME:
            night.open_tables()
        time.sleep(random.uniform(0, LONGEST_CALM_SECONDS))
        print(f"{time.monotonic() - began:6.0f} s  {_words(fault)}", flush=True)
        struck[fault] += 1
        night.suffer(fault)
    night.play_out()
    night.clear_tables()


def report(night, struck, findings):
    for loss in night.losses:
        print(f"\nLOSS: {loss}")
    print(f"\n{struck.total():7,} faults")
    for fault in FAULTS:
        print(f"{struck[fault]:11,} {_words(fault)}")
    for what, count in sorted(night.counts.items()):
        print(f"{count:7,} {what}")
    print(f"{len(night.losses):7,} losses\n\nClosing checks{'' if findings else ': not run'}")
    for check, found in findings.items():
        print(f"{'FAILED' if found else 'ok':>7} {_words(check)}")


def _words(function):
    return function.__name__.replace("_", " ")


if __name__ == "__main__":
    # Unwind as for Ctrl-C, so that the servers are stopped.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    sys.exit(main())

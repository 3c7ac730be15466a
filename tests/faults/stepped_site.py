"""The real site, under a wall clock that a test can step for all of its processes at once."""

import mmap
import os
import struct
import sys
import time
from pathlib import Path

PROGRAM = [sys.executable, "-m", __name__]
OFFSET = struct.Struct("q")


class Clock:
    """Its offset, in seconds, is in a file that every process maps into memory."""

    def __init__(self, folder):
        path = folder / "clock"
        path.write_bytes(OFFSET.pack(0))
        self._shared = _map(path)
        self.env = {"CLOCK_FILE": str(path), "PYTHONPATH": str(Path(__file__).parents[2])}

    def step(self, seconds):
        self._shared[:] = OFFSET.pack(OFFSET.unpack(self._shared)[0] + seconds)


def _map(path):
    with Path(path).open("r+b") as file:
        return mmap.mmap(file.fileno(), 0)


def _follow(shared):
    real_ns = time.time_ns
    time.time_ns = lambda: real_ns() + OFFSET.unpack(shared)[0] * 10**9
    time.time = lambda: time.time_ns() / 10**9


if __name__ == "__main__":
    _follow(_map(os.environ["CLOCK_FILE"]))
    # Only now, because some libraries keep `time.time` under a name of their own.
    from triviasite.__main__ import main

    main()

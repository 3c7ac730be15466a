"""What a command needs from the operating system and the interpreter."""

import asyncio
import atexit
import gc
import os
import signal
import sys
import threading
from contextlib import suppress

# For macOS, which reports no hard limit and then refuses more than one of these.
OPEN_FILES = (65_536, 10_240)
EXIT_SECONDS = 12


def raise_open_file_limit() -> None:
    """Each socket is an open file, and a shell's usual limit is 1,024."""
    if sys.platform == "win32":
        return
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    for wanted in (hard, *OPEN_FILES):
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
            return


def stop_signal() -> asyncio.Future[None]:
    """A future that SIGTERM or Ctrl-C completes. The process then has `EXIT_SECONDS` left."""
    loop = asyncio.get_running_loop()
    stopped = asyncio.Event()

    def on_signal(*_: object) -> None:
        if not loop.is_closed():
            loop.call_soon_threadsafe(stopped.set)

    # Windows has no `loop.add_signal_handler`.
    signal.signal(signal.SIGINT, on_signal)
    signal.signal(signal.SIGTERM, on_signal)
    return loop.create_task(_set_deadline_after(stopped))


async def _set_deadline_after(stopped: asyncio.Event) -> None:
    """A thread cannot be cancelled, and Python would wait at exit for one that is stuck."""
    await stopped.wait()
    deadline = threading.Timer(EXIT_SECONDS, _exit_now)
    deadline.daemon = True
    deadline.start()


def _exit_now() -> None:
    print(f"Gave up on work still running after {EXIT_SECONDS} s.", file=sys.stderr, flush=True)
    os._exit(0)


async def cancel(task: asyncio.Future[None]) -> None:
    """Cancel the task and wait for it. If it had already failed, raise its exception."""
    task.cancel()
    with suppress(asyncio.CancelledError):
        await task


def tune_interpreter() -> None:
    # A commit gives up the GIL for each statement, and by default may wait 5 ms to get it back.
    sys.setswitchinterval(0.001)
    # What has been loaded by now is here to stay, so collections need not walk it.
    gc.freeze()


def collect_garbage_rarely() -> None:
    """By default, imports and bursts of frames set off collections that walk every object."""
    gc.set_threshold(20_000, 10, 10)
    # Taking Django's classes apart at exit is a quarter of a short command's time.
    atexit.register(gc.freeze)

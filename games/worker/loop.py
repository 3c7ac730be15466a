"""The worker: timers and periodic jobs, on one long-lived event loop."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from channels.db import database_sync_to_async
from django.conf import settings

from games.rooms.engine.executors import call_for_a_task
from games.rooms.engine.tasks import repeat

from .computers import Computers
from .jobs import JOBS, Job
from .timers import Timers

_job_threads = ThreadPoolExecutor(settings.JOB_THREADS, thread_name_prefix="job")


async def run() -> None:
    """Runs until it is cancelled."""
    computers = Computers()
    try:
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(repeat(Timers().step, every=1))
            tasks.create_task(repeat(computers.step, every=0.25))
            for job in JOBS:
                tasks.create_task(repeat(partial(_run, job), every=job.every))
    finally:
        computers.stop()


async def _run(job: Job) -> None:
    # Unlike a bare executor, this lets the job reach this loop's room queues through `act`.
    call = database_sync_to_async(call_for_a_task, thread_sensitive=False, executor=_job_threads)
    await call(job.run)

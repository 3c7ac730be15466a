import asyncio
from contextlib import suppress
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import connections

from games.rooms.engine.tasks import DATABASE_UNAVAILABLE
from games.worker import loop as worker
from triviasite.monitoring import listen_for_scrapers
from triviasite.server import data_lock, database, process


class Command(BaseCommand):
    help = "Runs timers and jobs alone, beside web processes started with serve --no-worker."

    def handle(self, **options: Any) -> None:
        if not settings.REDIS_URL:
            raise CommandError(
                "run_worker needs REDIS_URL, to tell the web processes what it has done. "
                "Without Redis, use serve, which has the worker inside."
            )
        with suppress(*DATABASE_UNAVAILABLE):  # The worker waits for it to come back.
            database.check_not_newer()
        connections.close_all()
        listen_for_scrapers()
        with data_lock.in_use():
            asyncio.run(self._work())

    async def _work(self) -> None:
        stopped = process.stop_signal()
        working = asyncio.create_task(worker.run())
        self.stdout.write("The worker is running. Press Ctrl-C to stop.")
        self.stdout.flush()
        await asyncio.wait([stopped, working], return_when=asyncio.FIRST_COMPLETED)
        await process.cancel(working)

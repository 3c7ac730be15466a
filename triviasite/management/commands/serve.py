import asyncio
import errno
import io
import sys
from ipaddress import IPv4Address
from typing import TYPE_CHECKING, Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser
from django.db import connections

from games.live.addresses import share_on_lan
from games.live.sockets.hub import hub
from games.worker import loop as worker
from triviasite.monitoring import listen_for_scrapers
from triviasite.server import data_lock, database, process
from triviasite.server.lan import candidates, likeliest
from triviasite.server.welcome import DEFAULT_PORT, behind_proxy, welcome

if TYPE_CHECKING:
    from triviasite.server.daphne import Daphne
    from triviasite.server.uvicorn import Uvicorn

    Server = Daphne | Uvicorn

DRAIN_SECONDS = 8


class Command(BaseCommand):
    help = "Migrates the database, then serves the site with the worker inside."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--port", type=int, default=DEFAULT_PORT, help="Default: %(default)s.")
        reach = parser.add_mutually_exclusive_group()
        reach.add_argument("--lan", action="store_true", help="Let other devices connect.")
        reach.add_argument("--bind", metavar="ADDRESS", help="Listen here, for a proxy elsewhere.")
        parser.add_argument(
            "--lan-address",
            type=IPv4Address,
            metavar="ADDRESS",
            help="Like --lan, but give phones this one of the machine's addresses.",
        )
        # On Windows, Daphne needs an event loop that can hold only 512 connections.
        server = "uvicorn" if sys.platform == "win32" else "daphne"
        parser.add_argument("--server", choices=["daphne", "uvicorn"], default=server)
        parser.add_argument("--no-worker", action="store_true", help="Leave it to run_worker.")

    def execute(self, *args: Any, **options: Any) -> None:
        with data_lock.in_use():
            super().execute(*args, **options)

    def handle(
        self, *, port: int, lan: bool, bind: str | None, no_worker: bool, **options: Any
    ) -> None:
        _print_any_character()
        if chosen := options["lan_address"]:
            _check_lan_address(chosen, bind)
            lan = True
        process.raise_open_file_limit()
        with database.explaining_errors():
            server = _server(options["server"])
        # Before migrating: whatever holds the port may be an older version on the same data.
        port = _listen(server, bind or ("0.0.0.0" if lan else "127.0.0.1"), port)
        database.migrate()
        address = _share_on_lan(chosen, port) if lan else None
        greeting = behind_proxy(bind, port) if bind else welcome(port, lan=lan, address=address)
        connections.close_all()
        if no_worker and not settings.REDIS_URL:
            self.stderr.write(
                "No timer will fire, so rounds will stall: --no-worker leaves timers to "
                "run_worker, which needs REDIS_URL."
            )
        listen_for_scrapers()
        process.tune_interpreter()
        server.run_until_complete(self._serve(server, greeting, with_worker=not no_worker))

    async def _serve(self, server: "Server", greeting: str, *, with_worker: bool) -> None:
        stopped = process.stop_signal()
        self.stdout.write(greeting)
        self.stdout.flush()
        # The worker would take the time before the first heartbeat for an outage.
        with database.explaining_errors():
            await hub.start()
        working = asyncio.create_task(worker.run()) if with_worker else asyncio.Future[None]()
        await asyncio.wait([stopped, working], return_when=asyncio.FIRST_COMPLETED)
        server.stop_listening()
        await hub.stop()
        await server.drain(DRAIN_SECONDS)
        await process.cancel(working)


def _server(name: str) -> "Server":
    from triviasite.asgi import application

    if name == "daphne":
        from triviasite.server.daphne import Daphne

        return Daphne(application)
    try:
        from triviasite.server.uvicorn import Uvicorn
    except ImportError as error:
        message = (
            "Uvicorn is not installed. In Triviasite's folder, run: "
            "pip install -c constraints.txt '.[fast]'"
        )
        raise CommandError(message) from error
    return Uvicorn(application)


def _listen(server: "Server", host: str, port: int) -> int:
    if not 0 <= port < 2**16:
        raise CommandError(f"There is no port {port}. Choose one from 1 to 65535.")
    try:
        return server.listen(host, port)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            message = f"Port {port} is already in use. Stop what is using it, or choose another."
        else:
            message = f"Cannot listen on port {port} of {host}: {error.strerror}."
        raise CommandError(message) from error


def _check_lan_address(address: IPv4Address, bind: str | None) -> None:
    if bind or settings.PUBLIC_URL:
        raise CommandError("--lan-address cannot be used with --bind or TRIVIASITE_PUBLIC_URL.")
    if address not in (addresses := candidates()):
        known = ", ".join(map(str, addresses)) or "none"
        raise CommandError(f"{address} is not one of this machine's network addresses ({known}).")


def _share_on_lan(chosen: IPv4Address | None, port: int) -> IPv4Address | None:
    if settings.PUBLIC_URL or not (address := chosen or likeliest(candidates())):
        return None
    share_on_lan(f"http://{address}:{port}")
    return address


def _print_any_character() -> None:
    """The data folder's name may not fit the terminal's encoding."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")

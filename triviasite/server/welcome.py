"""What `serve` tells the person who started it."""

import io
import os
import shlex
import shutil
import sys
from ipaddress import IPv4Address
from pathlib import Path

import segno
from django.conf import settings
from django.db import connection

from accounts import invitations

from .lan import candidates

DEFAULT_PORT = 8000


def welcome(port: int, *, lan: bool, address: IPv4Address | None) -> str:
    lan_url = f"http://{address}:{port}" if address else None
    paragraphs = [
        f"Triviasite is running at http://localhost:{port}\n{_storage()}",
        _for_phones(settings.PUBLIC_URL or lan_url) if lan else _loopback_only(port),
        _other_addresses(address, port) if lan and not settings.PUBLIC_URL else "",
        _first_staff_account(settings.PUBLIC_URL or f"http://localhost:{port}"),
        "Press Ctrl-C to stop.",
    ]
    return "\n\n".join(filter(None, paragraphs))


def behind_proxy(address: str, port: int) -> str:
    """Names no address for phones: inside a container, this machine's own would be wrong."""
    listening = f"Triviasite is listening on port {port} of {address}"
    if settings.PUBLIC_URL:
        listening += f", for a proxy that serves {settings.PUBLIC_URL}"
    first_staff = _first_staff_account(settings.PUBLIC_URL or "http://THIS-SERVER")
    return "\n\n".join(filter(None, [listening, first_staff]))


def _storage() -> str:
    if connection.vendor == "sqlite":
        return f"Its data is in {settings.DATA_DIR}"
    return f"Its data is in the database {connection.settings_dict['NAME']} and {settings.DATA_DIR}"


def _loopback_only(port: int) -> str:
    if settings.PUBLIC_URL:
        return f"It listens on this machine only, for a proxy that serves {settings.PUBLIC_URL}"
    command = _run_again(port, make="LAN=1", django="--lan")
    return f"Only this machine can reach it. To let phones in, start it with:\n    {command}"


def _for_phones(url: str | None) -> str:
    if not url:
        return (
            "This machine has no address on a local network, so phones cannot reach it.\n"
            "Join a Wi-Fi network and start again, or name the address in TRIVIASITE_PUBLIC_URL."
        )
    return f"Phones on the same network can open {url}\n{_qr_code(url)}"


def _other_addresses(chosen: IPv4Address | None, port: int) -> str:
    others = {address: name for address, name in candidates().items() if address != chosen}
    if not others:
        return ""
    rows = "".join(f"    {address!s:<15}  {name}\n" for address, name in others.items())
    first = next(iter(others))
    command = _run_again(port, make=f"LAN_ADDRESS={first}", django=f"--lan-address {first}")
    return f"If phones cannot connect, try another address:\n{rows}For example:\n    {command}"


def _qr_code(url: str) -> str:
    # Half blocks make a smaller code; where they cannot be printed, coloured spaces can.
    try:
        "▀▄█".encode(sys.stdout.encoding)
        compact = True
    except UnicodeEncodeError:
        compact = False
    drawing = io.StringIO()
    segno.make_qr(url).terminal(drawing, border=2, compact=compact)
    return drawing.getvalue().rstrip("\n")


def _first_staff_account(site: str) -> str:
    if not (invitation := invitations.for_first_staff()):
        return ""
    return f"There is no staff account yet. This link makes one, once:\n    {site}{invitation.path}"


def _run_again(port: int, *, make: str, django: str) -> str:
    if port != DEFAULT_PORT:
        make, django = f"{make} PORT={port}", f"{django} --port {port}"
    return _command(make=f"run {make}", django=f"serve {django}")


def _command(*, make: str, django: str) -> str:
    """A command that can be pasted into another terminal, in the way that this one was started."""
    started_by = os.environ.get("TRIVIASITE_STARTED_BY")
    command = f"make {make}" if started_by == "make" else f"{_program()} {django}"
    if not os.environ.get("TRIVIASITE_DATA_DIR"):
        return command
    if sys.platform == "win32":
        return f'$env:TRIVIASITE_DATA_DIR="{settings.DATA_DIR}"; {command}'
    return f"TRIVIASITE_DATA_DIR={shlex.quote(str(settings.DATA_DIR))} {command}"


def _program() -> str:
    programs = {"manage.py": "python manage.py", "__main__.py": "python -m triviasite"}
    # In a virtual environment that was not activated, only the path finds the program.
    installed = "triviasite" if shutil.which("triviasite") else sys.argv[0]
    return programs.get(Path(sys.argv[0]).name, installed)

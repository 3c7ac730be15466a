"""What the other settings modules share: the environment, the data folder and the address.

A mistake here exits with one sentence. Django would bury an exception under a traceback.
"""

import builtins
import os
import re
import sys
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import environ
import platformdirs
from django.core.exceptions import ImproperlyConfigured
from django.core.management.utils import get_random_secret_key

_SWITCH_WORDS = {
    **dict.fromkeys(("on", "true", "yes", "1"), True),
    **dict.fromkeys(("off", "false", "no", "0"), False),
}
_ESCAPES = "with any / ? # [ or ] in the password written as %2F %3F %23 %5B or %5D"


class StrictEnv(environ.Env):
    """django-environ reads a misspelt switch as off, and "$x" as the name of another variable.

    An empty switch or number takes its default. Empty text is a value.
    """

    def bool(self, name: builtins.str, default: builtins.bool) -> builtins.bool:
        value = self.str(name, "").strip()
        if value and value.lower() not in _SWITCH_WORDS:
            sys.exit(f"{name} must be on or off, not {value!r}.")
        return _SWITCH_WORDS.get(value.lower(), default)

    def int(self, name: builtins.str, default: builtins.int) -> builtins.int:
        value = self.str(name, "").strip()
        if value and not value.isdecimal():
            sys.exit(f"{name} must be a whole number in plain digits, not {value!r}.")
        return int(value or default)

    def str(self, name: builtins.str, default: builtins.str) -> builtins.str:
        return os.environ.get(name, default)

    def choice(self, name: builtins.str, *choices: builtins.str) -> builtins.str:
        """The first is the default."""
        value = self.str(name, "").strip().lower() or choices[0]
        if value not in choices:
            sys.exit(f"{name} must be one of {', '.join(choices)}, not {value!r}.")
        return value

    def words(self, name: builtins.str) -> frozenset[builtins.str]:
        return frozenset(self.str(name, "").lower().replace(",", " ").split())

    # The next three never quote the value or the parser's error, which may hold a password.

    def db(self, name: builtins.str) -> dict[builtins.str, Any]:
        with suppress(ValueError):
            return dict(self.db_url(name))
        sys.exit(f"{name} must look like postgresql://user:password@host/name, {_ESCAPES}.")

    def redis_url(self, name: builtins.str, default: builtins.str = "") -> builtins.str:
        with suppress(ValueError):
            return _whole(self.str(name, default))
        sys.exit(f"{name} must look like redis://:password@host:6379/0, {_ESCAPES}.")

    def email_url(self, name: builtins.str) -> dict[builtins.str, Any]:
        with suppress(ValueError, ImproperlyConfigured):
            url = urlsplit(value := self.str(name, "").strip())
            # django-environ takes it for STARTTLS, and most other programs for TLS from the start.
            if url.scheme == "smtps":
                sys.exit(
                    f"{name} must begin with smtp+tls:// for STARTTLS (port 587) or "
                    "smtp+ssl:// for implicit TLS (port 465), since smtps:// can mean either."
                )
            if url.hostname or not url.scheme.startswith("smtp"):
                return dict(self.email_url_config(_whole(value)))
        sys.exit(f"{name} must look like smtp+tls://user:password@host:587, {_ESCAPES}.")


def _whole(url: str) -> str:
    """A password's bare / ? or # ends the host early, and errors would then quote the pieces."""
    parts = urlsplit(url)
    # After a path, an option may hold one, as in `/0?username=ada@cloud`.
    if "@" in (parts.path or parts.query) + parts.fragment:
        raise ValueError
    return url


env = StrictEnv()

_ORIGIN = re.compile(
    r"(?P<scheme>https?)://(?P<host>[a-z0-9.-]+|\[[0-9a-f:.]+\])(:(?P<port>[0-9]{1,5}))?/*"
)


def _data_dir() -> Path:
    chosen = env.str("TRIVIASITE_DATA_DIR", "") or platformdirs.user_data_dir("triviasite")
    path = Path(chosen).expanduser().absolute()
    try:
        path.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=path).close()
    except OSError as error:
        sys.exit(
            f"Cannot write to the data folder {path}: {error.strerror}. "
            "Set TRIVIASITE_DATA_DIR to a folder of your own."
        )
    return path


def _public_url() -> str:
    """The address as a browser spells it in `Origin`: in lower case, without a default port."""
    url = env.str("TRIVIASITE_PUBLIC_URL", "").strip()
    if not url:
        return ""
    match = _ORIGIN.fullmatch(url.lower())
    if not match or not 0 < int(match["port"] or 1) < 2**16:
        sys.exit(
            "TRIVIASITE_PUBLIC_URL must look like https://quiz.example.com or "
            f"http://192.168.1.5:8000, with no path. It is {url!r}."
        )
    return match[0].rstrip("/").removesuffix(":443" if match["scheme"] == "https" else ":80")


DATA_DIR = _data_dir()
PUBLIC_URL = _public_url()
SITE_NAME = " ".join(env.str("TRIVIASITE_NAME", "").split()) or "Triviasite"


def kept_secret_key() -> str:
    path = DATA_DIR / "secret_key"
    try:
        if not path.exists():
            create_once(path, get_random_secret_key())
        key = path.read_text().strip()
    except OSError as error:
        sys.exit(f"Cannot keep a secret key in {path}: {error.strerror}.")
    return key or sys.exit(f"{path} is empty. Delete it, and a new secret key will be made.")


def create_once(path: Path, text: str) -> None:
    """The file appears whole and owner-only. Of two processes that race, the first one wins."""
    with tempfile.NamedTemporaryFile("w", dir=path.parent) as draft:
        draft.write(text)
        draft.flush()
        os.fsync(draft.fileno())
        with suppress(FileExistsError):
            os.link(draft.name, path)

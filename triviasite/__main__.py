"""The `triviasite` command: Django's management commands under the site's settings."""

import os
import signal
import sys

from django.core.management import execute_from_command_line

from triviasite.server.process import collect_garbage_rarely


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "triviasite.settings")
    collect_garbage_rarely()
    try:
        execute_from_command_line()
    except KeyboardInterrupt:
        sys.exit(128 + signal.SIGINT)


if __name__ == "__main__":
    main()

"""The games that the operator has left on. The others stay registered, for what they stored."""

from typing import Any

from django.conf import settings
from django.core import checks

from games.contract import GAMES, Game


def offered_games() -> dict[str, Game[Any]]:
    chosen = settings.OFFERED_GAMES or GAMES
    return {name: game for name, game in GAMES.items() if name in chosen}


def check_names(**kwargs: Any) -> list[checks.Error]:
    return [
        checks.Error(f"TRIVIASITE_GAMES can name {', '.join(GAMES)}, but not {name!r}.")
        for name in sorted(settings.OFFERED_GAMES.difference(GAMES))
    ]

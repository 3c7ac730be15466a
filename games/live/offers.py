"""What a room's page offers its host as the next game."""

from collections.abc import Mapping
from dataclasses import dataclass

from games.contract import GAMES, Variant
from games.rooms.models import Room


@dataclass(frozen=True)
class Offer:
    game: str
    variants: Mapping[str, Variant]
    # If so, the room has settings to carry over.
    played: bool

    @property
    def templates(self) -> list[str]:
        """A game that has more to choose than a variant brings its own."""
        return [f"{self.game}/next_game.html", "rooms/next_variants.html"]


def next_games(room: Room) -> list[Offer]:
    played = set(room.matches.values_list("game", flat=True).distinct())
    return [Offer(game.name, game.variants, game.name in played) for game in GAMES.values()]

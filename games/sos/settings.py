"""SOS's settings."""

from typing import Annotated, Any, Literal, TypeAlias

from msgspec import Meta, Struct

from games.contract import with_changes

Level: TypeAlias = Literal["easy", "medium", "hard"]

SIZES = range(3, 13)


class Settings(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    size: Annotated[int, Meta(ge=SIZES[0], le=SIZES[-1])] = 5
    extra_turn: bool = False
    first_wins: bool = False
    seconds: Annotated[int, Meta(ge=1, le=600)] | None = 30
    computer: Level | None = None

    @property
    def ranked(self) -> bool:
        """Scores compare only between two people on the default grid and rules, at any pace."""
        return self == Settings(seconds=self.seconds)


def read_settings(changes: dict[str, Any], current: Settings | None) -> Settings:
    return with_changes(current or Settings(), changes)

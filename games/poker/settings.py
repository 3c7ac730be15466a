"""A table's settings."""

from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct

from games.contract import Refusal, with_changes

MAX_CHIPS = 1_000_000_000
MAX_NAME_LENGTH = 40
MAX_SEATS = 9
PACES = {
    "quick": {"stack": 1_500, "level_seconds": 180},
    "standard": {"stack": 2_500, "level_seconds": 360},
    "long": {"stack": 5_000, "level_seconds": 720},
}

Name = Annotated[str, Meta(max_length=MAX_NAME_LENGTH, pattern=r"\A[^\x00-\x1f]*\Z")]


class Settings(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    name: Name = ""
    mode: Literal["bank", "home", "tournament"] = "bank"
    # In a tournament, that of the first level.
    big_blind: Annotated[int, Meta(ge=2, le=MAX_CHIPS)] = 50
    ante: Annotated[int, Meta(ge=0, le=MAX_CHIPS)] = 0
    # The least that a player must bring.
    buy_in: Annotated[int, Meta(ge=2, le=MAX_CHIPS)] = 1_000
    seats: Annotated[int, Meta(ge=2, le=MAX_SEATS)] = 6
    min_players: Annotated[int, Meta(ge=2, le=MAX_SEATS)] = 4
    seconds: Annotated[int, Meta(ge=1, le=600)] = 30
    autostart: bool = False
    practice: bool = False
    computers: Annotated[int, Meta(ge=0, lt=MAX_SEATS)] = 0
    # A tournament's. Choosing a pace sets the two after it.
    pace: Literal["quick", "standard", "long"] = "standard"
    stack: Annotated[int, Meta(ge=2, le=MAX_CHIPS // MAX_SEATS)] = PACES["standard"]["stack"]
    level_seconds: Annotated[int, Meta(ge=10, le=3_600)] = PACES["standard"]["level_seconds"]

    @property
    def price_of_a_hand(self) -> int:
        return self.big_blind + self.ante


def read_settings(changes: dict[str, Any], current: Settings | None) -> Settings:
    if changes.get("name", "") is None:
        changes = changes | {"name": ""}
    if changes.get("mode", "bank") not in ("bank", current and current.mode):
        changes = {"min_players": 2} | changes
    wanted = with_changes(current or Settings(), PACES.get(str(changes.get("pace")), {}) | changes)
    if current and wanted.practice != current.practice:
        raise Refusal("invalid", "practice_is_fixed")
    if wanted.practice and wanted.mode != "bank":
        raise Refusal("invalid", "practice_has_no_mode")
    is_tournament = wanted.mode == "tournament"
    if wanted.buy_in < wanted.price_of_a_hand and not is_tournament:
        raise Refusal("invalid", "buy_in_below_blind", least=wanted.price_of_a_hand)
    if wanted.computers and not (wanted.practice or is_tournament):
        raise Refusal("invalid", "computers_only_practise")
    if "min_players" in changes and wanted.min_players > wanted.seats:
        raise Refusal("invalid", "too_few_seats", seats=wanted.seats)
    return msgspec.structs.replace(
        wanted,
        name=wanted.name.strip(),
        min_players=min(wanted.min_players, wanted.seats),
        computers=min(wanted.computers, wanted.seats - 1),
    )

"""SOS's Django side: it keeps each finished game."""

from datetime import datetime
from typing import Any

import msgspec
from django.db.models import Exists, OuterRef, QuerySet

from accounts.personal_data import DELETED_NAME
from games import contract
from games.contract import Player
from games.rooms.deletion import delete_in_parts
from games.rooms.models import Member
from games.rounds.models import Participant

from .models import FinishedGame
from .rules.events import GameEnded
from .rules.state import State


class Services(contract.Services):
    def last_pair(self) -> tuple[Player, Player] | None:
        games = FinishedGame.objects.filter(room_id=self.room_id)
        return games.values_list("opener", "opponent").last()

    def record(self, state: State, event: contract.Event) -> None:
        if not isinstance(event, GameEnded):
            return
        assert state.pair is not None
        names = dict(Member.objects.filter(pk__in=state.pair).values_list("pk", "name"))
        FinishedGame.objects.create(
            room_id=self.room_id,
            turn=state.turn,
            size=state.settings.size,
            extra_turn=state.settings.extra_turn,
            first_wins=state.settings.first_wins,
            computer=state.settings.computer or "",
            opener_id=state.pair[0],
            opponent_id=state.pair[1],
            opener_name=names[state.pair[0]],
            opponent_name=names[state.pair[1]],
            winner_id=event.winner,
            ending=event.ending,
            moves=msgspec.to_builtins(state.moves),
        )


def erase_names(results: QuerySet[Participant], **kwargs: Any) -> None:
    """Receives `results_erased`."""
    games = FinishedGame.objects.filter(room__in=results.values("round__room"))
    for side in ("opener", "opponent"):
        played = results.filter(member=OuterRef(side), round__turn=OuterRef("turn"))
        games.filter(Exists(played)).update(**{f"{side}_name": DELETED_NAME})


def expire_games(cutoff: datetime) -> None:
    delete_in_parts(FinishedGame.objects.filter(finished_at__lt=cutoff))

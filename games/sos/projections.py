"""What screens are shown. SOS has no secrets, so a player sees little more than a watcher."""

from collections.abc import Mapping

from msgspec import Struct

from games import contract
from games.contract import Person, Player, Summary

from .rules.grid import EMPTY, Cell
from .rules.seating import next_pair
from .rules.state import Ending, Phase, Placement, State


class Row(contract.Row, kw_only=True):
    score: int
    away: bool
    idle: bool
    left: bool
    missed: int


class Line(Struct):
    player: Player
    start: Cell
    end: Cell


class View(contract.View, kw_only=True):
    phase: Phase
    grid: list[str]
    to_move: Player | None
    board: list[Row]
    lines: list[Line]
    last_move: Placement | None
    ending: Ending | None
    # Whom `start` would seat.
    next_pair: list[Player]
    configurable: bool
    replay: int | None


class You(contract.You, kw_only=True):
    score: int
    idle: bool


class Views:
    def __init__(self, state: State, people: Mapping[Player, Person]) -> None:
        self._state, self._people = state, people

    def public(self) -> View:
        state = self._state
        seated = state.queue[:2] if state.phase == "lobby" else state.pair or ()
        return View(
            phase=state.phase,
            turn=state.turn,
            deadline=state.deadline,
            winners=[] if state.winner is None else [state.winner],
            grid=state.grid or [EMPTY * state.settings.size] * state.settings.size,
            to_move=state.to_move,
            # By id, so that each keeps their side and colour in a rematch.
            board=[self._row(player) for player in sorted(seated)],
            lines=[Line(move.player, *span) for move in state.moves for span in move.spans],
            last_move=state.moves[-1] if state.moves else None,
            ending=state.ending,
            next_pair=next_pair(state),
            configurable=state.configurable,
            replay=state.finished_on,
        )

    def private(self, player: Player) -> You:
        return You(
            player=player,
            name=self._people[player].name,
            score=self._state.score(player),
            idle=player in self._state.idle,
        )

    def board(self) -> list[Row]:
        return [self._row(player) for player in self._state.queue]

    def _row(self, player: Player) -> Row:
        state, person = self._state, self._people[player]
        return Row(
            player=player,
            # The name may be the reason for the kick.
            name="" if player in state.kicked else person.name,
            guest=person.guest,
            avatar=person.avatar,
            score=state.score(player),
            away=player in state.away,
            idle=player in state.idle,
            left=player not in state.queue,
            missed=state.missed.get(player, 0),
        )


def summary(state: State) -> Summary:
    return Summary("computer" if state.settings.computer else "person", state.phase == "playing")

"""What screens receive. Only `You.cards` comes from the deal; the rest is from the position."""

from collections.abc import Mapping
from typing import Literal, TypeAlias

from msgspec import Struct

from games import contract
from games.contract import Person, Player, Row, Summary

from .rules.cards import Cards
from .rules.position import Award, Options, Step, Street
from .rules.stakes import stakes_of
from .rules.state import Hand, SatOutBy, Seat, State

Phase: TypeAlias = Literal["waiting", Street, "settled"]
Status: TypeAlias = Literal["playing", "all_in", "folded", "waiting", "sitting_out", "short"]


class SeatView(Struct, kw_only=True):
    seat: int
    player: Player
    name: str
    stack: int
    bet: int
    status: Status
    shown: Cards
    computer: bool
    away: bool
    leaving: bool


class HandView(Struct, kw_only=True):
    """The hand being played, or else the last one. Steps and awards name players by place."""

    number: int
    players: list[Row]
    log: tuple[Step, ...]
    awards: tuple[Award, ...]


class TableView(contract.View, kw_only=True):
    phase: Phase
    to_move: Player | None
    button: int | None
    community: Cards
    pots: tuple[int, ...]
    seats: list[SeatView]
    # How many the next hand would be dealt to.
    ready: int
    hand: HandView | None


class PokerYou(contract.You, kw_only=True):
    seat: int | None
    cards: Cards
    options: Options | None
    sitting_out: bool
    sat_out_by: SatOutBy | None


class Views:
    def __init__(self, state: State, people: Mapping[Player, Person]) -> None:
        self._state, self._people = state, people

    def public(self) -> TableView:
        state, hand = self._state, self._state.hand
        awards = hand.position.awards if hand else ()
        seats = sorted(state.seats.values(), key=lambda seat: seat.number)
        return TableView(
            phase="waiting" if not hand else "settled" if hand.over else hand.position.street,
            turn=state.turn,
            deadline=state.deadline,
            winners=list(dict.fromkeys(hand.players[a.place] for a in awards)) if hand else [],
            to_move=state.to_move,
            button=state.button,
            community=hand.position.board if hand else (),
            pots=hand.position.pots if hand else (),
            seats=[self._seat(seat) for seat in seats],
            ready=len(state.ready),
            hand=self._hand(hand) if hand else None,
        )

    def private(self, player: Player) -> PokerYou:
        state, hand = self._state, self._state.hand
        seat, place = state.seats.get(player), hand.place_of(player) if hand else None
        return PokerYou(
            player=player,
            name=self._people[player].name,
            seat=seat.number if seat else None,
            cards=hand.deal.holes[place] if hand and place is not None else (),
            options=hand.position.options if hand and state.to_move == player else None,
            sitting_out=seat is not None and seat.sitting_out,
            sat_out_by=seat.sat_out_by if seat else None,
        )

    def board(self) -> list[Row]:
        return [self._row(player) for player in sorted(self._state.members)]

    def _row(self, player: Player) -> Row:
        person = self._people[player]
        return Row(player=player, name=person.name, guest=person.guest, avatar=person.avatar)

    def _hand(self, hand: Hand) -> HandView:
        return HandView(
            number=hand.number,
            players=[self._row(player) for player in hand.players],
            log=hand.position.log,
            awards=hand.position.awards,
        )

    def _seat(self, seat: Seat) -> SeatView:
        state, hand = self._state, self._state.hand
        view = SeatView(
            seat=seat.number,
            player=seat.player,
            name=self._people[seat.player].name,
            stack=seat.stack,
            bet=0,
            status=self._status_between_hands(seat),
            shown=(),
            computer=seat.player in state.computers,
            away=seat.player in state.away,
            leaving=seat.leaving,
        )
        if hand is None or (place := hand.place_of(seat.player)) is None:
            return view
        position = hand.position
        view.shown = position.shown(place)
        if not hand.over:
            view.stack, view.bet = position.stacks[place], position.bets[place]
            in_play: Status = "playing" if view.stack else "all_in"
            view.status = "folded" if place in position.folded else in_play
        return view

    def _status_between_hands(self, seat: Seat) -> Status:
        if seat.sitting_out:
            return "sitting_out"
        return "waiting" if self._state.is_ready(seat) else "short"


def summary(state: State) -> Summary:
    return Summary(stakes_of(state.settings).variant, state.live_hand is not None)

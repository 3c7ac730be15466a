"""What screens receive. Only `You.cards` comes from the deal; the rest is from the position."""

from collections.abc import Callable, Mapping
from operator import itemgetter
from typing import Literal, Self, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from games import contract
from games.contract import Person, Player, Row, Summary

from .rules import hands, tournament
from .rules.cards import Cards, HandKind, kind_of
from .rules.position import Award, Options, Step, Street
from .rules.stakes import stakes_of
from .rules.state import Hand, Level, SatOutBy, Seat, State

Phase: TypeAlias = Literal["waiting", Street, "settled", "finished"]
Status: TypeAlias = Literal["playing", "all_in", "folded", "waiting", "sitting_out", "short", "out"]


class SeatView(Struct, kw_only=True):
    seat: int
    player: Player
    name: str
    avatar: int
    stack: int
    bet: int
    status: Status
    shown: Cards
    computer: bool
    away: bool
    leaving: bool
    # A rebuy that awaits the host, and one that awaits the end of the hand.
    asked: int
    granted: int


class HandView(Struct, kw_only=True):
    """The hand being played, or else the last one. Steps and awards name players by place."""

    number: int
    players: list[Row]
    log: tuple[Step, ...]
    awards: tuple[Award, ...]


class Placing(Struct):
    player: Player
    place: int


class LedgerLine(Struct):
    player: Player
    name: str
    brought: int
    took: int
    # On the table, as the last hand left it.
    stack: int
    net: int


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
    more_time: int
    level: Level | None
    places: list[Placing]
    ledger: list[LedgerLine]

    def on_the_wall(self, wall_time: Callable[[int | None], int | None]) -> Self:
        level = self.level and replace(self.level, ends=wall_time(self.level.ends))
        return replace(self, deadline=wall_time(self.deadline), level=level)


class PokerYou(contract.You, kw_only=True):
    seat: int | None
    cards: Cards
    options: Options | None
    sitting_out: bool
    sat_out_by: SatOutBy | None
    # What the cards make with the board, from the flop on.
    best: HandKind | None
    may_show: bool
    time_bank: int


class Views:
    def __init__(self, state: State, people: Mapping[Player, Person]) -> None:
        self._state, self._people = state, people

    def public(self) -> TableView:
        state, hand = self._state, self._state.hand
        seats = sorted(state.seats.values(), key=lambda seat: seat.number)
        return TableView(
            phase=_phase(state),
            turn=state.turn,
            deadline=state.deadline,
            winners=_winners(state),
            to_move=state.to_move,
            button=state.button,
            community=hand.position.board if hand else (),
            pots=hand.position.pots if hand else (),
            seats=[self._seat(seat) for seat in seats],
            ready=len(state.ready),
            hand=self._hand(hand) if hand else None,
            more_time=state.more_time if state.live_hand else 0,
            level=_level(state),
            places=[Placing(*each) for each in sorted(state.places.items(), key=itemgetter(1))],
            ledger=sorted(map(self._line, state.ledger), key=lambda line: -line.net),
        )

    def private(self, player: Player) -> PokerYou:
        state, hand = self._state, self._state.hand
        seat, place = state.seats.get(player), hand.place_of(player) if hand else None
        holds = hand and place is not None and player not in hand.handed_over
        cards = hand.deal.holes[place or 0] if hand and holds else ()
        return PokerYou(
            player=player,
            name=self._people[player].name,
            seat=seat.number if seat else None,
            cards=cards,
            options=hand.position.options if hand and state.to_move == player else None,
            sitting_out=seat is not None and seat.sitting_out,
            sat_out_by=seat.sat_out_by if seat else None,
            best=kind_of(cards + hand.position.board) if hand and cards else None,
            may_show=hands.may_show(hand, player),
            time_bank=seat.time_bank if seat else 0,
        )

    def board(self) -> list[Row]:
        return [self._row(player) for player in sorted(self._state.members)]

    def _row(self, player: Player) -> Row:
        person = self._people[player]
        return Row(player=player, name=person.name, guest=person.guest, avatar=person.avatar)

    def _line(self, player: Player) -> LedgerLine:
        line, stack = self._state.ledger[player], self._state.stack_of(player)
        net = line.took + stack - line.brought
        return LedgerLine(player, self._people[player].name, line.brought, line.took, stack, net)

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
            avatar=self._people[seat.player].avatar,
            stack=seat.stack,
            bet=0,
            status=self._status_between_hands(seat),
            shown=(),
            computer=seat.player in state.computers,
            away=seat.player in state.away or seat.player not in state.members,
            leaving=seat.leaving,
            asked=seat.asked,
            granted=seat.granted,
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
        if self._state.level and not seat.stack:
            return "out"
        if seat.sitting_out:
            return "sitting_out"
        return "waiting" if self._state.is_ready(seat) else "short"


def _phase(state: State) -> Phase:
    if state.finished:
        return "finished"
    if state.hand is None:
        return "waiting"
    return "settled" if state.hand.over else state.hand.position.street


def _winners(state: State) -> list[Player]:
    if state.finished:
        return [player for player, place in state.places.items() if place == 1]
    hand = state.hand
    return list(dict.fromkeys(hand.players[a.place] for a in hand.position.awards)) if hand else []


def _level(state: State) -> Level | None:
    if state.settings.mode != "tournament":
        return None
    level = state.level or tournament.level_of(state.settings, 1)
    return replace(level, ends=None) if state.finished else level


def summary(state: State) -> Summary:
    underway = not state.finished if state.level else state.live_hand is not None
    return Summary(stakes_of(state.settings).variant, underway)

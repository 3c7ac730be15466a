"""Plays hands in the PHH format through a table's own rules, with no database."""

import re
from collections.abc import Iterable
from random import Random
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct, field

from games.contract import Context, Event, Move, Refusal

from .rules import decide, events, evolve, hands
from .rules.cards import DECK, Cards
from .rules.commands import Call, Fold, Raise
from .rules.position import Deal
from .rules.state import State
from .settings import MAX_SEATS, Settings

CARDS = r"(?P<cards>(?:[2-9TJQKA][cdhs]|\?\?)+)"
PLAYER = r"p(?P<player>[1-9])"
HOLE = re.compile(rf"d dh {PLAYER} {CARDS}")
BOARD = re.compile(rf"d db {CARDS}")
SHOW = re.compile(rf"{PLAYER} sm(?: -| {CARDS})?")
MOVE = re.compile(rf"{PLAYER} (?P<verb>f|cc|cbr (?P<to>[0-9]{{1,15}}))")

STAYS = "removed from the table, and kept a claim on the chips matched so far"

Chips = Annotated[int, Meta(ge=0)]


class Recorded(Struct):
    """All that is read of a hand. Its `finishing_stacks` are not."""

    variant: Literal["NT"]
    antes: list[Chips]
    blinds_or_straddles: Annotated[list[Chips], Meta(min_length=2)]
    min_bet: Annotated[int, Meta(ge=1)]
    starting_stacks: Annotated[
        list[Annotated[int, Meta(ge=1)]], Meta(min_length=2, max_length=MAX_SEATS)
    ]
    actions: list[str]
    # Our own files say so. A short big blind then lowers no price, and a hand whose moves stop
    # early was cut short. PHH has no words for either.
    table_rules: bool = field(default=False, name="_table_rules")


def final_stacks(fields: Any) -> list[int]:
    """Raises ValueError for a hand that cannot be read, and Refusal for a move not allowed."""
    recorded = msgspec.convert(fields, Recorded)
    actions = [" ".join(line.partition("#")[0].split()) for line in recorded.actions]
    for action in filter(None, actions):
        if not any(pattern.fullmatch(action) for pattern in (HOLE, BOARD, SHOW, MOVE)):
            raise ValueError(f"The action {action!r} cannot be read.")
    board = tuple(card for found in _matches(BOARD, actions) for card in _cards(found))
    state = _dealt(_deal(recorded, actions, board))
    assert state.hand is not None
    comments = (line.partition("#")[2].strip() for line in recorded.actions)
    moves = [
        (MOVE.fullmatch(action), comment) for action, comment in zip(actions, comments, strict=True)
    ]
    _play_all(state, [(found, comment == STAYS) for found, comment in moves if found], recorded)
    if not state.hand.over:
        raise ValueError(f"The hand stops before p{state.to_move} has acted.")
    if state.hand.position.board != board:
        raise ValueError(f"The hand needs {len(state.hand.position.board)} community cards.")
    return [seat.stack for seat in state.seats.values()]


def _deal(recorded: Recorded, actions: list[str], board: Cards) -> Deal:
    small_blind, big_blind, *straddles = recorded.blinds_or_straddles
    if any(straddles) or len(set(recorded.antes)) != 1 or recorded.min_bet != big_blind:
        raise ValueError("Tables have equal antes, no straddles, and the big blind as least bet.")
    known: dict[int, Cards] = {}
    for found in (*_matches(HOLE, actions), *_matches(SHOW, actions)):
        cards, place = _cards(found), int(found["player"]) - 1
        if cards and (len(cards) != 2 or set(known.setdefault(place, cards)) != set(cards)):
            raise ValueError(f"p{place + 1} must have the same two cards throughout.")
    used = [*board, *(card for cards in known.values() for card in cards)]
    if len(set(used)) < len(used):
        raise ValueError("A card is dealt twice.")
    return Deal(
        stacks=tuple(recorded.starting_stacks),
        small_blind=small_blind,
        big_blind=big_blind,
        ante=recorded.antes[0],
        holes=tuple(known.get(place, ()) for place in range(len(recorded.starting_stacks))),
        board=(*board, *(card for card in DECK if card not in used))[:5],
        full_price=recorded.table_rules,
    )


def _dealt(deal: Deal) -> State:
    """A table at which player N is the file's pN, however short their stack."""
    state = State(settings=Settings(practice=True))
    players = tuple(range(1, len(deal.stacks) + 1))
    _apply(state, (events.SatDown(p, p - 1, None, deal.stacks[p - 1]) for p in players))
    _apply(state, hands.begin(state, len(players) - 1, players, deal, now=0))
    return state


def _play_all(state: State, moves: list[tuple[re.Match[str], bool]], recorded: Recorded) -> None:
    stopped_by = None
    for number, (found, stays) in enumerate(moves, 1):
        try:
            _play(state, found, stays)
        except Refusal:
            # Whoever cuts a hand short folds, in turn or not.
            if not (recorded.table_rules and number == len(moves) and found["verb"] == "f"):
                raise
            stopped_by = int(found["player"])
    if recorded.table_rules:
        _apply(state, hands.cut_short(state, stopped_by))


def _play(state: State, found: re.Match[str], stays: bool) -> None:
    hand, player = state.hand, int(found["player"])
    assert hand is not None
    if stays and state.to_move == player:
        _apply(state, [events.Departed(player, kicked=True)])
        _apply(state, hands.act_for_absentee(state, "table", now=0))
        return
    last_word = [step for step in hand.position.log if step.place == player - 1][-2:]
    # The table checks for a lone player with chips, and a file may record that check or not.
    if hand.over and found["verb"] == "cc" and any(step.kind == "check" for step in last_word):
        return
    move: Move = Fold(state.turn) if found["verb"] == "f" else Call(state.turn)
    if found["to"]:
        move = Raise(state.turn, int(found["to"]))
    context: Context[Any] = Context(0, Random(0), None, player)
    _apply(state, decide.decide(state, move, context))


def _apply(state: State, happened: Iterable[Event]) -> None:
    for event in happened:
        evolve.evolve(state, event)


def _matches(pattern: re.Pattern[str], actions: list[str]) -> list[re.Match[str]]:
    return [found for action in actions if (found := pattern.fullmatch(action))]


def _cards(found: re.Match[str]) -> Cards:
    return tuple(card for card in re.findall("..", found["cards"] or "") if card != "??")

"""Dealing a hand, and taking it from one turn to the next."""

from typing import Literal

from msgspec.structs import replace

from games.contract import Event, Player, Refusal, RoundFinished, Standing

from . import betting, events, showdown
from .cards import DECK
from .commands import Call, Context, Fold, Raise
from .position import Action, Deal, Options, Position, Step
from .stakes import stakes_of
from .state import Hand, State

PONDER_MS = 700


def obstacle(state: State) -> Refusal | None:
    """Why the next hand cannot be dealt now."""
    ready = state.ready
    if state.live_hand:
        return Refusal("wrong_phase", "hand_in_progress")
    if len(ready) < state.settings.min_players:
        return Refusal("too_few_players", ready=len(ready), needed=state.settings.min_players)
    if all(seat.player in state.computers for seat in ready):
        return Refusal("too_few_players", "no_person")
    return None


def deal_next(state: State, context: Context) -> list[Event]:
    ready, settings = state.ready, state.settings
    after = -1 if state.button is None else state.button
    button = next((seat.number for seat in ready if seat.number > after), ready[0].number)
    seats = sorted(ready, key=lambda seat: (seat.number <= button, seat.number))
    cards = context.random.sample(DECK, 5 + 2 * len(seats))
    deal = Deal(
        stacks=tuple(seat.stack for seat in seats),
        small_blind=settings.small_blind,
        big_blind=settings.big_blind,
        ante=settings.ante,
        holes=tuple(zip(cards[5::2], cards[6::2], strict=True)),
        board=tuple(cards[:5]),
    )
    return begin(state, button, tuple(seat.player for seat in seats), deal, context.now)


def begin(
    state: State, button: int, players: tuple[Player, ...], deal: Deal, now: int
) -> list[Event]:
    number = state.hand.number + 1 if state.hand else 1
    position = betting.position_after(deal, [])
    hand = Hand(number=number, players=players, deal=deal, position=position)
    return [events.HandDealt(number, button, players, deal, position), *_next(state, hand, now)]


def move(state: State, command: Fold | Call | Raise, context: Context) -> list[Event]:
    hand = state.live_hand
    if hand is None:
        raise Refusal("wrong_phase", "no_hand")
    if context.player != state.to_move:
        raise Refusal("not_your_turn")
    match command:
        case Fold() if not _options(hand).fold:
            raise Refusal("invalid", "check_is_free")
        case Fold():
            action = Action("fold")
        case Call():
            action = Action("call")
        case Raise(to=to):
            action = _raise(hand, to)
    return _act(state, action, "player", context.now)


def act_for_absentee(state: State, by: Literal["clock", "table"], now: int) -> list[Event]:
    """Check if that is free, and fold if not.

    Someone who was kicked stays in instead, or a host could win by betting and then kicking.
    """
    assert state.hand is not None
    seat = state.seats.get(state.to_move or 0)
    if not _options(state.hand).fold:
        return _act(state, Action("call"), by, now)
    kicked = seat is not None and seat.kicked and seat.player not in state.members
    return _act(state, Action("stay" if kicked else "fold"), by, now)


def cut_short(state: State, by: Player | None, now: int) -> list[Event]:
    """Show down for the chips matched so far. Whoever stopped the hand folds, so gains nothing."""
    hand = state.live_hand
    if hand is None:
        return []
    last, place = hand.position, hand.place_of(by)
    if place is not None and place not in last.folded:
        last = replace(last, folded=(*last.folded, place), log=(*last.log, Step("fold", place)))
    position = showdown.settle(hand.deal, last)
    return [events.CutShort(position), *_next(state, replace(hand, position=position), now)]


def _options(hand: Hand) -> Options:
    assert hand.position.options is not None
    return hand.position.options


def _raise(hand: Hand, to: int) -> Action:
    position, options = hand.position, _options(hand)
    if options.min_raise is None or options.max_raise is None:
        if _amounts_to_a_call(position, to):
            return Action("call")
        raise Refusal("invalid", "no_raise")
    if not options.min_raise <= to <= options.max_raise:
        raise Refusal("invalid", "bad_raise", least=options.min_raise, most=options.max_raise)
    return Action("raise", to)


def _amounts_to_a_call(position: Position, to: int) -> bool:
    """Going all-in for no more than the bet, or with nobody left who could answer."""
    assert position.to_move is not None
    out = {step.place for step in position.log if step.kind in ("fold", "stay")}
    reach = [stack + bet for stack, bet in zip(position.stacks, position.bets, strict=True)]
    others = (chips for p, chips in enumerate(reach) if p != position.to_move and p not in out)
    own = reach[position.to_move]
    return to == own and min(own, max(others)) <= max(position.bets)


def _act(
    state: State, action: Action, by: Literal["player", "clock", "table"], now: int
) -> list[Event]:
    hand, player = state.hand, state.to_move
    assert hand is not None
    assert player is not None
    position = betting.position_after(hand.deal, [*hand.actions, action])
    acted = events.Acted(player, action, by, position)
    return [acted, *_next(state, replace(hand, position=position), now)]


def _next(state: State, hand: Hand, now: int) -> list[Event]:
    """Someone's turn, or the end of the hand."""
    if hand.position.to_move is not None:
        turn_ms = state.settings.seconds * 1000
        ponders = hand.players[hand.position.to_move] in state.computers
        until = now + min(PONDER_MS, turn_ms // 4) if ponders else None
        return [events.TurnBegan(now + turn_ms, until)]
    if not stakes_of(state.settings).count:
        return [events.HandSettled(hand.nets)]
    return [events.HandSettled(hand.nets), RoundFinished(_standings(hand.nets), ranked=True)]


def _standings(nets: dict[Player, int]) -> tuple[Standing, ...]:
    ordered = sorted(nets.values(), reverse=True)
    return tuple(
        Standing(player, net, ordered.index(net) + 1, took_part=True, won=net > 0)
        for player, net in nets.items()
    )

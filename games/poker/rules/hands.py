"""Dealing a hand, and taking it from one turn to the next."""

from typing import Literal

from msgspec.structs import replace

from games.contract import Event, Player, Refusal

from . import betting, events, showdown, tournament
from .cards import DECK
from .commands import Call, Context, Fold, Raise
from .position import Action, Deal, Options, Position, Step
from .stakes import stakes_of
from .state import MORE_TIME, Hand, State

PONDER_MS = 700


def obstacle(state: State) -> Refusal | None:
    """Why the next hand cannot be dealt now."""
    ready = state.ready
    if state.live_hand:
        return Refusal("wrong_phase", "hand_in_progress")
    if state.level:
        return _obstacle_in_a_tournament(state)
    if len(ready) < state.settings.min_players:
        return Refusal("too_few_players", ready=len(ready), needed=state.settings.min_players)
    if all(seat.player in state.computers for seat in ready):
        return Refusal("too_few_players", "no_person")
    return None


def _obstacle_in_a_tournament(state: State) -> Refusal | None:
    if state.finished:
        return Refusal("wrong_phase", "tournament_is_over")
    # A whole table that has lost its Wi-Fi is not blinded away.
    people = {seat.player for seat in state.ready}.difference(state.computers)
    if people and not people & (state.members - state.away):
        return Refusal("too_few_players", "all_away")
    return None


def deal_next(state: State, context: Context) -> list[Event]:
    is_tournament = state.settings.mode == "tournament"
    level = tournament.level_for_next_hand(state, context.now) if is_tournament else None
    terms, button = level or state.settings, _next_button(state)
    seats = sorted(state.ready, key=lambda seat: (seat.number <= button, seat.number))
    cards = context.random.sample(DECK, 5 + 2 * len(seats))
    deal = Deal(
        stacks=tuple(seat.stack for seat in seats),
        small_blind=terms.big_blind // 2,
        big_blind=terms.big_blind,
        ante=terms.ante,
        holes=tuple(zip(cards[5::2], cards[6::2], strict=True)),
        board=tuple(cards[:5]),
    )
    dealt = begin(state, button, tuple(seat.player for seat in seats), deal, context.now)
    return [events.LevelBegan(level), *dealt] if level and level != state.level else dealt


def _next_button(state: State) -> int:
    if state.level:
        return tournament.next_button(state)
    seats, after = [seat.number for seat in state.ready], state.button
    return next((each for each in seats if after is None or each > after), seats[0])


def begin(
    state: State, button: int, players: tuple[Player, ...], deal: Deal, now: int
) -> list[Event]:
    number = state.hand.number + 1 if state.hand else 1
    position = betting.position_after(deal, [])
    hand = Hand(number=number, players=players, deal=deal, position=position)
    return [events.HandDealt(number, button, players, deal, position), *_next(state, hand, now)]


def move(state: State, command: Fold | Call | Raise, context: Context) -> list[Event]:
    hand = _own_turn(state, context)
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


def extend_turn(state: State, context: Context) -> list[Event]:
    _own_turn(state, context)
    seat = state.seats[context.player or 0]
    if state.more_time or not seat.time_bank:
        raise Refusal("invalid", "no_more_time")
    return [events.TurnExtended(seat.player, min(MORE_TIME, seat.time_bank))]


def may_show(hand: Hand | None, player: Player | None) -> bool:
    """Someone who has won without a showdown."""
    if hand is None or player in hand.handed_over or (place := hand.place_of(player)) is None:
        return False
    has_won = any(award.place == place for award in hand.position.awards)
    return has_won and not hand.position.shown(place)


def show(state: State, context: Context) -> list[Event]:
    hand = state.hand
    if hand is None or not may_show(hand, context.player):
        raise Refusal("invalid", "nothing_to_show")
    place = hand.players.index(context.player or 0)
    step = Step("show", place, cards=hand.deal.holes[place])
    return [events.Showed(replace(hand.position, log=(*hand.position.log, step)))]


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


def cut_short(state: State, by: Player | None) -> list[Event]:
    """Show down for the chips matched so far. Whoever stopped the hand folds, so gains nothing.

    Those who are left in a tournament are then placed by their chips.
    """
    hand = state.live_hand
    if hand is None:
        stacks = {seat.player: seat.stack for seat in state.ready}
        is_running = state.level and not state.finished
        return tournament.places_after(state, stacks, stacks, final=True) if is_running else []
    last, place = hand.position, hand.place_of(by)
    if place is not None and place not in last.folded:
        last = replace(last, folded=(*last.folded, place), log=(*last.log, Step("fold", place)))
    position = showdown.settle(hand.deal, last)
    ended = replace(hand, position=position)
    consequences = stakes_of(state.settings).after(state, ended, is_last=True)
    return [events.CutShort(position), events.HandSettled(ended.nets), *consequences]


def _own_turn(state: State, context: Context) -> Hand:
    if state.live_hand is None:
        raise Refusal("wrong_phase", "no_hand")
    if context.player != state.to_move:
        raise Refusal("not_your_turn")
    return state.live_hand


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
    consequences = stakes_of(state.settings).after(state, hand, is_last=False)
    return [events.HandSettled(hand.nets), *consequences]

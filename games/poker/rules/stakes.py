"""Whose chips a table plays for: how they come to a seat, and what a hand means for them."""

from games.contract import Event, Refusal, RoundFinished, Standing
from games.contract.events import ranks_of

from ..settings import Settings
from . import events, tournament
from .commands import Context
from .state import Hand, Seat, State

# In a home game, so that nobody arrives with a fortune that the host never approved.
MOST_BUY_INS_AT_FIRST = 5


class Stakes:
    """Practice: chips are free to anyone, and are gone when their player stands up."""

    variant = "practice"
    # Whether a player would miss their chips. Nobody is then dealt in on harsher terms than they
    # sat down to.
    matter = False

    def account(self, context: Context) -> int | None:
        """Whose balance the sender's chips come from and go back to. It may refuse them a seat."""
        return None

    def first_stack(self, state: State, wanted: int | None, context: Context) -> int:
        """What the sender sits down with."""
        return _at_least(wanted or state.settings.buy_in, state.settings.buy_in)

    def rebuy(self, state: State, seat: Seat, chips: int, context: Context) -> Event:
        if state.is_dealt_in(seat.player):
            raise Refusal("wrong_phase", "hand_in_progress")
        _at_least(chips, state.settings.buy_in - seat.stack)
        return events.Rebought(seat.player, seat.account, chips)

    def after(self, state: State, hand: Hand, *, is_last: bool) -> list[Event]:
        """What follows from a hand that is over."""
        return []


class Bank(Stakes):
    """Chips come from a player's balance on the site, and each hand counts in the statistics."""

    variant = "table"
    matter = True

    def account(self, context: Context) -> int:
        if context.account is None:
            raise Refusal("forbidden", "account_required")
        return context.account

    def first_stack(self, state: State, wanted: int | None, context: Context) -> int:
        chips = super().first_stack(state, wanted, context)
        _check_balance(chips, self.account(context), context)
        return chips

    def rebuy(self, state: State, seat: Seat, chips: int, context: Context) -> Event:
        assert seat.account is not None
        rebought = super().rebuy(state, seat, chips, context)
        _check_balance(chips, seat.account, context)
        return rebought

    def after(self, state: State, hand: Hand, *, is_last: bool) -> list[Event]:
        rank_of = ranks_of(hand.nets.values())
        standings = (
            Standing(player, net, rank_of[net], took_part=True, won=net > 0)
            for player, net in hand.nets.items()
        )
        return [RoundFinished(tuple(standings), ranked=True)]


class Home(Stakes):
    """Chips belong to the night. Whoever sits down again brings what they took away."""

    variant = "home"
    matter = True

    def first_stack(self, state: State, wanted: int | None, context: Context) -> int:
        if line := state.ledger.get(context.player or 0):
            return line.took
        if (wanted or 0) > (most := MOST_BUY_INS_AT_FIRST * state.settings.buy_in):
            raise Refusal("invalid", "stake_too_large", most=most)
        return super().first_stack(state, wanted, context)

    def rebuy(self, state: State, seat: Seat, chips: int, context: Context) -> Event:
        return events.RebuyAsked(seat.player, chips)


class Tournament(Stakes):
    """All begin with the same, and no chip comes or goes until one player has them all."""

    variant = "tournament"

    def first_stack(self, state: State, wanted: int | None, context: Context) -> int:
        return state.settings.stack

    def rebuy(self, state: State, seat: Seat, chips: int, context: Context) -> Event:
        raise Refusal("invalid", "no_rebuys")

    def after(self, state: State, hand: Hand, *, is_last: bool) -> list[Event]:
        before, after = (
            dict(zip(hand.players, stacks, strict=True))
            for stacks in (hand.deal.stacks, hand.position.stacks)
        )
        return tournament.places_after(state, before, after, final=is_last)


STAKES = {"bank": Bank(), "home": Home(), "tournament": Tournament()}


def stakes_of(settings: Settings) -> Stakes:
    return Stakes() if settings.practice else STAKES[settings.mode]


def _at_least(chips: int, least: int) -> int:
    if chips < least:
        raise Refusal("invalid", "stake_too_small", least=least)
    return chips


def _check_balance(chips: int, account: int, context: Context) -> None:
    if chips > (balance := context.services.balance(account)):
        raise Refusal("insufficient_balance", balance=balance)

"""Poker's Django side: chips move, and hands are kept, in the transaction of their event."""

import msgspec

from games import contract
from games.chips import ledger
from games.rooms.models import Member

from .models import Holding, PlayedHand
from .rules import events
from .rules.stakes import stakes_of
from .rules.state import Hand, State


class Services(contract.Services):
    def balance(self, account: int) -> int:
        return ledger.locked_balance(account)

    def record(self, state: State, event: contract.Event) -> None:
        match event:
            case events.SatDown(account=int(account)) | events.Rebought(account=int(account)):
                ledger.buy_in(self.room_id, account, event.chips)
            case events.StoodUp(account=int(account)):
                ledger.cash_out(self.room_id, account)
            case events.HandSettled(nets):
                assert state.hand is not None
                played = self._keep(state, state.hand)
                if stakes_of(state.settings).count:
                    # `RoundFinished` follows and locks the users, who come after the house.
                    ledger.lock_wallets()
                    by_account = {state.seats[p].account or 0: net for p, net in nets.items()}
                    ledger.settle_hand(self.room_id, by_account, note=str(played))

    def match_ended(self) -> None:
        for account in ledger.stakes_at(self.room_id):
            ledger.cash_out(self.room_id, account)

    def _keep(self, state: State, hand: Hand) -> PlayedHand:
        deal, users = hand.deal, _users(state, hand)
        played = PlayedHand.objects.create(
            room_id=self.room_id,
            number=hand.number,
            table_name=state.settings.name,
            practice=not stakes_of(state.settings).count,
            small_blind=deal.small_blind,
            big_blind=deal.big_blind,
            ante=deal.ante,
            outcome=msgspec.to_builtins(hand.position),
        )
        Holding.objects.bulk_create(
            Holding(
                hand=played,
                member_id=player,
                user_id=users[player],
                place=place,
                cards=deal.holes[place],
                stack=deal.stacks[place],
                net=net,
            )
            for place, (player, net) in enumerate(hand.nets.items())
        )
        return played


def _users(state: State, hand: Hand) -> dict[contract.Player, int | None]:
    """Whoever staked the chips, or at a practice table whoever has the seat."""
    if not stakes_of(state.settings).count:
        return dict(Member.objects.filter(pk__in=hand.players).values_list("pk", "user"))
    return {player: state.seats[player].account for player in hand.players}

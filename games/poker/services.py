"""Poker's Django side: chips move, and hands are kept, in the transaction of their event."""

import msgspec

from games import contract
from games.chips import ledger
from games.rooms.models import Match, Member

from .models import Holding, PlayedHand, Tally
from .rules import events
from .rules.stakes import Bank, stakes_of
from .rules.state import Hand, Line, State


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
                if _is_the_banks(state):
                    # `RoundFinished` follows and locks the users, who come after the house.
                    ledger.lock_wallets()
                    by_account = {state.seats[p].account or 0: net for p, net in nets.items()}
                    ledger.settle_hand(self.room_id, by_account, note=str(played))
            case events.Showed(position):
                last = PlayedHand.objects.filter(room=self.room_id).order_by("-pk")[:1]
                PlayedHand.objects.filter(pk__in=last).update(outcome=msgspec.to_builtins(position))
            case events.Placed(places):
                self._tally(state, dict.fromkeys(places, Line(brought=state.settings.stack)))
        if state.ledger and isinstance(
            event, events.SatDown | events.Rebought | events.HandSettled
        ):
            self._tally(state, state.ledger)

    def match_ended(self) -> None:
        for account in ledger.stakes_at(self.room_id):
            ledger.cash_out(self.room_id, account)

    def _tally(self, state: State, lines: dict[contract.Player, Line]) -> None:
        match = Match.objects.filter(room=self.room_id).latest("pk")
        Tally.objects.bulk_create(
            [
                Tally(
                    match=match,
                    member_id=player,
                    brought=line.brought,
                    took=line.took + state.stack_of(player),
                    place=state.places.get(player),
                )
                for player, line in lines.items()
            ],
            update_conflicts=True,
            unique_fields=["match", "member"],
            update_fields=["brought", "took"],
        )

    def _keep(self, state: State, hand: Hand) -> PlayedHand:
        deal, users = hand.deal, _users(state, hand)
        played = PlayedHand.objects.create(
            room_id=self.room_id,
            number=hand.number,
            table_name=state.settings.name,
            practice=state.settings.practice,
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


def _is_the_banks(state: State) -> bool:
    return isinstance(stakes_of(state.settings), Bank)


def _users(state: State, hand: Hand) -> dict[contract.Player, int | None]:
    """Whoever staked the chips, or else whoever has the seat."""
    if not _is_the_banks(state):
        return dict(Member.objects.filter(pk__in=hand.players).values_list("pk", "user"))
    return {player: state.seats[player].account for player in hand.players}

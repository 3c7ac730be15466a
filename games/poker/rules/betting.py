"""The adapter to pokerkit, which says whose turn it is and what they may bet.

pokerkit is dealt blanks and stopped before its showdown: it shuffles with the global `random`,
merges side pots before it splits them, and gives every odd chip to one winner.

It is imported at the first deal: building its tables would add a sixth to every start and command.
"""

from collections import deque
from collections.abc import Sequence

from . import showdown
from .position import Action, Deal, Options, Place, Position, Step, StepKind, Street

STREET_NAMES: tuple[Street, ...] = ("preflop", "flop", "turn", "river")
BOARD_AND_BURNS = 8


def position_after(deal: Deal, actions: Sequence[Action]) -> Position:
    """Each action must have been among the options of the position before it."""
    betting = _Betting(deal)
    for action in actions:
        betting.act(action)
    return betting.position()


def _shortfalls(deal: Deal) -> list[int]:
    """pokerkit lets a short big blind lower the price, so it is told that the blind is whole."""
    lent = [0] * len(deal.stacks)
    if deal.full_price and len(lent) > 2:
        lent[1] = max(0, deal.ante + deal.big_blind - deal.stacks[1])
    return lent


class _Betting:
    def __init__(self, deal: Deal) -> None:
        from pokerkit import Automation, Card, Mode, NoLimitTexasHoldem

        self.deal, players = deal, len(deal.stacks)
        self.lent = _shortfalls(deal)
        self.kit = NoLimitTexasHoldem.create_state(
            automations=(
                Automation.ANTE_POSTING,
                Automation.BET_COLLECTION,
                Automation.BLIND_OR_STRADDLE_POSTING,
            ),
            ante_trimming_status=True,
            raw_antes=deal.ante,
            raw_blinds_or_straddles=(deal.small_blind, deal.big_blind),
            min_bet=deal.big_blind,
            raw_starting_stacks=[sum(each) for each in zip(deal.stacks, self.lent, strict=True)],
            player_count=players,
            mode=Mode.TOURNAMENT,
        )
        self.log: list[Step] = []
        self.acted: set[Place] = set()
        self.street = self.open_cards = 0
        self._note_blinds()
        self.kit.deck_cards = deque([Card.UNKNOWN] * (2 * players + BOARD_AND_BURNS))
        for place in range(players):
            self.kit.deal_hole(2, place)
        self._carry_on()

    def act(self, action: Action) -> None:
        kit, place = self.kit, self.kit.actor_index
        assert place is not None
        self.acted.add(place)
        if action.kind == "raise":
            all_in = action.to == kit.stacks[place] + kit.bets[place]
            self.log.append(Step("raise" if any(kit.bets) else "bet", place, action.to, all_in))
            self._forget_short_all_ins()
            kit.complete_bet_or_raise_to(action.to)
        elif action.kind == "call":
            stack, paid = kit.stacks[place], self._price(place)
            kit.check_or_call()
            self.log.append(Step("call" if paid else "check", place, paid, paid == stack))
        else:
            # To pokerkit, staying is folding: either way the player is out of the betting.
            self.log.append(Step(action.kind, place))
            kit.fold()
        self._carry_on()

    def position(self) -> Position:
        kit, places = self.kit, range(len(self.deal.stacks))
        folded = tuple(s.place for s in self.log if s.kind == "fold" and s.place is not None)
        stacks, bets = self._real(kit.stacks), self._real(kit.bets)
        collected = [self.deal.stacks[p] - stacks[p] - bets[p] for p in places]
        contenders = [place for place in places if place not in folded]
        position = Position(
            street=STREET_NAMES[self.street],
            board=self.deal.board[: self.open_cards],
            stacks=stacks,
            bets=bets,
            pots=tuple(pot.amount for pot in showdown.build(collected, contenders)),
            folded=folded,
            log=tuple(self.log),
            to_move=kit.actor_index,
            options=None if kit.actor_index is None else self._options(kit.actor_index),
        )
        if position.to_move is None:
            return showdown.settle(self.deal, position, first_to_show=kit.opener_index or 0)
        return position

    def _real(self, amounts: Sequence[int]) -> tuple[int, ...]:
        return tuple(max(0, each - lent) for each, lent in zip(amounts, self.lent, strict=True))

    def _is_alone_with_chips(self, place: Place | None) -> bool:
        kit = self.kit
        return [p for p in kit.player_indices if kit.statuses[p] and kit.stacks[p]] == [place]

    def _price(self, place: Place) -> int:
        """Of calling. Someone whom nobody can bet against need match only chips that exist."""
        bets = self._real(self.kit.bets) if self._is_alone_with_chips(place) else self.kit.bets
        return int(min(max(bets) - bets[place], self.kit.stacks[place]))

    def _note_blinds(self) -> None:
        from pokerkit import BlindOrStraddlePosting

        # Heads-up, the button posts the small blind.
        small = 1 if len(self.deal.stacks) == 2 else 0
        posted = [op for op in self.kit.operations if isinstance(op, BlindOrStraddlePosting)]
        for blind in sorted(posted, key=lambda blind: blind.player_index != small):
            place = blind.player_index
            kind: StepKind = "small_blind" if place == small else "big_blind"
            chips = max(0, blind.amount - self.lent[place])
            self.log.append(Step(kind, place, chips, all_in=not self.kit.stacks[place]))

    def _carry_on(self) -> None:
        kit = self.kit
        while kit.card_burning_status:
            kit.burn_card()
            kit.deal_board()
            start, self.open_cards = showdown.STREETS[self.street]
            self.log.append(Step("board", cards=self.deal.board[start : self.open_cards]))
            self.street += 1
            self.acted.clear()
        # pokerkit may ask the only player with chips to check, though nobody is left to bet.
        if self._is_alone_with_chips(kit.actor_index) and self._price(kit.actor_index or 0) == 0:
            self.act(Action("call"))

    def _options(self, place: Place) -> Options:
        kit = self.kit
        behind = max(kit.bets) - kit.bets[place]
        full_raise = max(self.deal.big_blind, kit.completion_betting_or_raising_amount)
        reopened = place not in self.acted or behind >= full_raise
        self._forget_short_all_ins()
        least = kit.min_completion_betting_or_raising_to_amount if reopened else None
        most = None if least is None else kit.stacks[place] + kit.bets[place]
        return Options(behind > 0, self._price(place), least, most)

    def _forget_short_all_ins(self) -> None:
        """`_options` alone says whether they reopen the betting. pokerkit errs both ways."""
        self.kit.consecutive_short_all_in_amounts.clear()

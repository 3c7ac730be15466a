"""Writes a hand in the PHH format, as one of its players saw it."""

import json
from collections.abc import Iterable

from .models import Holding
from .replay import STAYS
from .rules.position import Step

UNKNOWN = "????"


def one_hand(own: Holding) -> str:
    hand = own.hand
    holdings = list(hand.holdings.all())
    dealt = [f"d dh p{h.place + 1} {''.join(h.cards) if h == own else UNKNOWN}" for h in holdings]
    fields = {
        "variant": "NT",
        "ante_trimming_status": True,
        "antes": [hand.ante] * len(holdings),
        "blinds_or_straddles": [hand.small_blind, hand.big_blind] + [0] * (len(holdings) - 2),
        "min_bet": hand.big_blind,
        "starting_stacks": [holding.stack for holding in holdings],
        "actions": [*dealt, *filter(None, map(_action, hand.position.log))],
        "hand": hand.pk,
        "table": hand.table_name or hand.room.code,
        "year": hand.ended_at.year,
        "month": hand.ended_at.month,
        "day": hand.ended_at.day,
        "players": [holding.member.name for holding in holdings],
        "finishing_stacks": hand.position.stacks,
        "_table_rules": True,
    }
    return "".join(f"{name} = {_toml(value)}\n" for name, value in fields.items())


def many_hands(holdings: Iterable[Holding]) -> str:
    return "\n".join(f"[{n}]\n{one_hand(own)}" for n, own in enumerate(holdings, start=1))


def _action(step: Step) -> str | None:
    if step.place is None:
        return f"d db {''.join(step.cards)}"
    words = {
        "fold": "f",
        "check": "cc",
        "call": "cc",
        "bet": f"cbr {step.amount}",
        "raise": f"cbr {step.amount}",
        # The format has no word for it.
        "stay": f"f # {STAYS}",
        "show": f"sm {''.join(step.cards)}",
        "muck": "sm",
    }
    return f"p{step.place + 1} {words[step.kind]}" if step.kind in words else None


def _toml(value: object) -> str:
    """For these values JSON is TOML, except that TOML wants DEL escaped."""
    return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")

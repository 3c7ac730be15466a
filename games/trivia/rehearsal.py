"""The computer players with whom a host tries a quiz out. They only guess. No Django."""

import random
from typing import Any

from games.contract import Player
from games.questions import KINDS

from .projections import View, You
from .rules.commands import Answer
from .rules.state import State
from .settings import Settings

COMPUTERS = 3
WORDS = ("Apple", "Banana", "Cherry")


def count(settings: Settings) -> int:
    return COMPUTERS * settings.rehearsal


def to_move(state: State) -> Player | None:
    if asked := state.tie_break:
        waiting = {*asked.sides} - asked.guesses.keys() if not asked.revealed else set()
        return min((p for p in state.computers if state.side_of(p) in waiting), default=None)
    return min(state.computers & state.asking.awaited, default=None)


def think(settings: Settings, view: View, you: You) -> Answer:
    assert view.question is not None
    question = view.question
    left = [index for index in range(len(question.choices)) if index not in question.removed]
    random.shuffle(left)
    prompts = question.details.get("prompts")
    guesses: dict[str, Any] = {
        "choice": next(iter(left), 0),
        "choices": tuple(random.choices(left, k=len(prompts)) if prompts else left),
        "text": random.choice(WORDS),
        "number": random.randint(1, 100),
    }
    field = KINDS[question.kind].field
    return Answer(view.turn, **{field: guesses[field]})

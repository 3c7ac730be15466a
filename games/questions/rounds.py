"""A quiz's rounds. Each question names its own, so that they move, copy and export together."""

import re
from collections.abc import Iterable
from itertools import groupby, takewhile
from typing import NamedTuple

from msgspec import Struct

from .kinds.base import KINDS
from .question import Reveal

TIE_BREAK = re.compile(r"\btie[- ]?break|desempate|départage|stichfrage|spareggio", re.IGNORECASE)


class Listing(NamedTuple):
    """All that planning needs of a question."""

    round: str
    kind: str
    reveal: Reveal | None


class Part(Struct, frozen=True, kw_only=True):
    """One round of a quiz."""

    title: str
    # Where its questions and slides stand in the quiz, from 1.
    positions: tuple[int, ...]
    # How many of those are slides, and how many of the slides come before its title card.
    slides: int
    prelude: int
    # None takes the room's way.
    reveal: Reveal | None = None


class Plan(Struct, frozen=True):
    # Empty for a quiz without rounds.
    parts: tuple[Part, ...] = ()
    # The positions of the questions that are asked only to settle a tie.
    tie_breaks: tuple[int, ...] = ()


def plan_of(listings: Iterable[Listing]) -> Plan:
    """Slides after a round's last question, such as a break, wait until its scores are shown."""
    listed = dict(enumerate(listings, 1))
    if not any(each.round for each in listed.values()):
        return Plan()
    spare = [
        at for at, each in listed.items() if each.kind == "number" and TIE_BREAK.search(each.round)
    ]
    slides = {at for at, each in listed.items() if not KINDS[each.kind].field}
    played = sorted(listed.keys() - spare)
    last_question = max(set(played) - slides, default=None)
    if last_question is None:
        return Plan()
    parts = []
    waiting: list[int] = []
    for title, group in groupby(played, lambda at: listed[at].round):
        own = list(group)
        if last_question in own:
            own, after = [at for at in played if at >= own[0]], []
        else:
            after = sorted(takewhile(slides.__contains__, reversed(own)))
        if len(after) < len(own):
            positions = (*waiting, *own[: len(own) - len(after)])
            parts.append(
                Part(
                    title=title,
                    positions=positions,
                    slides=len(slides.intersection(positions)),
                    prelude=len(waiting),
                    reveal=next(filter(None, (listed[at].reveal for at in own)), None),
                )
            )
            waiting = []
        waiting += after
        if last_question in own:
            break
    return Plan(tuple(parts), tuple(spare))

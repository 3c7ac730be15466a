"""What the marking screen shows, of a live round or of an assignment."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from html import escape
from typing import Any

from ninja import Schema

from games.contract import Points
from games.questions import Given, Kind, Question
from games.questions.rendering import render

NAMES_LISTED = 15
OTHERS_LISTED = 50


class TypedAnswer(Schema):
    text: str
    count: int
    close: bool


class Group(TypedAnswer):
    """All who gave one answer."""

    # Of the points. Null for an open answer that nobody has marked.
    share: float | None
    # Whether a person gave it that share.
    ruled: bool
    # Whether it is on every screen, or will be at the reveal.
    shown: bool
    names: list[str]


class ToMark(Schema):
    number: int
    kind: str
    html: str
    key: str
    # False for a word cloud, whose words can only be struck.
    markable: bool
    answers: list[Group]


class PaperScore(Schema):
    player: int
    name: str
    points: Points | None
    joker: bool


class Marking(Schema):
    # The titles of the night's rounds so far, and which of them this is, from 1.
    rounds: list[str]
    round: int
    questions: list[ToMark]
    on_paper: list[PaperScore]


def in_groups(
    payload: Kind[Any], answers: Sequence[tuple[str, Given]], shown: Iterable[str] = ()
) -> list[Group]:
    """Close ones first, then the others that are not right, the commonest first.

    `answers` has each person's name, and what they gave.
    """
    names = defaultdict(list)
    for name, given in answers:
        names[payload.fold(given)].append(name)
    on_screen, judge = set(map(payload.fold, shown)), payload.judge(())
    groups = [
        Group(
            text=text,
            count=count,
            close=payload.is_close(text),
            share=judge(text),
            ruled=payload.ruling(text) is not None,
            shown=payload.fold(text) in on_screen,
            names=names[payload.fold(text)][:NAMES_LISTED],
        )
        for text, count in payload.tally(Counter(given for _name, given in answers))
    ]
    groups.sort(key=lambda each: (not each.close, each.share == 1 and not each.ruled))
    # Where there are too many, those that a person has dealt with make way.
    waiting = {each.text for each in [each for each in groups if not each.ruled][:OTHERS_LISTED]}
    return [each for each in groups if each.ruled or each.text in waiting]


def html_of(text: str, question: Question) -> str:
    return render(text) if question.rich else escape(text)

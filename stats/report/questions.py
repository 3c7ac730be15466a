"""How the room did on each question."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from django.db.models import Count, Q

from games.trivia.models import AskedQuestion, GivenAnswer
from games.trivia.rules.kinds import KINDS
from games.trivia.rules.kinds.typed import Typed

HARDEST_LISTED = 5
COMMONEST_LISTED = 8


@dataclass(frozen=True)
class Bar:
    """A choice or a typed answer, and how many gave it."""

    text: str
    count: int
    right: bool


@dataclass(frozen=True)
class Question:
    round: int
    asked: AskedQuestion
    answered: int
    # None for a poll, and for a void question.
    right: int | None
    spread: list[Bar]

    @property
    def share(self) -> float | None:
        return self.right / self.answered if self.answered and self.right is not None else None

    @property
    def is_typed(self) -> bool:
        return _is_typed(self.asked)

    @property
    def unlisted(self) -> int:
        """How many typed something that is too rare for the spread, or has been erased."""
        listed = sum(bar.count for bar in self.spread)
        return self.answered - listed if self.is_typed else 0


class Answer(NamedTuple):
    round: int
    asked: AskedQuestion
    member: int
    text: str
    right: bool | None
    points: int
    elapsed: int


class Questions:
    """The questions of some rounds in the order of asking, to be sliced."""

    def __init__(self, room_id: int, round_of_turn: Mapping[int, int]) -> None:
        self._round_of_turn = round_of_turn
        self._asked = AskedQuestion.objects.filter(room=room_id, turn__in=round_of_turn)

    def __len__(self) -> int:
        return len(self._marks)

    def __getitem__(self, page: slice) -> list[Question]:
        return self._read(list(self._marks)[page])

    @property
    def answer_count(self) -> int:
        return sum(answered for answered, _right in self._marks.values())

    def hardest(self) -> list[Question]:
        """By the share of answers that were right. Where that ties, more were wrong."""
        missed = {
            id: (right / answered, -answered)
            for id, (answered, right) in self._marks.items()
            if right is not None and right < answered
        }
        return self._read(sorted(missed, key=missed.__getitem__)[:HARDEST_LISTED])

    def answers(self) -> Iterator[Answer]:
        asked = {each.pk: (self._round_of_turn[each.turn], each) for each in self._asked}
        given = GivenAnswer.objects.filter(question__in=asked)
        rows = given.order_by("question__turn", "question__number", "member")
        for id, *answer in rows.values_list("question", *Answer._fields[2:]).iterator():
            yield Answer(*asked[id], *answer)

    @cached_property
    def _marks(self) -> dict[int, tuple[int, int | None]]:
        """For each question's id, how many answered and how many were right."""
        rows = self._asked.values_list("pk", "void", "kind").annotate(
            answered=Count("answers"), hits=Count("answers", filter=Q(answers__right=True))
        )
        return {
            id: (answered, None if void or kind == "poll" else hits)
            for id, void, kind, answered, hits in rows.order_by("turn", "number")
        }

    def _read(self, ids: Sequence[int]) -> list[Question]:
        # An amendment may have replaced some rows since they were counted.
        by_id = AskedQuestion.objects.in_bulk(ids)
        asked = [by_id[id] for id in ids if id in by_id]
        typed = _commonest([each for each in asked if _is_typed(each)])
        return [
            Question(
                self._round_of_turn[each.turn],
                each,
                *self._marks[each.pk],
                spread=typed[each.pk] if _is_typed(each) else _by_choice(each),
            )
            for each in asked
        ]


def _is_typed(question: AskedQuestion) -> bool:
    return KINDS[question.kind].secret_choices


def _by_choice(question: AskedQuestion) -> list[Bar]:
    if question.kind == "order":
        return [Bar(question.choices[i], question.spread[i], True) for i in question.correct]
    counted = enumerate(zip(question.choices, question.spread, strict=True))
    return [Bar(text, count, i in question.correct) for i, (text, count) in counted]


def _commonest(questions: Sequence[AskedQuestion]) -> dict[int, list[Bar]]:
    """From the answers themselves, so that a deleted person's words are nowhere else."""
    counts: dict[int, Counter[str]] = defaultdict(Counter)
    accepted = set()
    given = GivenAnswer.objects.filter(question__in=questions).exclude(text="")
    rows = given.values_list("question", "text", "right").annotate(count=Count("pk"))
    for id, text, right, count in rows.order_by("text"):
        counts[id][text] += count
        if right:
            accepted.add((id, text))
    return {
        each.pk: [
            Bar(text, count, (each.pk, text) in accepted)
            for text, count in Typed.tally(counts[each.pk])[:COMMONEST_LISTED]
        ]
        for each in questions
    }

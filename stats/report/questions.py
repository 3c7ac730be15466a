"""How the room did on each question."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from django.db.models import Count, Q
from django.db.models.functions import Coalesce

from games.questions import KINDS
from games.questions.kinds.base import Bar
from games.rounds.models import Answer, AskedQuestion, as_given

HARDEST_LISTED = 5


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
        return self.asked.payload.secret_choices

    @property
    def unlisted(self) -> int:
        """How many typed something that is too rare for the spread, or has been erased."""
        listed = sum(bar.count for bar in self.spread)
        return self.answered - listed if self.is_typed else 0


class Given(NamedTuple):
    round: int
    asked: AskedQuestion
    member: int
    given: Any
    right: bool | None
    points: int
    elapsed: int


class Questions:
    """The questions of some rounds in the order of asking, to be sliced."""

    def __init__(self, numbers: Mapping[int, int]) -> None:
        """`numbers` has each round's number in the report, by its id."""
        self._numbers = numbers
        self._asked = AskedQuestion.objects.filter(round__in=numbers)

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

    def answers(self) -> Iterator[Given]:
        asked = {each.pk: (self._numbers[each.round_id], each) for each in self._asked}
        given = Answer.objects.filter(question__in=self._asked, participant__counts=True)
        given = given.annotate(who=Coalesce("participant__member", "participant"))
        rows = given.order_by("question__round", "question__number", "who")
        fields = ("question", "who", *Given._fields[3:])
        for id, *answer in rows.values_list(*fields).iterator():
            yield Given(*asked[id], *answer)

    @cached_property
    def _marks(self) -> dict[int, tuple[int, int | None]]:
        """For each question's id, how many answered and how many were right."""
        counts = Q(answers__participant__counts=True)
        rows = self._asked.values_list("pk", "void", "kind").annotate(
            answered=Count("answers", filter=counts),
            hits=Count("answers", filter=counts & Q(answers__right=True)),
            marked=Count("answers__right", filter=counts),
        )
        return {
            id: (answered, hits if (KINDS[kind].has_key or marked) and not void else None)
            for id, void, kind, answered, hits, marked in rows.order_by("round", "number")
        }

    def _read(self, ids: Sequence[int]) -> list[Question]:
        asked, bars = AskedQuestion.objects.in_bulk(ids), _Bars(ids)
        return [
            Question(self._numbers[each.round_id], each, *self._marks[each.pk], bars.of(each))
            for each in map(asked.__getitem__, ids)
        ]


class _Bars:
    """Counted from the answers themselves, so that a deleted person's words are nowhere else."""

    def __init__(self, ids: Sequence[int]) -> None:
        given = Answer.objects.filter(
            question__in=ids, given__isnull=False, participant__counts=True
        )
        self._counts: dict[int, Counter[Any]] = defaultdict(Counter)
        self._right: dict[int, set[Any]] = defaultdict(set)
        rows = given.values_list("question", "given", "right").annotate(Count("pk"))
        # In order, so that ties come out the same on every database.
        for id, stored, right, count in sorted(rows, key=lambda row: str(row[1])):
            self._counts[id][as_given(stored)] += count
            if right:
                self._right[id].add(as_given(stored))

    def of(self, asked: AskedQuestion) -> list[Bar]:
        return asked.payload.bars(self._counts[asked.pk], self._right[asked.pk])

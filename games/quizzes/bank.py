"""Choosing a room's next questions."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from itertools import islice
from random import Random
from typing import Literal

from django.conf import settings
from django.db.models import OuterRef, Q, QuerySet, Subquery
from django.utils import timezone

from accounts import sql
from games.rooms.models import Room

from .models import Order, Question, Shelf, Sighting, Source

Widened = Literal["difficulty", "category"]


@dataclass(frozen=True)
class Draw:
    questions: list[Question]
    widened: Widened | None


def draw(
    room_id: int,
    *,
    count: int,
    category: int | None,
    difficulty: str | None,
    random: Random,
    exclude: Collection[int] = (),
) -> Draw:
    """The best `count` questions for a room, best first; fewer only if the bank has no more."""
    pool = Question.objects.filter(retired=False).exclude(pk__in=exclude)
    candidates = _Candidates(room_id, count, random)
    ids = list(islice(candidates.best_first(pool, category, difficulty), count))
    by_id = Question.objects.in_bulk(ids)
    questions = [by_id[pk] for pk in ids]
    return Draw(questions, _widened(questions, category, difficulty))


def mark_seen(room_id: int, question_id: int) -> None:
    """In one plain statement, since every question of every room runs it."""
    sql.run(
        "INSERT INTO quizzes_sighting (room_id, question_id, seen_at)"
        " SELECT %s, id, %s FROM quizzes_question WHERE id = %s"
        " ON CONFLICT (room_id, question_id) DO UPDATE SET seen_at = excluded.seen_at",
        *(room_id, timezone.now(), question_id),
    )


def on_screen() -> set[int | None]:
    """The question that each room in mid-round opened last."""
    latest = Sighting.objects.filter(room=OuterRef("pk")).order_by("-seen_at", "-pk")
    rooms = Room.objects.open().filter(underway=True)
    return set(rooms.values_list(Subquery(latest.values("question")[:1]), flat=True))


@dataclass(frozen=True)
class _Candidates:
    """Yields question ids lazily, so that a draw queries only as far as it has to widen."""

    room_id: int
    count: int
    random: Random

    def best_first(
        self, pool: QuerySet[Question], category: int | None, difficulty: str | None
    ) -> Iterator[int]:
        in_category = pool.filter(category=category) if category else pool
        yield from self.unseen(in_category, difficulty)
        if not category or in_category.count() >= self.count:
            yield from self.repeats(in_category)
        else:
            yield from self.unseen(pool.exclude(category=category), difficulty)
            yield from self.repeats(pool)

    def unseen(self, pool: QuerySet[Question], difficulty: str | None) -> Iterator[int]:
        pool = pool.exclude(pk__in=self.sightings.values("question"))
        levels = [Q(difficulty=difficulty), ~Q(difficulty=difficulty)] if difficulty else [Q()]
        for level in levels:
            yield from self.sample(pool.filter(level).exclude(source=Source.STARTER))
            yield from self.sample(pool.filter(level, source=Source.STARTER))

    def repeats(self, pool: QuerySet[Question]) -> Iterator[int]:
        oldest_first = self.sightings.filter(question__in=pool).order_by("seen_at", "pk")
        yield from oldest_first.values_list("question", flat=True)[: self.count]

    def sample(self, pool: QuerySet[Question]) -> list[int]:
        # Ordered, so that the outcome depends on the random source alone.
        ids = list(pool.order_by("pk").values_list("pk", flat=True))
        return self.random.sample(ids, min(self.count, len(ids)))

    @property
    def sightings(self) -> QuerySet[Sighting]:
        return Sighting.objects.filter(room_id=self.room_id)


def _widened(
    questions: list[Question], category: int | None, difficulty: str | None
) -> Widened | None:
    if category and any(question.category != category for question in questions):
        return "category"
    if difficulty and any(question.difficulty != difficulty for question in questions):
        return "difficulty"
    return None


def order_questions(category: int | None, difficulty: str | None) -> None:
    """Queue a fetch for a room's filter, unless one is waiting already."""
    _place_order(category or Shelf.ANY_CATEGORY, difficulty or "", for_room=True)


def stock_up() -> None:
    """Queue a fetch of any questions at all, behind whatever rooms have asked for."""
    _place_order(Shelf.ANY_CATEGORY, "", for_room=False)


def _place_order(category: int, difficulty: str, *, for_room: bool) -> None:
    wanted = {"category": category, "difficulty": difficulty, "for_room": for_room}
    if settings.OPENTDB_URL and not Order.objects.filter(**wanted).exists():
        Order.objects.create(**wanted, queued_at=timezone.now())

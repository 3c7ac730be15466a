"""A group's members by its games and assignments, in the same few queries however many."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from statistics import fmean
from typing import Literal, NamedTuple

from django.db.models import Count, Max, Min, Q
from django.urls import reverse

from games.assignments import marking
from games.assignments.models import Assignment, Attempt, Extension, has_passed
from games.contract import Points
from games.groups.models import Group, Membership
from games.rooms.engine.clock import SiteClock
from games.rounds.answers import clear_backlog
from games.rounds.models import AskedQuestion, Participant

from ..report.report import title_for_host
from ..report.standings import percent_of

State = Literal["", "late", "unfinished", "missing", "to do", "to mark"]


@dataclass(frozen=True, eq=False)
class Column:
    """A room, with all its rounds, or an assignment."""

    code: str
    title: str
    when: datetime
    assignment: Assignment | None
    # The host kept its scores from the players.
    hidden: bool

    def get_absolute_url(self) -> str:
        return reverse("assignments:progress" if self.assignment else "report", args=[self.code])


class Cell(NamedTuple):
    column: Column
    state: State
    percent: Points | None = None
    # Whether the member may see that.
    is_released: bool = False
    # Their own deadline, while it is still to be met.
    due: datetime | None = None


class Line(NamedTuple):
    member: Membership
    cells: list[Cell]

    @property
    def average(self) -> float | None:
        """Of what is finished and marked."""
        done = (cell for cell in self.cells if cell.state not in ("unfinished", "to mark"))
        marks = [cell.percent for cell in done if cell.percent is not None]
        return fmean(marks) if marks else None

    @property
    def missing(self) -> int:
        return sum(cell.state == "missing" for cell in self.cells)


class Markbook:
    def __init__(self, group: Group, only: Membership | None = None) -> None:
        self._group = group
        self._members = [only] if only else group.memberships.all()
        self._whose = Q(membership=only) if only else Q(membership__group=group)

    @cached_property
    def columns(self) -> list[Column]:
        """The oldest first."""
        return list(dict.fromkeys(self._column_of.values()))

    @cached_property
    def lines(self) -> list[Line]:
        return [
            Line(member, [self._cell(member.pk, column) for column in self.columns])
            for member in self._members
        ]

    def _cell(self, member: int, column: Column) -> Cell:
        if column.assignment:
            return self._homework(member, column, column.assignment)
        if marks := self._played.get((member, column)):
            return Cell(column, "", percent_of(*marks), not column.hidden)
        return Cell(column, "missing")

    def _homework(self, member: int, column: Column, assignment: Assignment) -> Cell:
        due = assignment.due
        own_due = due and max(due, self._extended.get((member, assignment.pk), due))
        is_past = has_passed(own_due)
        if not (attempt := self._attempts.get((member, assignment.pk))):
            return Cell(column, "missing") if is_past else Cell(column, "to do", due=own_due)
        correct, finished_at = attempt
        state: State = (
            "unfinished" if not finished_at else "late" if due and finished_at > due else ""
        )
        if finished_at and (member, assignment.round_id) in self._unmarked:
            state = "to mark"
        is_released = is_past or (finished_at is not None and assignment.feedback != "due")
        percent = percent_of(correct, self._asked.get(assignment.round_id, 0))
        return Cell(column, state, percent, is_released, None if finished_at else own_due)

    @cached_property
    def _column_of(self) -> dict[int, Column]:
        """By the id of each round."""
        rounds = self._group.rounds.with_questions().select_related("room", "assignment")
        by_code: dict[str, Column] = {}
        columns = {}
        for round in rounds.order_by("pk"):
            assignment = None if round.room else round.assignment
            code, title = (round.room or round.assignment).code, title_for_host(round)
            # Each round of a night is called "Quiz · Round".
            title = title.partition(" · ")[0] if round.room else title
            column = Column(code, title, round.finished_at, assignment, round.hidden)
            columns[round.pk] = by_code.setdefault(code, column)
        return columns

    @cached_property
    def _asked(self) -> dict[int, int]:
        questions = AskedQuestion.objects.filter(round__group=self._group).marked()
        return dict(questions.values_list("round").annotate(Count("pk")))

    @cached_property
    def _played(self) -> dict[tuple[int, Column], list[int]]:
        """How many each got right in each room, and of how many in the rounds that they were in."""
        clear_backlog()
        results = Participant.objects.filter(self._whose).values_list("membership", "round", "pk")
        counted = results.annotate(correct=Count("answers", filter=Q(answers__right=True)))
        # Someone who was merged may have had two seats in a round.
        best = {
            (member, round): correct for member, round, _id, correct in counted.order_by("correct")
        }
        totals: dict[tuple[int, Column], list[int]] = defaultdict(lambda: [0, 0])
        for (member, round), correct in best.items():
            if column := self._column_of.get(round):
                totals[member, column][0] += correct
                totals[member, column][1] += self._asked.get(round, 0)
        return totals

    @cached_property
    def _attempts(self) -> dict[tuple[int | None, int], tuple[int, datetime | None]]:
        """The most that each got right, and when they first finished or ran out of time."""
        ended = Q(finished_at__isnull=False) | Q(ends_ms__lt=SiteClock.read().now())
        made = Attempt.objects.filter(self._whose).values_list("membership", "assignment")
        rows = made.order_by().annotate(Max("correct"), first=Min("moved_at", filter=ended))
        return {row[:2]: row[2:] for row in rows}

    @cached_property
    def _unmarked(self) -> set[tuple[int | None, int]]:
        waiting = marking.unmarked(AskedQuestion.objects.filter(round__group=self._group))
        best = waiting.filter(participant__counts=True)
        return set(best.values_list("participant__attempt__membership", "participant__round"))

    @cached_property
    def _extended(self) -> dict[tuple[int | None, int], datetime]:
        rows = Extension.objects.filter(self._whose).values_list("membership", "assignment", "due")
        return {row[:2]: row[2] for row in rows}

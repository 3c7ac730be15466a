"""What the page and the files all read. Its queries are as few for a stadium as for a class."""

from dataclasses import dataclass
from functools import cached_property

from django.db.models import QuerySet

from games.assignments.models import Assignment
from games.quizzes.categories import CATEGORIES
from games.rooms.models import Room
from games.rooms.reports import PARTS
from games.rounds.answers import clear_backlog
from games.rounds.models import Round

from .questions import Questions
from .standings import Learners, Players, Seated, TeamLine, team_lines

# A room that is always open never stops adding rounds.
ROUNDS_IN_DETAIL = 50


@dataclass(frozen=True)
class Report:
    subject: Room | Assignment

    @property
    def is_of_an_assignment(self) -> bool:
        return isinstance(self.subject, Assignment)

    @property
    def files(self) -> str:
        """The address of their folder."""
        kind = "assignments" if self.is_of_an_assignment else "rooms"
        return f"/api/v1/{kind}/{self.subject.code}"

    @cached_property
    def parts(self) -> list[str]:
        """The templates of what other games add."""
        room = Room.objects.filter(code=self.subject.code)
        return [template for template, ids in PARTS.items() if room.filter(pk__in=ids).exists()]

    @property
    def round_count(self) -> int:
        return len(self._ids)

    @cached_property
    def rounds(self) -> dict[int, int]:
        """The number of each round that is shown in detail, by its id."""
        numbered = [(id, number) for number, id in enumerate(self._ids, 1)]
        return dict(numbered[-ROUNDS_IN_DETAIL:])

    @cached_property
    def titles(self) -> dict[int, str]:
        """By the number of each round that is shown in detail."""
        played = Round.objects.filter(pk__in=self.rounds).order_by("pk")
        return {self.rounds[each.pk]: title_for_host(each) for each in played}

    @cached_property
    def players(self) -> Players:
        if isinstance(self.subject, Assignment):
            return Learners(self._covered, list(self.rounds))
        return Seated(self.subject.pk, self._covered, list(self.rounds))

    @cached_property
    def teams(self) -> list[TeamLine]:
        return team_lines(self._covered, list(self.rounds))

    @cached_property
    def questions(self) -> Questions:
        return Questions(self.rounds)

    def questions_of(self, round: int) -> Questions:
        return Questions(dict.fromkeys(self._ids[round - 1 : round], round))

    @property
    def _played(self) -> QuerySet[Round]:
        of_it = "assignment" if self.is_of_an_assignment else "room"
        return Round.objects.with_questions().filter(**{of_it: self.subject})

    @property
    def _covered(self) -> QuerySet[Round]:
        return self._played.filter(pk__lte=max(self._ids, default=0))

    @cached_property
    def _ids(self) -> list[int]:
        """Read once, so that a round that finishes meanwhile is in no part of the report."""
        ids = list(self._played.order_by("pk").values_list("pk", flat=True))
        clear_backlog()
        return ids


def title_for_host(round: Round) -> str:
    return round.quiz_title or str(CATEGORIES.get(round.category or 0, round.title))

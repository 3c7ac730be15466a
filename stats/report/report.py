"""What the page and the files all read. Its queries are as few for a stadium as for a class."""

from dataclasses import dataclass
from functools import cached_property

from games.rooms.models import Room

from .questions import Questions
from .standings import Players, TeamLine, team_lines

# A room that is always open never stops adding rounds.
ROUNDS_IN_DETAIL = 50


@dataclass(frozen=True)
class Report:
    room: Room

    @property
    def round_count(self) -> int:
        return len(self._turns)

    @cached_property
    def rounds(self) -> dict[int, int]:
        """The number of each round that is shown in detail, by the turn on which it finished."""
        numbered = [(turn, number) for number, turn in enumerate(self._turns, 1)]
        return dict(numbered[-ROUNDS_IN_DETAIL:])

    @cached_property
    def titles(self) -> dict[int, str]:
        """By the number of each round that is shown in detail."""
        played = self.room.trivia_rounds.filter(turn__in=self.rounds).order_by("turn")
        return {self.rounds[each.turn]: each.title for each in played}

    @cached_property
    def players(self) -> Players:
        return Players(self.room.pk, list(self.rounds))

    @cached_property
    def teams(self) -> list[TeamLine]:
        return team_lines(self.room.pk, list(self.rounds))

    @cached_property
    def questions(self) -> Questions:
        return Questions(self.room.pk, self.rounds)

    def questions_of(self, round: int) -> Questions:
        return Questions(self.room.pk, dict.fromkeys(self._turns[round - 1 : round], round))

    @cached_property
    def _turns(self) -> list[int]:
        """Read once, so that a round that finishes meanwhile is in no part of the report."""
        return list(self.room.trivia_rounds.order_by("turn").values_list("turn", flat=True))

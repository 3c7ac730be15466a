"""Players and teams over all of a room's rounds, placed as the last podium placed them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from django.db.models import Count, Q, Sum
from django.utils.translation import gettext as _

from games.rooms.models import Member
from games.trivia.models import GivenAnswer, Score, TeamScore


class Played(NamedTuple):
    score: int
    correct: int


@dataclass(frozen=True)
class PlayerLine:
    player: int
    rank: int
    name: str
    # In the last round that they played.
    team: str
    stayed: bool
    score: int
    adjustment: int
    correct: int
    # Of the questions that have right and wrong answers.
    answered: int
    # None for a round that they did not play.
    rounds: list[Played | None]


@dataclass(frozen=True)
class TeamLine:
    rank: int
    name: str
    score: int
    rounds: list[int | None]


class _Total(NamedTuple):
    name: str
    stayed: bool
    score: int
    adjustment: int


class Players:
    """Everyone who has a score or a seat, the best first, to be sliced."""

    def __init__(self, room_id: int, turns: Sequence[int]) -> None:
        """`turns` are the latest rounds, which get figures of their own."""
        self._room_id, self._turns = room_id, turns
        self._last = max(turns, default=0)
        self._scores = Score.objects.filter(room=room_id, turn__lte=self._last)

    def __len__(self) -> int:
        return len(self._totals)

    def __getitem__(self, page: slice) -> list[PlayerLine]:
        ranks = dict(self._ranks[page])
        whose = Q() if len(ranks) == len(self) else Q(member__in=ranks)
        points, teams = self._by_round(whose)
        marks = self._marks(whose)
        return [
            PlayerLine(
                player=id,
                rank=rank,
                **self._totals[id]._asdict(),
                team=teams.get(id) or "",
                correct=sum(correct for correct, _answered in marks[id].values()),
                answered=sum(answered for _correct, answered in marks[id].values()),
                rounds=[
                    Played(points[id, turn], marks[id].get(turn, (0, 0))[0])
                    if (id, turn) in points
                    else None
                    for turn in self._turns
                ],
            )
            for id, rank in ranks.items()
        ]

    @property
    def names(self) -> dict[int, str]:
        return {id: self._totals[id].name for id, _rank in self._ranks}

    @cached_property
    def _ranks(self) -> list[tuple[int, int]]:
        places = {id: (not each.stayed, -each.score) for id, each in self._totals.items()}
        return list(_ranked(places))

    @cached_property
    def _totals(self) -> dict[int, _Total]:
        sums = self._scores.values_list("member").annotate(
            on_podium=Count("pk", filter=Q(turn=self._last, stayed=True)),
            total=Sum("points"),
            adjusted=Sum("adjustment"),
        )
        figures = {id: rest for id, *rest in sums}
        listed = Q(status=Member.Status.PLAYING) | Q(pk__in=self._scores.values("member"))
        members = Member.objects.filter(listed, room=self._room_id, computer=False)
        totals = {}
        for id, name, status, active in members.values_list(
            "pk", "name", "status", "user__is_active"
        ):
            on_podium, score, adjustment = figures.get(id, (0, 0, 0))
            kicked = status == Member.Status.KICKED
            # As in the statistics: the name itself may have been the offence.
            shown = _("Removed player") if kicked or active is False else name
            totals[id] = _Total(shown, bool(on_podium), score, adjustment)
        return totals

    def _by_round(self, whose: Q) -> tuple[dict[tuple[int, int], int], dict[int, str | None]]:
        """Points by player and turn, and each player's latest team."""
        scores = self._scores.filter(whose, turn__in=self._turns).order_by("turn")
        rows = list(scores.values_list("member", "turn", "points", "team__name"))
        points = {(id, turn): points for id, turn, points, _team in rows}
        return points, {id: team for id, _turn, _points, team in rows}

    def _marks(self, whose: Q) -> dict[int, dict[int, tuple[int, int]]]:
        """By player and turn, how many answers were right, and how many were right or wrong."""
        given = GivenAnswer.objects.filter(
            whose, question__room=self._room_id, question__turn__lte=self._last
        )
        rows = given.values_list("member", "question__turn").annotate(
            correct=Count("pk", filter=Q(right=True)), answered=Count("right")
        )
        marks: dict[int, dict[int, tuple[int, int]]] = defaultdict(dict)
        for id, turn, correct, answered in rows:
            marks[id][turn] = correct, answered
        return marks


def team_lines(room_id: int, turns: Sequence[int]) -> list[TeamLine]:
    scores = TeamScore.objects.filter(room=room_id, turn__lte=max(turns, default=0))
    names: dict[int, str] = {}
    played: dict[int, dict[int, int]] = defaultdict(dict)
    for id, name, turn, points in scores.values_list("team", "team__name", "turn", "points"):
        names[id], played[id][turn] = name, points
    last = max(map(max, played.values()), default=0)
    places = {id: (last not in points, -sum(points.values())) for id, points in played.items()}
    return [
        TeamLine(rank, names[id], sum(played[id].values()), [*map(played[id].get, turns)])
        for id, rank in _ranked(places)
    ]


def _ranked(places: dict[int, tuple[bool, int]]) -> Iterator[tuple[int, int]]:
    """Each id with its rank, the lowest place first. Ties share a rank: 1, 1, 3."""
    rank, previous = 0, None
    for position, id in enumerate(sorted(places, key=lambda id: (places[id], id)), 1):
        if places[id] != previous:
            rank, previous = position, places[id]
        yield id, rank

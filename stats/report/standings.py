"""Players and teams over all of a room's rounds, placed as the last podium placed them."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from django.db.models import Count, Q, QuerySet, Sum
from django.utils.translation import gettext as _

from games.contract import Points, whole_if_possible
from games.contract.events import ranks_of
from games.rooms.models import Member
from games.rounds.models import AskedQuestion, Participant, Round, TeamResult


class Played(NamedTuple):
    score: Points
    correct: int


@dataclass(frozen=True)
class PlayerLine:
    player: int
    # None for someone who never answered.
    rank: int | None
    name: str
    # In the last round that they played.
    team: str
    took_part: bool
    stayed: bool
    score: Points
    adjustment: Points
    correct: int
    # These two count only questions that have right and wrong answers.
    answered: int
    asked: int
    # None for a round that they did not play.
    rounds: list[Played | None]

    @property
    def percent(self) -> Points | None:
        return percent_of(self.correct, self.asked)


@dataclass(frozen=True)
class TeamLine:
    rank: int | None
    name: str
    score: Points
    rounds: list[Points | None]


class _Total(NamedTuple):
    name: str
    took_part: bool
    stayed: bool
    score: Points
    adjustment: Points


class Players:
    """Everyone who has a score or a seat, the best first, to be sliced."""

    # The column of `Participant` that tells them apart.
    key: str

    def __init__(self, rounds: QuerySet[Round], latest: Sequence[int]) -> None:
        """`latest` has the ids of the rounds that get figures of their own."""
        self._rounds, self._latest = rounds, latest
        self._scores = Participant.objects.filter(round__in=rounds, counts=True)

    def __len__(self) -> int:
        return len(self._totals)

    def __getitem__(self, page: slice) -> list[PlayerLine]:
        ranks = dict(self._ranks[page])
        whose = Q() if len(ranks) == len(self) else Q(**{f"{self.key}__in": ranks})
        points, teams = self._by_round(whose)
        marks, asked = self._marks(whose), self._asked(whose)
        return [
            PlayerLine(
                player=id,
                rank=rank,
                **self._totals[id]._asdict(),
                team=teams.get(id) or "",
                correct=sum(correct for correct, _answered in marks[id].values()),
                answered=sum(answered for _correct, answered in marks[id].values()),
                asked=asked[id],
                rounds=[
                    Played(points[id, round], marks[id].get(round, (0, 0))[0])
                    if (id, round) in points
                    else None
                    for round in self._latest
                ],
            )
            for id, rank in ranks.items()
        ]

    @property
    def names(self) -> dict[int, str]:
        return {id: self._totals[id].name for id, _rank in self._ranks}

    @cached_property
    def _ranks(self) -> list[tuple[int, int | None]]:
        totals = self._totals.items()
        last = self._scores.filter(round=max(self._latest, default=0), tie_break__gt=0)
        ahead = dict(last.values_list(self.key, "tie_break"))
        merits = {
            id: (each.stayed, each.score, ahead.get(id, 0)) for id, each in totals if each.took_part
        }
        return _ranked(self._totals, merits)

    @cached_property
    def _totals(self) -> dict[int, _Total]:
        raise NotImplementedError

    def _by_round(self, whose: Q) -> tuple[dict[tuple[int, int], Points], dict[int, str | None]]:
        """Points by player and round, and each player's latest team."""
        scores = Participant.objects.filter(whose, round__in=self._latest).order_by("round")
        rows = list(scores.values_list(self.key, "round", "score", "team__name"))
        points = {(id, round): points for id, round, points, _team in rows}
        return points, {id: team for id, _round, _points, team in rows}

    def _asked(self, whose: Q) -> Counter[int]:
        """By player, how many questions there were to get right in the rounds that they were in."""
        questions = AskedQuestion.objects.filter(round__in=self._rounds).marked()
        by_round = dict(questions.values_list("round").annotate(Count("pk")))
        asked = Counter[int]()
        for id, round in self._scores.filter(whose).values_list(self.key, "round"):
            asked[id] += by_round.get(round, 0)
        return asked

    def _marks(self, whose: Q) -> dict[int, dict[int, tuple[int, int]]]:
        """By player and round, how many answers were right, and how many were right or wrong."""
        scores = self._scores.filter(whose).values_list(self.key, "round")
        rows = scores.annotate(
            correct=Count("answers", filter=Q(answers__right=True)),
            answered=Count("answers__right"),
        )
        marks: dict[int, dict[int, tuple[int, int]]] = defaultdict(dict)
        for id, round, correct, answered in rows:
            marks[id][round] = correct, answered
        return marks


class Seated(Players):
    """The members of a room."""

    key = "member"

    def __init__(self, room_id: int, rounds: QuerySet[Round], latest: Sequence[int]) -> None:
        super().__init__(rounds, latest)
        self._room_id = room_id

    @cached_property
    def _totals(self) -> dict[int, _Total]:
        sums = self._scores.values_list("member").annotate(
            played=Count("rank"),
            on_podium=Count("pk", filter=Q(round=max(self._latest, default=0), stayed=True)),
            total=Sum("score"),
            adjusted=Sum("adjustment"),
        )
        figures = {id: rest for id, *rest in sums}
        listed = Q(status=Member.Status.PLAYING) | Q(pk__in=self._scores.values("member"))
        members = Member.objects.filter(listed, room=self._room_id, computer=False)
        totals = {}
        for id, name, status, active in members.values_list(
            "pk", "name", "status", "user__is_active"
        ):
            played, on_podium, score, adjustment = figures.get(id, (0, 0, 0, 0))
            kicked = status == Member.Status.KICKED
            # As in the statistics: the name itself may have been the offence.
            shown = _("Removed player") if kicked or active is False else name
            totals[id] = _Total(shown, bool(played), bool(on_podium), score, adjustment)
        return totals


class Learners(Players):
    """The best attempt of each who has started an assignment."""

    key = "pk"

    @cached_property
    def _totals(self) -> dict[int, _Total]:
        rows = self._scores.values_list("pk", "name", "attempt__done", "score")
        return {id: _Total(name, done > 0, True, score, 0) for id, name, done, score in rows}


def team_lines(rounds: QuerySet[Round], latest: Sequence[int]) -> list[TeamLine]:
    names: dict[int, str] = {}
    played: dict[int, dict[int, Points]] = defaultdict(dict)
    placed, ahead = set(), {}
    for each in TeamResult.objects.filter(round__in=rounds).select_related("team"):
        names[each.team_id], played[each.team_id][each.round_id] = each.team.name, each.score
        ahead[each.team_id, each.round_id] = each.tie_break
        if each.rank:
            placed.add(each.team_id)
    last = max(map(max, played.values()), default=0)
    answered = Participant.objects.placed().filter(round__in=rounds, round__lte=last)
    finalists = Participant.objects.filter(
        round=last, stayed=True, member__in=answered.values("member")
    )
    stayed = set(finalists.values_list("team", flat=True).distinct())
    merits = {
        id: (id in stayed, sum(played[id].values()), ahead.get((id, last), 0)) for id in placed
    }
    return [
        TeamLine(rank, names[id], sum(played[id].values()), [*map(played[id].get, latest)])
        for id, rank in _ranked(played, merits)
    ]


def _ranked(
    ids: Iterable[int], merits: Mapping[int, tuple[bool, Points, int]]
) -> list[tuple[int, int | None]]:
    """Each id with its rank, the best first. Those without merits have none, and come last."""
    rank_of = ranks_of(merits.values())
    ranks = {id: rank_of[merit] for id, merit in merits.items()}
    in_order = sorted(ids, key=lambda id: (ranks.get(id, len(ranks) + 1), id))
    return [(id, ranks.get(id)) for id in in_order]


def percent_of(correct: int, asked: int) -> Points | None:
    return whole_if_possible(round(100 * correct / asked, 1)) if asked else None

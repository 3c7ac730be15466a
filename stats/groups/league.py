"""A season's table, from a group's live games. Homework is no part of it."""

from collections import defaultdict
from typing import NamedTuple

from django.db.models import Max, Sum

from games.contract import Points
from games.contract.events import ranks_of
from games.groups.models import Group
from games.rounds.models import Participant, Round

# Anyone placed lower gets 1, for coming.
FOR_A_PLACE = {1: 10, 2: 8, 3: 6, 4: 5, 5: 4, 6: 3, 7: 2}


class Standing(NamedTuple):
    rank: int
    name: str
    total: Points
    played: int
    wins: int


def table(group: Group) -> list[Standing]:
    earned, wins = defaultdict(list), defaultdict[int, int](int)
    for night in _nights(group):
        place_of = ranks_of(night.values())
        for member, merit in night.items():
            by_place = FOR_A_PLACE.get(place_of[merit], 1)
            earned[member].append(by_place if group.ranking == Group.Ranking.PLACES else merit[0])
            wins[member] += place_of[merit] == 1
    totals = {
        id: sum(sorted(each, reverse=True)[: group.best_nights]) for id, each in earned.items()
    }
    rank_of = ranks_of(totals.values())
    return sorted(
        Standing(rank_of[totals[id]], name, totals[id], len(earned[id]), wins[id])
        for id, name in group.memberships.values_list("pk", "name")
        if id in totals
    )


def _nights(group: Group) -> list[dict[int, tuple[Points, int]]]:
    """For each room, every member's points and how they did in its tie-break."""
    rounds = Round.objects.with_questions().filter(group=group, room__isnull=False)
    results = Participant.objects.filter(round__in=rounds, membership__isnull=False)
    seats = results.values_list("round__room", "membership", "member")
    sums = seats.annotate(points=Sum("score"), tie=Max("tie_break"))
    nights: dict[int, dict[int, tuple[Points, int]]] = defaultdict(dict)
    # The best comes last, for someone who was merged and so had two seats.
    for room, id, _seat, points, tie in sums.order_by("points"):
        nights[room][id] = points, tie
    return list(nights.values())

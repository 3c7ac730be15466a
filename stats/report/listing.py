"""A host's reports, with enough to tell one from another."""

from collections import defaultdict
from collections.abc import Iterable

from django.db.models import Count, Exists, Min, OuterRef, QuerySet

from games.rooms.models import Room
from games.trivia.models import FinishedRound


def rooms_with_reports(host_id: int) -> QuerySet[Room]:
    """The latest first."""
    rounds = FinishedRound.objects.filter(room=OuterRef("pk"))
    rooms = Room.objects.filter(Exists(rounds), host=host_id).order_by("-pk")
    return rooms.annotate(
        # A second join would pair every round with every score.
        round_count=rounds.values("room").annotate(count=Count("pk")).values("count"),
        player_count=Count("scores__member", distinct=True),
    )


def with_titles(rooms: Iterable[Room]) -> list[tuple[Room, list[str]]]:
    """What each room played, in order and without repeats."""
    rooms = list(rooms)
    alike = FinishedRound.objects.filter(room__in=rooms).values(
        "room", "quiz_title", "preset", "category"
    )
    firsts = FinishedRound.objects.filter(pk__in=alike.annotate(first=Min("pk")).values("first"))
    titles = defaultdict(list)
    for round in firsts.order_by("turn"):
        titles[round.room_id].append(round.title)
    return [(room, list(dict.fromkeys(titles[room.pk]))) for room in rooms]

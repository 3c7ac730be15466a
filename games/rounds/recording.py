"""Stores a round's standings, inside the transaction that finishes or amends it."""

from collections.abc import Container, Iterable, Mapping, Sequence
from typing import Protocol

from django.db import connection
from django.db.models import OuterRef

from accounts import sql
from accounts.models import User
from games.contract import Player, RoundAmended, RoundFinished, Standing, TeamStanding
from games.groups.models import Membership

from . import answers
from .models import Participant, Round, TeamResult
from .personal_data import erase
from .signals import round_ranked, totals_outdated

PEOPLE_FOR_A_RANKING = 2
FIGURES = ("score", "adjustment", "rank", "won", "stayed", "tie_break")
COLUMNS = ("round_id", "member_id", "team_id", "user_id", "name", *FIGURES)
CORRECT = f"UPDATE rounds_participant SET {' = %s, '.join(FIGURES)} = %s WHERE id = %s"
FATES = """
    SELECT id, merged_into_id, deleted_at FROM accounts_user WHERE id {among} ORDER BY id {locked}
"""


class Seat(Protocol):
    """A member of a room."""

    @property
    def user_id(self) -> int | None: ...

    @property
    def name(self) -> str: ...


def record(round: Round, event: RoundFinished | RoundAmended, seats: Mapping[Player, Seat]) -> None:
    """Save `round` with its standings, unless nobody took part. It is ranked only if it may be."""
    placed = [each for each in event.standings if each.took_part]
    if not placed:
        return
    owners, deleted = _owners(placed, seats)
    round.players, round.ranked = len(placed), round.ranked and len(owners) >= PEOPLE_FOR_A_RANKING
    round.save()
    _add_participants(round, event.standings, seats, owners, deleted)
    _add_teams(round, event.teams)
    if round.ranked and len(owners) > answers.USERS_AT_ONCE:
        answers.count_later(round, list(owners.values()))
    elif round.ranked:
        users = User.objects.locked(owners.values())
        standings = {users[owners[each.player]]: each for each in placed if each.player in owners}
        round_ranked.send(Round, round=round, standings=standings)


def amend(round: Round, event: RoundAmended, seats: Mapping[Player, Seat]) -> None:
    """A round whose scores or winners change leaves the rankings, or any host could top them.

    Results change in place: since the finish they may have changed hands, or lost their names.
    """
    users, was_ranked = _lock_users_of(round), round.ranked
    rows = round.participants.placed().values_list("member", *FIGURES, "pk", named=True)
    stored = {row.member: row for row in rows}
    placed = [each for each in event.standings if each.took_part]
    # Totals know nothing of places, which are all that kicking a loser changes.
    before = {player: (row.score, row.won) for player, row in stored.items()}
    round.ranked &= before == {each.player: (each.score, each.won) for each in placed}
    round.players = len(stored.keys() | {each.player for each in placed})
    round.save(update_fields=["ranked", "players"])

    changed = [
        (*_figures(each), row.pk)
        for each in placed
        if (row := stored.get(each.player)) and _figures(each) != row[1:-1]
    ]
    with connection.cursor() as cursor:
        cursor.executemany(CORRECT, changed)
    others = [each for each in event.standings if each.player not in stored]
    _replace_the_unplaced(round, others, seats, with_results=users)
    round.teams.all().delete()
    _add_teams(round, event.teams)
    if was_ranked and not round.ranked:
        totals_outdated.send(Round, users=users.values())


def _lock_users_of(round: Round) -> dict[int, User]:
    """A merge that held a lock first has moved its result to the account, which is locked too."""
    users = User.objects.locked(
        round.participants.exclude(user=None).values_list("user", flat=True)
    )
    return users | User.objects.locked(u.merged_into_id for u in users.values() if u.merged_into_id)


def _replace_the_unplaced(
    round: Round, others: list[Standing], seats: Mapping[Player, Seat], with_results: Container[int]
) -> None:
    """Someone who answered nothing has a place once the host gives them points."""
    round.participants.filter(rank=None).delete()
    owners, deleted = _owners([each for each in others if each.took_part], seats)
    # A user who has a result in the round already gets no second one.
    owners = {player: user for player, user in owners.items() if user not in with_results}
    _add_participants(round, others, seats, owners, deleted)


def _add_participants(
    round: Round,
    standings: Iterable[Standing],
    seats: Mapping[Player, Seat],
    owners: Mapping[Player, int],
    deleted: list[Player],
) -> None:
    rows = (
        (
            *(round.pk, each.player, each.team),
            owners.get(each.player),
            seats[each.player].name if each.took_part else "",
            *_figures(each),
        )
        for each in standings
    )
    sql.insert(Participant, COLUMNS, rows)
    if round.group_id:
        listed = Membership.objects.filter(group=round.group_id, user=OuterRef("user"))
        round.participants.filter(membership=None).update(membership=listed.values("pk"))
    if deleted:
        erase(round.participants.filter(member__in=deleted))


def _figures(standing: Standing) -> tuple[float | None, ...]:
    rank = standing.rank if standing.took_part else None
    return (
        standing.score,
        standing.adjustment,
        rank,
        standing.won,
        standing.stayed,
        standing.tie_break,
    )


def _add_teams(round: Round, teams: Iterable[TeamStanding]) -> None:
    TeamResult.objects.bulk_create(
        TeamResult(
            round=round,
            team_id=each.team,
            score=each.score,
            rank=each.rank if each.took_part else None,
            won=each.won,
            tie_break=each.tie_break,
        )
        for each in teams
    )


def _owners(
    standings: Sequence[Standing], members: Mapping[Player, Seat]
) -> tuple[dict[Player, int], list[Player]]:
    """Whose result each member's is, and which members have deleted their accounts.

    The room hears of a merge or a deletion a moment late, so the users are read afresh. The lock
    decides a race: a merge either shows here, or waits and then finds these results to move.
    """
    seats = {user: each.player for each in standings if (user := members[each.player].user_id)}
    users = _fates(seats)
    merged = {account_id: id for id, (account_id, _deleted) in users.items() if account_id}
    for account_id, guest_id in merged.items():
        # Where both sat in this game, the account's result stands.
        seats.setdefault(account_id, seats[guest_id])
    users |= _fates(merged.keys() - users.keys())
    owners = {seats[id]: id for id, fate in users.items() if not any(fate)}
    return owners, [seats[id] for id, (_account_id, deleted) in users.items() if deleted]


def _fates(ids: Iterable[int]) -> dict[int, tuple[int | None, object]]:
    """Lock these users, and say whom each was merged into and when each was deleted.

    Building a stadium's worth of `User` objects would take longer than storing their results.
    """
    if not (wanted := set(ids)):
        return {}
    return {id: (merged_into, deleted) for id, merged_into, deleted in sql.run(FATES, wanted)}

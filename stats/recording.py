"""Writes a round's results, inside the transaction that finishes or amends it."""

from collections.abc import Container, Iterable, Mapping
from typing import Any, NamedTuple

from django.db import connection
from django.db.models import F

from accounts import sql
from accounts.models import User
from games.contract import Player, RoundAmended, RoundFinished, Standing
from games.rooms.engine import clock
from games.rooms.engine.replica import Replica
from games.rooms.models import Member

from . import totals
from .erasure import erase
from .models import Result, Round
from .totals import Tally

PEOPLE_FOR_A_RANKING = 2
COLUMNS = ("round_id", "member_id", "user_id", "name", "score", "rank", "won")
CORRECT = "UPDATE stats_result SET score = %s, rank = %s, won = %s WHERE id = %s"


class Stored(NamedTuple):
    """A result, in the order that `CORRECT` takes."""

    score: int
    rank: int
    won: bool
    id: int


def record_round(replica: Replica, event: RoundFinished, **kwargs: Any) -> None:
    standings = [standing for standing in event.standings if standing.took_part]
    if not standings:
        return
    owners, deleted = _owners(replica.roster.by_id[each.player] for each in standings)
    round = Round.objects.create(
        room=replica.room,
        turn=replica.state.turn,
        game=replica.game.name,
        variant=replica.game.summary(replica.state).variant,
        finished_at=clock.wall(),
        ranked=event.ranked and replica.room.is_public_play and len(owners) >= PEOPLE_FOR_A_RANKING,
        players=len(standings),
    )
    _add_results(round, replica, standings, owners, deleted)
    if round.ranked:
        owned = (each for each in standings if each.player in owners)
        totals.add_round(round, {owners[s.player]: Tally.of(s.score, s.won) for s in owned})


def amend_round(replica: Replica, event: RoundAmended, **kwargs: Any) -> None:
    """A round whose scores or winners change leaves the rankings, or any host could top them.

    Results change in place: since the finish they may have changed hands, or lost their names.
    """
    round = Round.objects.filter(room=replica.room, turn=replica.state.turn).first()
    if round is None:
        record_round(replica, RoundFinished(event.standings))
        return
    users = _lock_users_of(round)
    standings = [each for each in event.standings if each.took_part]
    stored = _stored_results(round)
    ranked = round.ranked and _counts_the_same(stored, standings)
    _correct_results(stored, standings)
    # Someone who answered nothing has taken part once the host gives them points.
    newcomers = [each for each in standings if each.player not in stored]
    _add_newcomers(round, replica, newcomers, users)
    Round.objects.filter(pk=round.pk).update(ranked=ranked, players=F("players") + len(newcomers))
    if round.ranked and not ranked:
        totals.rebuild(users.values())


def _stored_results(round: Round) -> dict[Player, Stored]:
    rows = round.results.values_list("member", "score", "rank", "won", "pk")
    return {player: Stored(score, rank, won, id) for player, score, rank, won, id in rows}


def _counts_the_same(stored: Mapping[Player, Stored], standings: Iterable[Standing]) -> bool:
    """Totals know nothing of places, which are all that kicking a loser changes."""
    before = {player: (each.score, each.won) for player, each in stored.items()}
    return before == {each.player: (each.score, each.won) for each in standings}


def _lock_users_of(round: Round) -> dict[int, User]:
    """A merge that held a lock first has moved its result to the account, which is locked too."""
    users = totals.lock(round.results.exclude(user=None).values_list("user", flat=True))
    return users | totals.lock(u.merged_into_id for u in users.values() if u.merged_into_id)


def _correct_results(stored: Mapping[Player, Stored], standings: Iterable[Standing]) -> None:
    changed = [
        new
        for each in standings
        if (old := stored.get(each.player))
        and (new := Stored(each.score, each.rank, each.won, old.id)) != old
    ]
    with connection.cursor() as cursor:
        cursor.executemany(CORRECT, changed)


def _add_newcomers(
    round: Round, replica: Replica, newcomers: list[Standing], with_results: Container[int]
) -> None:
    """A user who has a result in the round already gets no second one."""
    owners, deleted = _owners(replica.roster.by_id[each.player] for each in newcomers)
    owners = {player: user for player, user in owners.items() if user.pk not in with_results}
    _add_results(round, replica, newcomers, owners, deleted)


def _add_results(
    round: Round,
    replica: Replica,
    standings: Iterable[Standing],
    owners: Mapping[Player, User],
    deleted: list[Player],
) -> None:
    members = replica.roster.by_id
    user_ids = {player: user.pk for player, user in owners.items()}
    rows = (
        (round.pk, s.player, user_ids.get(s.player), members[s.player].name, s.score, s.rank, s.won)
        for s in standings
    )
    sql.insert(Result, COLUMNS, rows)
    if deleted:
        erase(round.results.filter(member__in=deleted))


def _owners(members: Iterable[Member]) -> tuple[dict[Player, User], list[Player]]:
    """Whose result each member's is, and which members have deleted their accounts.

    The room hears of a merge or a deletion a moment late, so the users are read afresh. The lock
    decides a race: a merge either shows here, or waits and then finds these results to move.
    """
    seats = {member.user_id: member.pk for member in members if member.user_id}
    users = totals.lock(seats)
    merged = {user.merged_into_id: user.pk for user in users.values() if user.merged_into_id}
    for account_id, guest_id in merged.items():
        # Where both sat in this game, the account's result stands.
        seats.setdefault(account_id, seats[guest_id])
    users |= totals.lock(merged.keys() - users.keys())
    owners = {
        seats[user.pk]: user
        for user in users.values()
        if not (user.merged_into_id or user.deleted_at)
    }
    return owners, [seats[user.pk] for user in users.values() if user.deleted_at]

"""A room's members in memory, indexed so that no move has to search them."""

from collections import Counter
from collections.abc import Iterable

from games.contract import Player

from .models import Member, Team


class Roster:
    def __init__(self) -> None:
        self.by_id: dict[Player, Member] = {}
        self.by_user: dict[int, Member] = {}
        self.playing_by_name: dict[str, Member] = {}
        self.fading: dict[Player, Member] = {}
        self.kicked: dict[Player, Member] = {}
        self.claimants: dict[Player, Member] = {}
        # Those in play, in order.
        self.teams: dict[int, Team] = {}
        # How many are playing in each team, and under None in no team.
        self.team_sizes: Counter[int | None] = Counter()

    @property
    def playing(self) -> list[Member]:
        return sorted(self.playing_by_name.values(), key=lambda member: member.pk)

    def player_of(self, user_id: int | None) -> Member | None:
        member = self.by_user.get(user_id) if user_id else None
        return member if member and member.playing else None

    def refresh(self, changed: Iterable[Member]) -> None:
        changed = list(changed)
        # All the old rows go first, because a name or a user may have passed between members.
        for member in changed:
            if old := self.by_id.get(member.pk):
                self.remove(old)
        for member in changed:
            self.add(member)

    def add(self, member: Member) -> None:
        self.by_id[member.pk] = member
        if member.user_id:
            self.by_user[member.user_id] = member
        if member.playing:
            self.playing_by_name[member.folded_name] = member
            self.team_sizes[member.team_id] += 1
        if member.fades_ms is not None:
            self.fading[member.pk] = member
        if member.kicked:
            self.kicked[member.pk] = member
        if member.claims_id:
            self.claimants[member.pk] = member

    def remove(self, member: Member) -> None:
        for index in (self.by_id, self.fading, self.kicked, self.claimants):
            index.pop(member.pk, None)
        if member.user_id:
            del self.by_user[member.user_id]
        if member.playing:
            del self.playing_by_name[member.folded_name]
            self.team_sizes[member.team_id] -= 1

"""This process's copy of a room."""

import logging
from collections import Counter
from collections.abc import Iterable
from typing import Any

from django.db import Error as DatabaseError

from accounts.names import fold, outline_of
from games.contract import GAMES, Game, Player, State, Views

from ..models import Match, Member, Room, Team
from . import formats, journal
from .clock import SiteClock

logger = logging.getLogger(__name__)

EVENTS_BETWEEN_SNAPSHOTS = 200
SNAPSHOT_BYTES_PER_EVENT = 200


class Replica:
    """Changed only by `commit`, and read only between its transactions."""

    room: Room
    clock: SiteClock
    game: Game[Any]
    state: State

    def __init__(self) -> None:
        self.version = -1
        self.roster = Roster()
        self.unreadable = False
        self.events_since_snapshot = 0
        self.round_ended = False
        self._snapshot_size = 0
        self._match_id: int | None = None
        self._views: tuple[int, Views] | None = None

    @property
    def match_id(self) -> int:
        assert self._match_id is not None
        return self._match_id

    @property
    def broken(self) -> bool:
        return self.room.broken or self.unreadable

    @property
    def underway(self) -> bool:
        return not self.broken and self.game.summary(self.state).underway

    @property
    def teaming(self) -> str:
        """How this game is played in teams, if it is."""
        return self.room.teaming if self.game.has_teams else ""

    @property
    def views(self) -> Views:
        if self._views is None or self._views[0] != self.version:
            self._views = self.version, self.game.views(self.state, self.roster.by_id)
        return self._views[1]

    def game_time(self, site_ms: int) -> int:
        paused_since = self.room.paused_since_ms
        return (site_ms if paused_since is None else paused_since) - self.room.paused_total_ms

    def site_time(self, game_ms: int | None) -> int | None:
        """When a moment of game time will come. While the room is paused, nobody can say."""
        if game_ms is None or self.room.paused:
            return None
        return game_ms + self.room.paused_total_ms

    def wall_time(self, game_ms: int | None) -> int | None:
        site_ms = self.site_time(game_ms)
        return None if site_ms is None else site_ms + self.clock.downtime

    def catch_up(self, locked_room: Room) -> None:
        self.room, self.clock = locked_room, SiteClock.read()
        if self.version == locked_room.version:
            return
        self.roster.refresh(locked_room.members.filter(version__gt=self.version))
        if locked_room.teams_version > max(self.version, 0):
            self.roster.teams = {team.pk: team for team in locked_room.teams.filter(retired=False)}
        if not locked_room.closed_at:
            self._catch_up_game()
        self.version = locked_room.version

    def begin_match(self, match: Match, state: State) -> None:
        self._match_id, self.game, self.state = match.pk, GAMES[match.game], state
        self.unreadable, self.events_since_snapshot, self._snapshot_size = False, 0, 0

    @property
    def snapshot_is_due(self) -> bool:
        # A snapshot costs as much as the state is large, so large rooms and long rounds take them
        # less often. At a fixed interval, a round would cost the square of its length.
        for_its_size = self._snapshot_size // SNAPSHOT_BYTES_PER_EVENT
        enough = max(EVENTS_BETWEEN_SNAPSHOTS, self.room.players, for_its_size)
        return not self.broken and (self.round_ended or self.events_since_snapshot > enough)

    def take_snapshot(self) -> None:
        self.events_since_snapshot, self.round_ended = 0, False
        self._snapshot_size = journal.write_snapshot(
            self.game, self.match_id, self.version, self.state
        )

    def _catch_up_game(self) -> None:
        try:
            self._replay()
            if self.room.broken:
                self._try_views()
        except formats.Unreadable as cause:
            logger.error("room %s: its stored game cannot be read: %s", self.room.code, cause)
            self._stand_in()
        except DatabaseError:
            raise
        except Exception:
            logger.exception("room %s: its stored game makes the rules fail", self.room.code)
            self._stand_in()

    def _try_views(self) -> None:
        """Screens must be able to say that the room is broken, even if its views are the cause."""
        views = self.game.views(self.state, self.roster.by_id)
        views.public()
        for member in self.roster.playing:
            views.private(member.pk)

    def _replay(self) -> None:
        after = self.version
        if self._needs_snapshot():
            self._match_id, self.game = self.room.match_id, GAMES[self.room.game]
            self.state, after, self._snapshot_size = journal.read_snapshot(self.game, self.match_id)
            self.unreadable, self.events_since_snapshot = False, 0
        for event in journal.events_after(self.game, self.match_id, after):
            self.game.evolve(self.state, event)
            self.events_since_snapshot += 1

    def _needs_snapshot(self) -> bool:
        if self._match_id != self.room.match_id or self.unreadable:
            return True
        # Events behind a snapshot may have been pruned.
        return journal.snapshot_version(self.match_id) > self.version

    def _stand_in(self) -> None:
        """An empty game with the same settings: enough to say that it is broken, and restart it."""
        settings = Match.objects.get(pk=self.match_id).read_settings()
        self.state = self.game.initial(settings or self.game.read_settings({}, None))
        self.state.turn = self.room.turn
        self.unreadable = True


class Roster:
    def __init__(self) -> None:
        self.by_id: dict[Player, Member] = {}
        self.by_user: dict[int, Member] = {}
        self.playing_by_name: dict[str, Member] = {}
        # Two who were seated by release 1.0 may share an outline.
        self._playing_by_outline: dict[str, Member] = {}
        self.fading: dict[Player, Member] = {}
        self.kicked: dict[Player, Member] = {}
        self.claimants: dict[Player, Member] = {}
        self.cohosts: dict[Player, Member] = {}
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

    def namesake_of(self, name: str) -> Member | None:
        """The player whose name is this one, or looks like it."""
        by_outline = self._playing_by_outline
        return self.playing_by_name.get(fold(name)) or by_outline.get(outline_of(name))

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
            self._playing_by_outline[outline_of(member.name)] = member
            self.team_sizes[member.team_id] += 1
        if member.fades_ms is not None:
            self.fading[member.pk] = member
        if member.kicked:
            self.kicked[member.pk] = member
        if member.cohost:
            self.cohosts[member.pk] = member
        if member.claims_id:
            self.claimants[member.pk] = member

    def remove(self, member: Member) -> None:
        for index in (self.by_id, self.fading, self.kicked, self.claimants, self.cohosts):
            index.pop(member.pk, None)
        if member.user_id:
            del self.by_user[member.user_id]
        if member.playing:
            del self.playing_by_name[member.folded_name]
            self._playing_by_outline.pop(outline_of(member.name), None)
            self.team_sizes[member.team_id] -= 1

"""One transaction's work on a locked room. Every change to a member or a game goes through it."""

import secrets
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import msgspec

from accounts import sql
from games.contract import (
    Command,
    Context,
    Event,
    Game,
    Notice,
    Player,
    PlayerDropped,
    RoundAmended,
    RoundFinished,
)
from games.rounds import recording
from games.rounds.models import Round

from ..models import Match, Member, Room
from . import clock, journal
from .replica import Replica

RANDOM = secrets.SystemRandom()


class Batch:
    def __init__(self, replica: Replica) -> None:
        self.replica = replica
        self.room = replica.room
        self.roster = replica.roster
        self.now = replica.clock.now()
        self.version = replica.version + 1
        self.changes = 0
        # Users whose requests came over a socket, which saves asking whether they have one.
        self.connected: set[int] = set()
        # Nothing in the batch reads these back, so they go together at its end.
        self.last_writes: list[sql.Statement] = []
        self._events: list[Event] = []
        self._stored = self._columns()

    def play(self, command: Command, *, at: int | None = None, **sender: Any) -> None:
        """Put a command to the game, as of site time `at`. `sender` is for its `Context`."""
        context = self._context(at, **sender)
        self._keep(self.replica.game.play(self.replica.state, command, context), context)
        self.settle()

    def rehearse(self, command: Command, **sender: Any) -> None:
        """Raise the game's refusal, if it has one, and keep nothing."""
        self.replica.game.decide(self.replica.state, command, self._context(**sender))

    def tell(self, *notices: Notice) -> None:
        """The game hears all of these before it draws any conclusion."""
        if self.replica.broken:
            return
        context = self._context()
        for notice in notices:
            self._keep(self.replica.game.play(self.replica.state, notice, context), context)
        self.settle()

    def settle(self) -> None:
        if not (self.room.paused or self.room.closed_at):
            context = self._context()
            self._keep(self.replica.game.settle(self.replica.state, context), context)

    def add_member(self, **fields: Any) -> Member:
        member = Member.objects.create(
            room=self.room, version=self.version, first_turn=self.room.turn, **fields
        )
        self.roster.add(member)
        self.changes += 1
        return member

    def update(self, members: Sequence[Member], **fields: Any) -> None:
        if not members:
            return
        fields["version"] = self.version
        Member.objects.filter(pk__in=[member.pk for member in members]).update(**fields)
        for member in members:
            self._mirror(member, fields)
        self.changes += 1

    def place_in_teams(self, places: Mapping[Member, int | None]) -> None:
        """One statement, however many members and teams."""
        if not places:
            return
        sql.run(
            "UPDATE rooms_member SET version = %s, team_id = CAST(place.value AS bigint)"
            " FROM {pairs} AS place WHERE rooms_member.id = CAST(place.key AS bigint)",
            *(self.version, {member.pk: team for member, team in places.items()}),
        )
        for member, team in places.items():
            self._mirror(member, {"version": self.version, "team_id": team})
        self.changes += 1

    def update_room(self, **fields: Any) -> None:
        _assign(self.room, fields)
        self.changes += 1

    def begin_match(self, game: Game[Any], settings: Any) -> None:
        state = game.initial(settings)
        state.turn = self.room.turn + 1
        match = self.room.matches.create(
            game=game.name, settings=msgspec.to_builtins(settings), format=game.format
        )
        journal.write_snapshot(game, match.pk, self.replica.version, state)
        self.replica.begin_match(match, state)
        self.update_room(match=match, game=game.name, turn=state.turn, broken=False)

    def end_match(self) -> None:
        self._append_events()
        self.replica.game.services(self.room.pk).match_ended()
        Match.objects.filter(pk=self.replica.match_id).update(ended_at=clock.wall())

    def save(self, wake_ms: int | None, computer_to_move: Player | None) -> None:
        if self.changes or wake_ms != self.room.wake_ms:
            self._save_room(wake_ms, computer_to_move)
        sql.write(self.last_writes)

    def _save_room(self, wake_ms: int | None, computer_to_move: Player | None) -> None:
        if self.changes:
            self._append_events()
            summary = self.replica.game.summary(self.replica.state)
            self.room.variant, self.room.underway = summary.variant, summary.underway
            self.room.players = len(self.roster.playing_by_name)
            self.room.changed_at = clock.wall()
            self.room.version = self.replica.version = self.version
        self.room.wake_ms, self.room.computer_to_move = wake_ms, computer_to_move
        changed = {
            name: value for name, value in self._columns().items() if value != self._stored[name]
        }
        assignments = ", ".join(f"{name} = %s" for name in changed)
        statement = f"UPDATE rooms_room SET {assignments} WHERE id = %s"
        self.last_writes.append(sql.Statement(statement, (*changed.values(), self.room.pk)))

    def _mirror(self, member: Member, fields: dict[str, Any]) -> None:
        self.roster.remove(member)
        _assign(member, fields)
        self.roster.add(member)

    def _columns(self) -> dict[str, Any]:
        return {field.attname: getattr(self.room, field.attname) for field in Room._meta.fields}

    def _context(self, at: int | None = None, **sender: Any) -> Context[Any]:
        now = self.replica.game_time(self.now if at is None else at)
        return Context(now, RANDOM, self.replica.game.services(self.room.pk), **sender)

    def _keep(self, events: Iterable[Event], context: Context[Any]) -> None:
        state = self.replica.state
        settings = state.settings
        for event in events:
            self._events.append(event)
            self.room.turn = state.turn
            self.changes += 1
            self._act_on(event)
            context.services.record(state, event)
        if state.settings is not settings:
            match = Match.objects.filter(pk=self.replica.match_id)
            match.update(
                settings=msgspec.to_builtins(state.settings), format=self.replica.game.format
            )
            context.services.settings_chosen(state.settings)

    def _act_on(self, event: Event) -> None:
        match event:
            case PlayerDropped(player):
                self.update([self.roster.by_id[player]], status=Member.Status.WATCHING)
            case RoundFinished(kept=True):
                self.replica.round_ended = True
                round = self._new_round(self.room.turn, event.ranked)
                recording.record(round, event, self.roster.by_id)
            case RoundAmended():
                turn = event.turn or self.room.turn
                if stored := self.room.rounds.filter(turn=turn).first():
                    recording.amend(stored, event, self.roster.by_id)
                else:
                    recording.record(self._new_round(turn), event, self.roster.by_id)

    def _new_round(self, turn: int, ranked: bool = False) -> Round:
        return Round(
            room=self.room,
            group_id=self.room.group_id,
            turn=turn,
            game=self.replica.game.name,
            variant=self.replica.game.summary(self.replica.state).variant,
            finished_at=clock.wall(),
            ranked=ranked and self.room.is_public_play,
        )

    def _append_events(self) -> None:
        if self._events:
            game, match_id = self.replica.game, self.replica.match_id
            self.last_writes.append(journal.appending(game, match_id, self.version, self._events))
            self.replica.events_since_snapshot += len(self._events)
            self._events = []


def _assign(instance: object, fields: dict[str, Any]) -> None:
    for name, value in fields.items():
        setattr(instance, name, value)

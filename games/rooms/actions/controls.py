"""Running a room: what the host, a deputy or staff can do to any game."""

from contextlib import suppress
from datetime import timedelta
from typing import Any

from accounts.logins import Login
from games.contract import (
    Closing,
    Context,
    Game,
    Player,
    Reconfigured,
    Refusal,
    Role,
    Start,
    Unkicked,
    check_turn,
)

from .. import permissions
from ..commands import Configure, Kick, NextGame, Restart, Unkick
from ..engine import clock
from ..engine.batch import RANDOM, Batch
from ..models import Member, Presence, Room
from ..offers import offered_games
from ..refusals import worded_by
from ..signals import game_changing
from . import cohosts, computers, seats

# Nobody is there to undo a kick from a room that is always open.
HOSTLESS_KICK_LASTS = timedelta(hours=1)

MATCHES_REMEMBERED = 50


def configure(batch: Batch, command: Configure, player: Player | None, role: Role) -> None:
    settings = batch.replica.game.read_settings(command.settings, batch.replica.state.settings)
    batch.play(Reconfigured(settings), player=player, role=role)
    computers.seat(batch)


def restart(batch: Batch, command: Restart, login: Login) -> None:
    """A new match for the same players. It asks nothing of the old one, which may be broken."""
    replica = batch.replica
    check_turn(replica.state, command)
    was_underway = replica.underway
    end_match(batch, login)
    begin_match(batch, replica.game, replica.state.settings)
    if was_underway:
        # The game may have started by itself, or have nobody to start with.
        with suppress(Refusal):
            batch.play(Start(), role=Role.HOST)


def end_match(batch: Batch, login: Login | None) -> None:
    member = batch.roster.by_user.get(login.user_id) if login else None
    batch.tell(Closing(by=member.pk if member else None, room_closes=bool(batch.room.closed_at)))
    batch.end_match()


def begin_match(batch: Batch, game: Game[Any], settings: Any) -> None:
    batch.begin_match(game, settings)
    resume(batch)
    seats.introduce(batch, batch.roster.playing)


def pause(batch: Batch) -> None:
    if not batch.replica.game.permissions(batch.replica.state).pausing:
        raise Refusal("wrong_phase", "cannot_pause")
    if not batch.room.paused:
        batch.update_room(paused_since_ms=batch.now)


def resume(batch: Batch) -> None:
    if batch.room.paused_since_ms is not None:
        total = batch.room.paused_total_ms + batch.now - batch.room.paused_since_ms
        batch.update_room(paused_since_ms=None, paused_total_ms=total)
        batch.settle()


def kick(batch: Batch, login: Login, command: Kick) -> None:
    member, staff = _member(batch, command.player), login.may(command.staff_permission)
    if member.on_paper:
        seats.unseat(batch, member, kicked=True, status=Member.Status.WATCHING)
        return
    if member.user_id is None:
        raise Refusal("invalid", "no_such_player")
    if member.user_id == login.user_id:
        raise Refusal("invalid", "kick_self")
    if member.user_id == batch.room.host_id and not staff:
        raise Refusal("forbidden", "kick_host")
    if member.kicked and not staff:
        # Kicking them again would turn a kick by staff into one that the host can undo.
        return
    cohosts.dismiss(batch, member)
    seats.unseat(
        batch,
        member,
        kicked=True,
        status=Member.Status.KICKED,
        kicked_by_staff=permissions.acts_as_staff(batch.room, login, command),
        kick_reason=command.reason.strip(),
        kicked_until=clock.wall() + HOSTLESS_KICK_LASTS if batch.room.always_open else None,
    )
    # A kick must not take away a player's way out of a pause.
    if "resume" in batch.replica.game.permissions(batch.replica.state).player_controls:
        resume(batch)


def unkick(batch: Batch, login: Login | None, command: Unkick) -> None:
    member = _member(batch, command.player)
    if not member.kicked:
        return
    if member.kicked_by_staff and login and not login.may(command.staff_permission):
        raise Refusal("forbidden", "staff_kick")
    batch.update(
        [member],
        status=Member.Status.WATCHING,
        kicked_by_staff=False,
        kick_reason="",
        kicked_until=None,
    )
    batch.tell(Unkicked(member.pk))
    # A kick that has only lapsed gives no seat back, and a host may never have had one.
    if login and member.user_id != batch.room.host_id:
        seats.restore(batch, member)


def close(batch: Batch, login: Login | None = None) -> None:
    batch.update_room(closed_at=clock.wall())
    end_match(batch, login)
    Presence.objects.filter(room=batch.room).delete()


def _member(batch: Batch, player: int) -> Member:
    member = batch.roster.by_id.get(player)
    if member is None:
        raise Refusal("invalid", "no_such_player")
    return member


def next_game(batch: Batch, login: Login, command: NextGame) -> None:
    """Like a restart, it asks nothing of the old game, which may be broken."""
    if batch.room.host_id is None:
        raise Refusal("forbidden", "room_without_host")
    if permissions.hosts(batch.room, login):
        permissions.check_may_host(login)
    check_turn(batch.replica.state, command)
    game = game_named(command.game)
    with worded_by(game.name):
        settings = _next_settings(batch, login, game, command)
    game_changing.send(Room, room=batch.room)
    _end_for_next_game(batch, login, game)
    begin_match(batch, game, settings)
    game.services(batch.room.pk).settings_chosen(settings)
    computers.seat(batch)


def game_named(name: str) -> Game[Any]:
    if name not in (games := offered_games()):
        raise Refusal("invalid", "no_such_game", games=", ".join(games))
    return games[name]


def _end_for_next_game(batch: Batch, login: Login, following: Game[Any]) -> None:
    seated = batch.roster.playing
    end_match(batch, login)
    batch.update([member for member in seated if member.computer], status=Member.Status.WATCHING)
    if following is not batch.replica.game:
        batch.update([each for each in seated if each.on_paper], status=Member.Status.WATCHING)
        # Whom the old game gave up on as it closed, such as a player who let their turns go by.
        dropped = [member for member in seated if member.user_id and not member.playing]
        batch.update(dropped, status=Member.Status.PLAYING)


def _next_settings(batch: Batch, login: Login, game: Game[Any], command: NextGame) -> Any:
    """The game vets them as it would a `configure`, before anything has changed."""
    if command.variant is not None and command.variant not in game.variants:
        raise Refusal("invalid", "no_such_variant", variants=", ".join(game.variants))
    last = _last_settings(batch.room, game, command.variant)
    preset = game.variants[command.variant].settings if command.variant else {}
    settings = game.read_settings(command.settings if last else preset | command.settings, last)
    context = Context(
        batch.replica.game_time(batch.now),
        RANDOM,
        game.services(batch.room.pk),
        role=permissions.role_of(batch.replica, login),
    )
    before = game.initial(last or game.read_settings(preset, None))
    game.decide(before, Reconfigured(settings), context)
    return settings


def _last_settings(room: Room, game: Game[Any], variant: str | None) -> Any:
    matches = room.matches.filter(game=game.name).order_by("-pk")[:MATCHES_REMEMBERED]
    for match in matches:
        settings = match.read_settings()
        if settings and variant in (None, game.summary(game.initial(settings)).variant):
            return settings
    return None

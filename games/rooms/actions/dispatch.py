"""Checks who is asking, and hands each command to the code that carries it out."""

import logging

from django.contrib.admin.models import CHANGE, LogEntry
from django.db.models import Model
from django.utils import translation
from msgspec.structs import asdict

from accounts.logins import Login
from games.contract import Advance, Command, Control, Entrance, Move, Notice, Refusal, Role, Start

from .. import commands, permissions
from ..commands import Request
from ..engine.batch import Batch
from ..refusals import worded_by
from . import (
    account_changes,
    cohosts,
    computers,
    controls,
    presence,
    quick_match,
    seats,
    teams,
    timers,
)

logger = logging.getLogger(__name__)

FOR_ANY_GAME = frozenset((*commands.CLIENT_COMMANDS, commands.Pair, commands.AcceptInvitation))
WAYS_OUT_OF_A_BROKEN_GAME = (commands.Restart, commands.NextGame, commands.Close)


def dispatch(batch: Batch, request: Request) -> None:
    """Raises Refusal only before anything has changed."""
    with worded_by(batch.room.game):
        if request.login is None:
            _for_site(batch, request.command)
        elif isinstance(request.command, Move):
            # Moves come in crowds and make up no names, so they are spared the change of language.
            _for_user(batch, request, request.login)
        else:
            with translation.override(request.language):
                _for_user(batch, request, request.login)


def _for_user(batch: Batch, request: Request, login: Login) -> None:
    command, kind = request.command, type(request.command)
    as_staff = permissions.acts_as_staff(batch.room, login, command)
    if not as_staff:
        permissions.check_may_watch(batch.replica, login)
    if kind not in FOR_ANY_GAME and kind not in batch.replica.game.command_types:
        raise Refusal("invalid", "other_game")
    if batch.replica.broken and kind not in WAYS_OUT_OF_A_BROKEN_GAME:
        raise Refusal("room_broken")
    if isinstance(command, Control):
        permissions.check_may_control(batch.replica, login, command)
        as_player = permissions.open_to_player(batch.replica, login, command)
        _control(batch, request, login)
        tag = command.__struct_config__.tag
        logger.info("room %s: %s by user %s", batch.room.code, tag, login.user_id)
        # Admin, the only other way to send a control, writes its own history.
        if as_staff and request.over_socket and not as_player:
            player = batch.roster.by_id.get(getattr(command, "player", 0))
            log_staff_action(login, player or batch.room, command)
    else:
        _for_player(batch, request, login)


def _for_site(batch: Batch, command: Command) -> None:
    match command:
        case commands.Tick():
            timers.fire(batch)
        case commands.ComputerMove():
            computers.move(batch, command)
        case commands.ProcessLapsed():
            presence.lapse(batch, command)
        case commands.AccountChanged():
            account_changes.apply(batch, command)
        case commands.Relisted():
            account_changes.follow_register(batch, command)
        case commands.Unkick():
            controls.unkick(batch, None, command)
        case commands.Close():
            controls.close(batch)
        case Notice():
            batch.tell(command)
        case _:
            raise Refusal("forbidden", "name_required")


def _for_player(batch: Batch, request: Request, login: Login) -> None:
    match request.command:
        case commands.Join() as command:
            seats.join(batch, login, command)
        case commands.Leave():
            seats.leave(batch, login)
        case commands.Claim() as command:
            seats.claim(batch, login, command)
        case commands.AcceptInvitation() as command:
            cohosts.accept_invitation(batch, login, command)
        case commands.Pair():
            quick_match.pair(batch, login)
        case commands.Cancel():
            quick_match.cancel(batch, login)
        case Entrance() if not batch.roster.player_of(login.user_id):
            _check_not_paused(batch)
            # The game may still hold a place for someone who has left.
            member = batch.roster.by_user.get(login.user_id)
            player = member.pk if member else None
            batch.rehearse(request.command, player=player, account=_account(login))
            seats.join(batch, login, commands.Join())
            _for_game(batch, request, login)
        case _ if not batch.roster.player_of(login.user_id):
            raise Refusal("forbidden", "not_playing")
        case commands.PickAvatar(avatar):
            batch.update([batch.roster.by_user[login.user_id]], chosen_avatar=avatar)
        case commands.PickTeam() as command:
            teams.pick(batch, batch.roster.by_user[login.user_id], command)
        case _:
            _for_game(batch, request, login)


def _control(batch: Batch, request: Request, login: Login) -> None:
    match request.command:
        case commands.Configure() as command:
            member = batch.roster.player_of(login.user_id)
            role = permissions.role_of(batch.replica, login)
            controls.configure(batch, command, member.pk if member else None, role)
        case commands.Restart() as command:
            controls.restart(batch, command, login)
        case commands.NextGame() as command:
            controls.next_game(batch, login, command)
        case commands.SetUpTeams() as command:
            teams.set_up(batch, command)
        case commands.RenameTeam() as command:
            teams.rename(batch, command)
        case commands.MovePlayer() as command:
            teams.move(batch, command)
        case commands.Pause():
            controls.pause(batch)
        case commands.Resume():
            controls.resume(batch)
        case commands.Lock(locked):
            batch.update_room(locked=locked)
        case commands.Dress() as command:
            batch.update_room(**{k: v for k, v in asdict(command).items() if v is not None})
        case commands.Kick() as command:
            controls.kick(batch, login, command)
        case commands.Unkick() as command:
            controls.unkick(batch, login, command)
        case commands.Appoint() as command:
            cohosts.appoint(batch, command)
        case commands.AddTable() as command:
            seats.add_table(batch, command)
        case commands.HandOver() as command:
            seats.hand_over(batch, command)
        case commands.Close():
            controls.close(batch, login)
        case _:
            _for_game(batch, request, login, permissions.role_of(batch.replica, login))


def _for_game(batch: Batch, request: Request, login: Login, role: Role = Role.PLAYER) -> None:
    # A game's own controls, such as marking an answer, may be just what the pause is for.
    if isinstance(request.command, Start | Advance) or not isinstance(request.command, Control):
        _check_not_paused(batch)
    member = batch.roster.player_of(login.user_id)
    batch.play(
        request.command,
        at=batch.replica.clock.site_time(request.arrived_wall_ms),
        player=member.pk if member else None,
        role=role,
        account=_account(login),
    )


def _check_not_paused(batch: Batch) -> None:
    if batch.room.paused:
        raise Refusal("paused")


def _account(login: Login) -> int | None:
    return None if login.guest else login.user_id


def log_staff_action(login: Login, subject: Model, command: Command) -> None:
    """Only the command's name, since its fields may hold a person's name or words."""
    message = f"Sent “{command.__struct_config__.tag}” from outside admin."
    LogEntry.objects.log_actions(login.user_id, [subject], CHANGE, message)

"""Taking a whole room into another game."""

from typing import Any

from accounts.logins import Login
from games.contract import GAMES, Context, Game, Reconfigured, Refusal, check_turn

from . import computers, controls
from .batch import RANDOM, Batch
from .commands import NextGame
from .models import Member, Room
from .signals import game_changing
from .wording import worded_by

MATCHES_REMEMBERED = 50


def move_on(batch: Batch, login: Login, command: NextGame) -> None:
    """Like a restart, it asks nothing of the old game, which may be broken."""
    if batch.room.host_id is None:
        raise Refusal("forbidden", "room_without_host")
    check_turn(batch.replica.state, command)
    game = game_named(command.game)
    with worded_by(game.name):
        settings = _settings(batch, login, game, command)
    game_changing.send(Room, room=batch.room)
    _end_match(batch, login, game)
    controls.begin_match(batch, game, settings)
    game.services(batch.room.pk).settings_chosen(settings)
    computers.seat(batch)


def game_named(name: str) -> Game[Any]:
    if name not in GAMES:
        raise Refusal("invalid", "no_such_game", games=", ".join(GAMES))
    return GAMES[name]


def _end_match(batch: Batch, login: Login, following: Game[Any]) -> None:
    seated = batch.roster.playing
    controls.end_match(batch, login)
    batch.update([member for member in seated if member.computer], status=Member.Status.WATCHING)
    if following is not batch.replica.game:
        # Whom the old game gave up on as it closed, such as a player who let their turns go by.
        dropped = [member for member in seated if not (member.playing or member.computer)]
        batch.update(dropped, status=Member.Status.PLAYING)


def _settings(batch: Batch, login: Login, game: Game[Any], command: NextGame) -> Any:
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
        in_control=True,
        is_host=login.user_id == batch.room.host_id,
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

"""Frames that a confused client might send, drawn from each game's own commands."""

import json

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from msgspec.structs import fields

from games.chat.commands import COMMANDS as CHAT_COMMANDS
from games.contract import GAMES
from games.rooms.commands import CLIENT_COMMANDS

# Stands for the room's present turn, without which few moves would reach the rules.
THIS_TURN = "<this turn>"
# Likewise for ids that exist in the room.
SOME = {"player": "<a player>", "to": "<a player>", "team": "<a team>"}

TEXT = st.text(st.characters(), max_size=30) | st.sampled_from(["\x00", "\ud800", "%s", "x" * 300])
EDGES = st.sampled_from([-1, 2**31, 2**63, -(2**63) - 1, 10**30, 1e308, float("nan")])
JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | EDGES | TEXT,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(TEXT, inner, max_size=3),
    max_leaves=5,
)


def seeded(examples):
    return settings(
        max_examples=examples,
        derandomize=True,
        deadline=None,
        database=None,
        suppress_health_check=list(HealthCheck),
    )


def noise():
    return TEXT | JSON.map(json.dumps)


def near_commands(game, *, leaving_out=()):
    """Commands whose fields are mostly of the right type, and now and then missing or anything."""
    own = GAMES[game].command_types
    every = (*own, *own, *own, *CLIENT_COMMANDS, *CHAT_COMMANDS)
    kinds = [kind for kind in every if kind not in leaving_out]
    return st.one_of([_near(kind, game) for kind in kinds]).map(json.dumps)


def frames(game, **options):
    commands = near_commands(game, **options)
    return _mostly(commands, st.one_of(noise(), _cut_short(commands)))


def filled_in(frame, turn, player=1, team=1):
    for mark, value in {THIS_TURN: turn, SOME["player"]: player, SOME["team"]: team}.items():
        frame = frame.replace(json.dumps(mark), json.dumps(value))
    return frame


def _near(kind, game):
    values = {field.name: _mostly(_value(field, game), JSON) for field in fields(kind)}
    envelope = {
        "id": _mostly(st.uuids().map(str), TEXT),
        "type": st.just(kind.__struct_config__.tag),
    }
    whole = st.fixed_dictionaries(envelope | values)
    return _mostly(whole, st.fixed_dictionaries(envelope, optional=values))


def _value(field, game):
    if field.name == "turn":
        return st.just(THIS_TURN)
    if field.name == "settings":
        options = fields(GAMES[game].settings_type)
        changes = (st.fixed_dictionaries({o.name: _value(o, game) | JSON}) for o in options)
        return st.one_of(*changes)
    if field.name in SOME:
        return _mostly(st.just(SOME[field.name]), EDGES)
    if field.name in ("game", "variant"):
        return st.sampled_from([game] if field.name == "game" else [None, *GAMES[game].variants])
    if field.name == "names":
        return st.lists(TEXT, max_size=3)
    if field.type is int or field.name in ("count", "factor", "message", "entry"):
        return _mostly(st.integers(-1, 5), EDGES)
    if field.type in (bool, bool | None) or "Literal" in str(field.type):
        return st.from_type(field.type)
    return TEXT | st.integers(0, 40)


def _cut_short(texts):
    return st.builds(lambda text, length: text[:length], texts, st.integers(0, 60))


def _mostly(usual, unusual):
    return st.integers(0, 4).flatmap(lambda draw: unusual if draw == 4 else usual)

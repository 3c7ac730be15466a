"""The shapes that the database holds as JSON, and a made-up sample of each in a journal."""

import msgspec
from msgspec import inspect

from games.contract import GAMES
from games.poker.rules.position import Position
from games.questions import KINDS, Item
from games.quizzes.formats import Reading
from games.rooms.engine import formats
from games.sos.rules.state import Placement

from .surface import schema_of

# Outside any journal, so that only a migration can change them.
RECORDS = {
    "a played hand": Position,
    "a move in an SOS replay": Placement,
    "an import's preview": Reading,
    "a question in an archive": Item,
}


def schemas():
    found = {name: schema_of(kind) for name, kind in RECORDS.items()}
    found |= {f"a {name} question": schema_of(kind) for name, kind in KINDS.items()}
    for game in GAMES.values():
        found |= {
            f"{game.name} format {game.format} {name}": schema_of(kind)
            for name, kind in _journal(game).items()
        }
    return {"stored": found}


def samples():
    return {
        game.name: {
            "format": game.format,
            "samples": {
                name: _sample(inspect.type_info(kind)) for name, kind in _journal(game).items()
            },
        }
        for game in GAMES.values()
    }


def read_back(game, format, name, sample):
    text = msgspec.json.encode(sample).decode()
    if name == "settings":
        read = formats.read_settings(game, format, sample)
    elif name == "state":
        read = formats.read_state(game, format, text)
    else:
        events = formats.read_events(game, format, f"[{text}]")
        read = events[0] if events else None
    return msgspec.json.decode(msgspec.json.encode(read))


def _journal(game):
    events = {f"event {kind.__struct_config__.tag}": kind for kind in formats.event_types(game)}
    return {"settings": game.settings_type, "state": game.state_type, **events}


def _sample(kind):
    """With every field filled in, and not with its default, so that a renamed one is missed."""
    match kind:
        case inspect.StructType():
            tag = {kind.tag_field: kind.tag} if kind.tag else {}
            return tag | {field.encode_name: _field(field) for field in kind.fields}
        case inspect.UnionType():
            return _sample(next(each for each in kind.types if each != inspect.NoneType()))
        case inspect.DictType():
            return {str(_sample(kind.key_type)): _sample(kind.value_type)}
        case inspect.TupleType():
            return [_sample(each) for each in kind.item_types]
        case inspect.CollectionType():
            return [_sample(kind.item_type)]
        case inspect.LiteralType():
            return kind.values[-1]
        case inspect.IntType():
            return (kind.ge or 6) + 1
        case inspect.BoolType():
            return True
        case inspect.FloatType():
            return 1.5
        case inspect.StrType():
            return "text"
        case inspect.AnyType():  # A question's payload. `schemas` pins those of every kind.
            return _sample(inspect.type_info(KINDS["choice"]))
    raise TypeError(f"Teach this function to make a sample of {kind}.")


def _field(field):
    return field.default is not True if field.type == inspect.BoolType() else _sample(field.type)

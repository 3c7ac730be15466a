"""OpenAPI schemas for what msgspec reads and writes, taken from the structs themselves."""

from collections.abc import Iterable
from itertools import chain
from typing import Any, get_type_hints

import msgspec

from games.contract import GAMES

from .sockets.frames import RoomView, StateFrame

REF = "#/components/schemas/{name}"


def json_reply(name: str) -> dict[str, Any]:
    """For a route's `openapi_extra`: it answers 200 with the schema of this name."""
    content = {"application/json": {"schema": {"$ref": REF.format(name=name)}}}
    return {"responses": {200: {"description": "OK", "content": content}}}


def components(*others: type) -> dict[str, Any]:
    """Where a frame holds one game's struct or another's, its schema allows each of them."""
    games = GAMES.values()
    kinds = {
        "settings": [game.settings_type for game in games],
        "game": [get_type_hints(game.views.public)["return"] for game in games],
        "you": [get_type_hints(game.views.private)["return"] for game in games],
        "board": [get_type_hints(game.views.board)["return"] for game in games],
    }
    types = [StateFrame, RoomView, *others, *chain(*kinds.values())]
    refs, found = msgspec.json.schema_components(types, ref_template=REF)
    ref_of = dict(zip(types, refs, strict=True))
    one_of = {name: _any_of(ref_of[each] for each in kind) for name, kind in kinds.items()}

    found["RoomView"]["properties"]["settings"] = one_of["settings"]
    found["StateFrame"]["properties"] |= {
        "room": {"$ref": REF.format(name="RoomView")},
        "game": one_of["game"],
        "you": _any_of([one_of["you"], {"type": "null"}]),
    }
    page = {"count": {"type": "integer"}, "board": one_of["board"]}
    return found | {"BoardPage": {"type": "object", "properties": page, "required": list(page)}}


def _any_of(schemas: Iterable[dict[str, Any]]) -> dict[str, Any]:
    return {"anyOf": list(schemas)}

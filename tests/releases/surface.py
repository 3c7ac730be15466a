"""All that a program or an operator may rely on, as the JSON schemas that `breaks` compares."""

import ast
import functools
import inspect
import json
import re
from typing import get_type_hints

import msgspec
from django.apps import apps
from django.core.management import BaseCommand, get_commands, load_command_class
from django.core.serializers.json import DjangoJSONEncoder
from django.urls import URLResolver, get_resolver
from prometheus_client import REGISTRY

from accounts import errors
from games import contract
from games.chat.commands import REFUSALS
from games.chat.models import Message
from games.chips import api as chips
from games.contract import GAMES, Command, Event
from games.live.errors import STATUSES
from games.live.sockets import parsing
from games.live.sockets.screen import CLOSE_CODES, WHILE_CONNECTING
from games.quizzes.models import Source
from games.rooms.models import Room
from games.trivia import settings as trivia
from tests.support.site import CHECKOUT
from triviasite.api import api
from triviasite.asgi import application

from . import limits, printed
from .breaks import inlined

PACKAGES = ("triviasite", "accounts", "games", "stats")
# Django's own, which the manual tells operators to run.
BORROWED_COMMANDS = ("changepassword", "check", "createsuperuser", "migrate")
VARIABLE_TYPES = {
    "env.bool": "boolean",
    "env.int": "integer",
    "env.str": "string",
    "env.redis_url": "string",
    "env.choice": "string",
}
# Settings that a client is shown, and cannot change.
READ_ONLY = {"trivia": trivia.READ_ONLY}
# Frames carry these as plain text.
CHOICES = {"room.teaming": Room.Teaming, "chat role": Message.Role, "question.source": Source}


def openapi():
    return json.loads(json.dumps(api.get_openapi_schema(), cls=DjangoJSONEncoder))


def operations(document):
    """An OpenAPI document in the form of `interface`."""
    sends, reads = {}, {}
    for path, methods in inlined(document["paths"], document).items():
        for method, operation in methods.items():
            name = f"{method.upper()} {_without_names(path)}"
            sends[name] = _request(operation)
            for status, reply in operation["responses"].items():
                content = reply.get("content", {})
                bodies = {kind: body.get("schema", {}) for kind, body in content.items()}
                reads[f"{name} {status}"] = _object(bodies)
    return {"sends": sends, "reads": reads}


def interface():
    sends = {
        **{f"command {_tag(each)}": schema_of(each) for each in parsing._commands()},
        **{f"{name} settings": _changes(game) for name, game in GAMES.items()},
        **{f"triviasite {name}": _flags(name, app) for name, app in _management_commands()},
        **{f"contract.{name}": _parameters(value) for name, value in _contract()},
        "environment": _object(dict(_variables())),
        "fixed limits": _object(limits.fixed()),
        "pages": {"enum": sorted(set(filter(is_promised, _routes(get_resolver().url_patterns))))},
        "sockets": {"enum": _sockets()},
    }
    reads = {
        **{f"frame {_tag(each)}": schema_of(each) for each in _frames()},
        **{name: schema for game in GAMES.values() for name, schema in _views(game)},
        "error codes": {"enum": sorted(set(error_codes()))},
        "close codes": _exactly(CLOSE_CODES | WHILE_CONNECTING),
        "statuses": _exactly(dict(sorted(statuses()))),
        **{name: {"enum": choices.values} for name, choices in CHOICES.items()},
        **{f"printed by {name}": _exactly(lines) for name, lines in printed.samples().items()},
        "metrics": _exactly(_metrics()),
    }
    return {"sends": sends, "reads": reads}


def schema_of(kind):
    schema = msgspec.json.schema(kind)
    return msgspec.json.decode(msgspec.json.encode(inlined(schema, schema)))


def _object(fields, required=()):
    return {"type": "object", "properties": fields, "required": list(required)}


def _tag(struct):
    return struct.__struct_config__.tag


def _without_names(route):
    return re.sub(r"\{\w+\}|<(\w+:)?\w+>|\(\?P<\w+>[^)]*\)", "*", route)


def _request(operation):
    given = [each for each in operation.get("parameters", ()) if each["in"] != "path"]
    fields = {each["name"]: each["schema"] for each in given}
    required = [each["name"] for each in given if each.get("required")]
    if body := operation.get("requestBody"):
        fields["body"] = body["content"]["application/json"]["schema"]
        required += ["body"] * body.get("required", False)
    if ways := operation.get("security"):
        fields["credentials"] = {"enum": [name for way in ways for name in way]}
        required.append("credentials")
    return _object(fields, required)


def _changes(game):
    """A client sends only the settings that it changes."""
    schema, read_only = schema_of(game.settings_type), READ_ONLY.get(game.name, ())
    fields = {name: each for name, each in schema["properties"].items() if name not in read_only}
    return schema | {"properties": fields, "required": []}


def _views(game):
    for name, method in (("game", "public"), ("you", "private"), ("board", "board")):
        yield (
            f"{game.name} {name}",
            schema_of(get_type_hints(getattr(game.views, method))["return"]),
        )
    yield f"{game.name} room.settings", schema_of(game.settings_type)
    for name, variant in game.variants.items():
        chosen = msgspec.to_builtins(game.read_settings(variant.settings, None))
        yield f"{game.name} variant {name}", _exactly(chosen)


def _exactly(value):
    if isinstance(value, dict):
        return _object({name: _exactly(each) for name, each in value.items()})
    if isinstance(value, list):
        return {"type": "array", "prefixItems": [_exactly(each) for each in value]}
    if value is printed.PROSE:
        return {"type": "string"}
    return {"type": "null"} if value is None else {"const": value}


def _frames(base=msgspec.Struct):
    for each in base.__subclasses__():
        if each not in (Command, Event):
            yield from _frames(each)
            if _tag(each) and each.__module__.startswith(PACKAGES):
                yield each


def _management_commands():
    ours = {app.name for app in apps.get_app_configs() if app.name.startswith(PACKAGES)}
    return [
        each for each in get_commands().items() if each[1] in ours or each[0] in BORROWED_COMMANDS
    ]


def _flags(name, app):
    if name in BORROWED_COMMANDS:
        return {}
    common = {action.dest for action in BaseCommand().create_parser("", name)._actions}
    actions = load_command_class(app, name).create_parser("", name)._actions
    places = [action for action in actions if not action.option_strings]
    fields, required = {}, []
    for action in (each for each in actions if each.dest not in common):
        spellings = action.option_strings or [f"argument {places.index(action) + 1}"]
        fields |= dict.fromkeys(spellings, _flag(action))
        required += spellings[:1] * action.required
    return _object(fields, required)


def _flag(action):
    kinds = {int: "integer", float: "number"}
    schema = {"type": "boolean" if action.nargs == 0 else kinds.get(action.type, "string")}
    if action.choices:
        schema["enum"] = list(action.choices)
    if action.nargs in ("+", "*"):
        schema = {"anyOf": [schema, {"type": "array", "items": schema}]}
    return schema if action.default is None else schema | {"default": action.default}


def _contract():
    """What someone's own game is written against: its classes, their methods, and its functions."""
    for name in contract.__all__:
        yield name, (value := getattr(contract, name))
        for member, method in vars(value).items() if inspect.isclass(value) else ():
            if inspect.isfunction(method) and not member.startswith("_"):
                yield f"{name}.{member}", method


def _parameters(value):
    if not getattr(value, "__module__", "").startswith(contract.__name__):
        return {}
    given = inspect.signature(value).parameters.values()
    named = [each for each in given if each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD)]
    fields = {
        each.name: {} if each.kind is each.KEYWORD_ONLY else {"const": f"argument {place}"}
        for place, each in enumerate(named, 1)
    }
    return _object(fields, [each.name for each in named if each.default is each.empty])


def _calls(*folders):
    for path in (path for folder in folders for path in sorted((CHECKOUT / folder).rglob("*.py"))):
        nodes = ast.walk(ast.parse(path.read_text("utf-8")))
        yield from (node for node in nodes if isinstance(node, ast.Call))


def _variables():
    for call in _calls("triviasite/settings"):
        if ast.unparse(call.func) in VARIABLE_TYPES:
            yield call.args[0].value, variable(call)


def variable(call):
    """From the source, since the settings in force may not be the defaults."""
    kind, name = VARIABLE_TYPES[ast.unparse(call.func)], call.args[0].value
    bound = limits.bound_of(name) if kind == "integer" else "default"
    return {"type": kind, bound: eval(ast.unparse(call.args[1]), {})}


def _metrics():
    families = (each for each in REGISTRY.collect() if each.name.startswith("triviasite_"))
    return {each.name: each.type for each in sorted(families, key=lambda each: each.name)}


def statuses():
    """Each error code with each HTTP status that is named for it."""
    pairs = {*STATUSES.items(), *errors.STATUSES.items(), *chips.STATUSES.items()}
    pairs |= {(code, status) for status, code in errors.CODES.items()}
    for call in _calls(*PACKAGES):
        if ast.unparse(call.func) == "ApiError" and isinstance(call.args[1], ast.Constant):
            pairs.add((call.args[1].value, call.args[0].value))
    return pairs


def error_codes():
    yield from (*dict(statuses()), *CLOSE_CODES, *(code for code, _ in REFUSALS.values()))
    for call in _calls(*PACKAGES):
        if ast.unparse(call.func) == "Refusal":
            code = call.args[0]
            options = (code.body, code.orelse) if isinstance(code, ast.IfExp) else (code,)
            yield from (each.value for each in options if isinstance(each, ast.Constant))


def is_promised(route):
    """The addresses that the manual shows. The API's are pinned by its OpenAPI document."""
    return route.startswith("/_allauth/") or route in _shown_in_the_manual()


@functools.cache
def _shown_in_the_manual():
    manual = "".join(page.read_text("utf-8") for page in CHECKOUT.glob("docs/**/*.md"))
    return {re.sub("[A-Z]+", "*", path) for path in re.findall(r"`(/[^` ]*)`", manual)}


def _routes(patterns, prefix="/"):
    for each in patterns:
        route = prefix + _without_names(str(each.pattern))
        if isinstance(each, URLResolver) and each.app_name != "admin":
            yield from _routes(each.url_patterns, route)
        else:
            yield route


def _sockets():
    routes = application.application_mapping["websocket"].routes
    return sorted(filter(None, (_without_names(str(route.pattern)) for route in routes)))

"""The checker itself: what it calls a break, and what it lets pass."""

import ast
import copy
from typing import Annotated, Literal

import pytest
from msgspec import Meta, defstruct

from games.live.sockets import parsing
from games.poker.management.commands import replay_hands
from games.quizzes import importing

from . import RELEASES, frozen, surface
from .breaks import breaks, losses
from .surface import interface, operations, schema_of


def struct(*fields):
    return defstruct("Any", fields, kw_only=True)


def found(use, old, new):
    return breaks({use: {"x": schema_of(old)}}, {use: {"x": schema_of(new)}})


A = struct(("a", int))
OPTIONAL = struct(("a", int, 1))
RENAMED = struct(("b", int, 1))


@pytest.mark.parametrize(
    ("old", "new", "when_sent", "when_read"),
    [
        (A, defstruct("Renamed", [("a", int)]), [], []),
        (A, struct(("b", int, 0), ("a", int)), [], []),
        (A, struct(("a", int), ("b", int)), ["x.b: now required"], []),
        (OPTIONAL, A, ["x.a (its default): was 1, is None", "x.a: now required"], []),
        (A, OPTIONAL, [], []),
        (OPTIONAL, struct(("a", int, 2)), ["x.a (its default): was 1, is 2"], []),
        (A, RENAMED, ["x.a: removed"], ["x.a: removed"]),
        (list[A], list[RENAMED], ["x[].a: removed"], ["x[].a: removed"]),
        (dict[str, A], dict[str, RENAMED], ["x[].a: removed"], ["x[].a: removed"]),
        (A | None, RENAMED | None, ["x.a: removed"], ["x.a: removed"]),
        (tuple[int, A], tuple[int, RENAMED], ["x[1].a: removed"], ["x[1].a: removed"]),
        (struct(("title", str)), struct(), ["x.title: removed"], ["x.title: removed"]),
        (int, str, ["x: no longer integer"], ["x: no longer integer", "x: may now be string"]),
        (int, float, [], ["x: no longer integer", "x: may now be number"]),
        (int, int | None, [], ["x: may now be null"]),
        (int | None, int, ["x: no longer null"], ["x: no longer null"]),
        (Literal["a"], Literal["a", "b"], [], []),
        (Literal["a", "b"], Literal["a"], ["x: 'b' removed"], ["x: 'b' removed"]),
        (str, Literal["a"], ["x: stricter enum"], []),
        (Literal["a"], str, [], ["x: may now be any string"]),
        (Annotated[int, Meta(le=5)], Annotated[int, Meta(le=6)], [], []),
        (Annotated[int, Meta(le=5)], Annotated[int, Meta(le=4)], ["x: stricter maximum"], []),
        (str, Annotated[str, Meta(min_length=1)], ["x: stricter minLength"], []),
    ],
)
def test_a_change_to_a_type(old, new, when_sent, when_read):
    assert found("sends", old, new) == found("stored", old, new) == when_sent
    assert found("reads", old, new) == when_read


def test_changes_to_an_openapi_document_are_named():
    old = frozen(RELEASES[0], "openapi.json")
    new = copy.deepcopy(old)
    paths, schemas = new["paths"], new["components"]["schemas"]
    paths["/api/v1/my/stats"] = paths.pop("/api/v1/me/stats")
    paths["/api/v1/guests"]["post"]["security"] = [{"AccessToken": []}]
    schemas["NewRoom"]["required"].append("public")
    schemas["Me"]["required"].remove("guest")
    assert {
        "GET /api/v1/me/stats: removed",
        "POST /api/v1/guests.credentials: now required",
        "POST /api/v1/rooms.body.public: now required",
        "GET /api/v1/me 200.application/json.guest: may now be missing",
    } <= set(breaks(operations(old), operations(new)))


@pytest.mark.parametrize(
    ("variable", "default", "broken"),
    [
        ("MAX_PLAYERS", "9_999", ["x: stricter maximum"]),
        ("MAX_PLAYERS", "20 * 1_000", []),
        ("CHAT_SECONDS", "10_001", ["x: stricter minimum"]),
        ("TRUSTED_PROXIES", "10_001", ["x (its default): was 10000, is 10001"]),
    ],
)
def test_a_default_limit_may_only_be_loosened(variable, default, broken):
    def pinned(code):
        call = ast.parse(f"env.int('TRIVIASITE_{variable}', {code})", mode="eval").body
        return {"sends": {"x": surface.variable(call)}}

    assert breaks(pinned("10_000"), pinned(default)) == broken


def test_changes_to_fixed_limits_and_to_what_commands_print_are_named(monkeypatch):
    monkeypatch.setattr(parsing, "MAX_ID_LENGTH", 39)
    monkeypatch.setattr(importing, "printed", lambda item: {"text": item.text})
    monkeypatch.setattr(replay_hands, "final_stacks", lambda hand: "900 0")
    assert {
        "fixed limits.a command's id: stricter maximum",
        "printed by import_quiz[0].questions[0].seconds: removed",
        "printed by replay_hands[0].stacks: no longer array",
    } <= set(breaks(frozen(RELEASES[0], "interface.json"), interface()))


def test_a_value_may_gain_fields_and_nothing_else():
    old = {"a": [{"b": 1}], "c": 2}
    assert losses(old, {"a": [{"b": 1, "new": 0}], "c": 2}) == []
    assert losses(old, {"a": [{"b": 3}]}) == [".c: removed", ".a[0].b: was 1, is 3"]
    assert losses([1], [1, 2]) == [": was [1], is [1, 2]"]

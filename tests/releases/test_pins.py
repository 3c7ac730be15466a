"""This version keeps every interface and stored shape of every release. It may add to them."""

import pytest

from games.contract import GAMES
from games.rooms.engine.formats import Unreadable

from . import RELEASES, frozen, stored, surface
from .breaks import breaks, losses

pytestmark = pytest.mark.parametrize("release", RELEASES)

# `test_migrations.py` tests each.
REWRITTEN_BY_MIGRATIONS = {"1.0": ("an import's preview",)}


def assert_none(found):
    assert not found, "\n".join(["These break a release; see compatibility.md in docs.", *found])


def test_the_openapi_document(release):
    promised = surface.operations(frozen(release, "openapi.json"))
    assert_none(breaks(promised, surface.operations(surface.openapi())))


def test_frames_commands_codes_routes_flags_and_settings(release):
    assert_none(breaks(frozen(release, "interface.json"), surface.interface()))


def test_stored_shapes_change_only_with_their_format(release):
    superseded = tuple(
        f"{name} format {format} " for name, game in GAMES.items() for format in game.upgrades
    )
    superseded += REWRITTEN_BY_MIGRATIONS.get(release, ())
    pinned = frozen(release, "stored.json")["stored"]
    in_force = {name: pinned[name] for name in pinned if not name.startswith(superseded)}
    assert_none(breaks({"stored": in_force}, stored.schemas()))


def test_every_kind_of_event_state_and_settings_is_read_back(release):
    for name, journal in frozen(release, "samples.json").items():
        game, format = GAMES[name], journal["format"]
        for kind, sample in journal["samples"].items():
            try:
                read = stored.read_back(game, format, kind, sample)
            except Unreadable:
                pytest.fail(f"{name} {kind}, in format {format}, can no longer be read.")
            if format == game.format:
                assert_none(losses(sample, read, f"{name} {kind}"))

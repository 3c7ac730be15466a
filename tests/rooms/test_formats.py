"""A game that one release stored, read by another."""

import dataclasses
import json

import pytest

from games.contract import GAMES, Upgrade
from games.rooms.commands import Configure, NextGame
from games.rooms.engine.replica import Replica
from games.rooms.models import Entry, Match, Snapshot

TRIVIA = GAMES["trivia"]
NOW = TRIVIA.format


def renaming(old, new):
    return lambda stored: json.loads(json.dumps(stored).replace(f'"{old}"', f'"{new}"'))


def release(monkeypatch, *renames):
    """Each further format renames one word."""
    steps = {
        format: Upgrade(settings=step, state=step, event=lambda event, step=step: [step(event)])
        for format, step in enumerate(renames, NOW)
    }
    later = dataclasses.replace(TRIVIA, format=NOW + len(steps), upgrades=steps)
    monkeypatch.setitem(GAMES, "trivia", later)


def rewrite(change):
    """As if the release that stored the room had used other words."""
    for match in Match.objects.all():
        Match.objects.filter(pk=match.pk).update(settings=change(match.settings))
    for model, column in ((Snapshot, "state"), (Entry, "events")):
        for pk, text in model.objects.values_list("pk", column):
            model.objects.filter(pk=pk).update(**{column: json.dumps(change(json.loads(text)))})


@pytest.fixture
def old_room(open_bench):
    room = open_bench("Ann", "Bob", questions=2).start()
    room.replica.take_snapshot()
    room.answer("Ann")
    room.before, room.replica = room.frame("Ann"), Replica()
    rewrite(renaming("hints", "clues"))
    rewrite(renaming("answered", "replied"))
    return room


@pytest.fixture
def upgraded(old_room, monkeypatch):
    steps = [("clues", "tips"), ("tips", "hints"), ("replied", "answered")]
    release(monkeypatch, *(renaming(*step) for step in steps))
    return old_room


def test_a_game_goes_on_through_each_upgrade_in_turn(upgraded):
    assert upgraded.frame("Ann") == upgraded.before
    upgraded.answer("Bob", right=False)
    assert set(Entry.objects.values_list("format", flat=True)) == {NOW, NOW + 3}
    upgraded.assert_a_fresh_process_agrees()
    upgraded.replica.take_snapshot()
    upgraded.assert_a_fresh_process_agrees()
    assert upgraded.scores == {"Ann": 100, "Bob": -100}


def test_a_matchs_settings_are_upgraded_too_and_rewritten_in_the_new_format(upgraded):
    frame = upgraded.do("Host", NextGame("trivia")).frame()
    assert frame["room"]["settings"]["questions"] == 2
    Match.objects.update(format=NOW)
    upgraded.do("Host", Configure({"questions": 3}))
    assert (upgraded.row.match.format, upgraded.row.match.read_settings().questions) == (NOW + 3, 3)


def test_without_its_upgrade_such_a_game_is_broken(old_room, monkeypatch):
    release(monkeypatch, renaming("clues", "hints"))
    assert old_room.frame()["room"]["broken"]

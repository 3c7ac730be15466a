"""A released migration runs for good, so it cannot lean on code that may move or change."""

import ast
import inspect
import json
import sys
from importlib import import_module
from types import SimpleNamespace

import msgspec
import pytest
from django.db.migrations.loader import MigrationLoader

from games.questions import Item
from games.quizzes.formats import Reading

from . import frozen
from .surface import PACKAGES
from .test_data import backup_of

# Each of these has to stay where it is.
KEPT_FOR_MIGRATIONS = {"accounts.models", "accounts.models.validate_name"}


def names_used_by(migration):
    """Dotted names and imports, without the strings that name models."""
    for node in ast.walk(ast.parse(inspect.getsource(sys.modules[migration.__module__]))):
        match node:
            case ast.Attribute():
                yield ast.unparse(node)
            case ast.Import(names):
                yield from (each.name for each in names)
            case ast.ImportFrom(module, names, level):
                start = migration.__module__ if level else module
                yield from (f"{start}.{each.name}" for each in names)


def test_migrations_use_only_code_that_is_kept_for_them():
    migrations = MigrationLoader(None).disk_migrations.values()
    ours = [each for each in migrations if each.__module__.startswith(PACKAGES)]
    used = {name for each in ours for name in names_used_by(each)}
    assert {name for name in used if name.partition(".")[0] in PACKAGES} == KEPT_FOR_MIGRATIONS


# Only the poker table is public, Ann may view results, the host sat out the hosted round, and
# Bob's typed answer has been erased.
CHANGES_TO_1_0 = """
UPDATE rooms_room SET public = (id = 4);
INSERT INTO accounts_user_user_permissions (user_id, permission_id)
SELECT 2, id FROM auth_permission WHERE codename = 'view_result';
INSERT INTO trivia_score (turn, points, adjustment, stayed, member_id, room_id)
VALUES (16, 0, 0, 1, 5, 2);
UPDATE trivia_givenanswer SET text = '' WHERE id = 26;
"""
MIGRATED = """
import json
from django.contrib.auth.models import Permission
hosted = Round.objects.get(pk=2)
print(json.dumps({
    "ranked": [*Round.objects.filter(ranked=True).values_list("game", flat=True)],
    "totals": [*Total.objects.values_list("ladder__game", flat=True).distinct()],
    "permissions": [each.natural_key()[:2] for each in Permission.objects.filter(user=2)],
    "places": [*hosted.participants.order_by("member").values_list("rank", "team", "adjustment")],
    "teams": [*hosted.teams.order_by("rank").values_list("team", "score", "rank", "won")],
    "Bob": [each.given for each in Answer.objects.filter(participant=5).order_by("question")],
}))
"""


@pytest.mark.once
def test_the_rounds_of_1_0_are_gathered_with_their_raw_answers(new_site, tmp_path):
    site, backup = new_site(start=False), frozen("1.0", "site.json")["backup"]
    site.manage("restore", str(backup_of("1.0", backup, tmp_path, CHANGES_TO_1_0)))
    site.manage("migrate")
    assert json.loads(site.manage("shell", "-v0", "-c", MIGRATED).stdout) == {
        "ranked": ["poker"],
        "totals": ["poker"],
        "permissions": [["view_participant", "rounds"]],
        "places": [[None, None, 0], [1, 2, 0], [3, 2, 250], [2, 1, 0]],
        "teams": [[1, 4200, 1, True], [2, 3675, 2, False]],
        "Bob": [0, 0, [0], None, 40.0, [0, 2, 1], 1],
    }


@pytest.mark.parametrize(("right", "given"), [(True, [2]), (False, [0, 1])])
def test_words_that_fit_two_answers_are_read_as_the_one_with_their_mark(right, given):
    migration = import_module("games.rounds.migrations.0002_gather_stored_rounds")
    question = SimpleNamespace(kind="multiple", choices=["1", "2", "1 + 2"], correct=[2])
    assert migration.given_as("1 + 2", right, question) == given


def test_an_unsaved_preview_of_release_1_0_keeps_all_that_it_showed():
    item = {"text": "Q?", "kind": "choice", "choices": ["a", "b"], "correct": [1]}
    old = {"format": "GIFT", "title": "T", "items": [item], "origins": [["line 1", 9, "easy"]]}
    old |= {"skipped": [["line 3", "No."]], "notes": [["line 1", "Look."]], "pictures": {}}
    migration = import_module("games.quizzes.migrations.0006_previews_as_entries")
    reading = msgspec.convert(migration.as_entries(old), Reading)
    assert (reading.title, reading.items) == ("T", [msgspec.convert(item, Item)])
    assert (reading.skipped, reading.notes) == ([("line 3", "No.")], [("line 1", "Look.")])

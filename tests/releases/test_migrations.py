"""A released migration runs for good, so it cannot lean on code that may move or change."""

import ast
import inspect
import sys

from django.db.migrations.loader import MigrationLoader

from .surface import PACKAGES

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

import json
from typing import Any

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def as_entries(old: dict[str, Any]) -> dict[str, Any]:
    """A preview had a list of questions, one of their origins, and one of those skipped."""
    entries = [
        {"where": origin[0], "item": item, "category": origin[-2], "difficulty": origin[-1]}
        for origin, item in zip(old["origins"], old["items"], strict=True)
    ]
    entries += [{"where": where, "reason": reason} for where, reason in old["skipped"]]
    kept = {name: old.get(name) for name in ("format", "title", "shuffle")}
    return kept | {"entries": entries, "remarks": old["notes"]}


def convert(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    uploads: Any = apps.get_model("quizzes", "Upload").objects.using(schema_editor.connection.alias)
    for pk in uploads.exclude(reading=b"").values_list("pk", flat=True):
        old = json.loads(bytes(uploads.get(pk=pk).reading))
        uploads.filter(pk=pk).update(reading=json.dumps(as_entries(old)).encode())


class Migration(migrations.Migration):
    dependencies = [("quizzes", "0005_rounds_and_sheets")]

    operations = [migrations.RunPython(convert)]

import json
from typing import Any

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

BATCH = 500


def payload_of(row: Any) -> dict[str, Any]:
    if row.kind == "typed":
        return {"accepted": row.choices}
    if row.kind == "number":
        return {"number": row.choices[0], "tolerance": row.tolerance}
    return {"choices": row.choices, "correct": row.correct}


def fill(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    questions: Any = apps.get_model("quizzes", "QuizQuestion").objects.using(
        schema_editor.connection.alias
    )
    last = 0
    while rows := list(questions.filter(pk__gt=last).order_by("pk")[:BATCH]):
        for row in rows:
            texts = (row.text, row.explanation, row.alt, *row.choices)
            row.payload = {"kind": row.kind} | payload_of(row)
            row.size = len(json.dumps(texts, ensure_ascii=False, separators=(",", ":")).encode())
        questions.bulk_update(rows, ["size", "payload"])
        last = rows[-1].pk


class Migration(migrations.Migration):
    dependencies = [("quizzes", "0002_dealing_and_sizes")]

    operations = [migrations.RunPython(fill)]

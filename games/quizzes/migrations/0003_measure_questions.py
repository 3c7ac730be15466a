import json

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

BATCH = 500


def measure(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    questions = apps.get_model("quizzes", "QuizQuestion").objects.using(
        schema_editor.connection.alias
    )
    last = 0
    while rows := list(questions.filter(pk__gt=last).order_by("pk")[:BATCH]):
        for row in rows:
            texts = (row.text, row.explanation, row.alt, *row.choices)
            row.size = len(json.dumps(texts, ensure_ascii=False, separators=(",", ":")).encode())
        questions.bulk_update(rows, ["size"])
        last = rows[-1].pk


class Migration(migrations.Migration):
    dependencies = [("quizzes", "0002_dealing_and_sizes")]

    operations = [migrations.RunPython(measure, migrations.RunPython.noop)]

from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models.functions import Cast

DELETED_NAME = "Deleted player"


def forget_deleted_names(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """Admin's history kept the names of accounts that had been deleted."""
    entries = apps.get_model("admin", "LogEntry").objects.using(schema_editor.connection.alias)
    deleted = {
        ("accounts", "user"): models.Q(deleted_at__isnull=False),
        ("rooms", "member"): models.Q(name=DELETED_NAME),
    }
    for (app, model), condition in deleted.items():
        rows = apps.get_model(app, model).objects.filter(condition)
        entries.filter(
            content_type__app_label=app,
            content_type__model=model,
            object_id__in=rows.values(text=Cast("pk", models.TextField())),
        ).update(object_repr=DELETED_NAME)


class Migration(migrations.Migration):
    dependencies = [
        ("admin", "0003_logentry_add_action_flag_choices"),
        ("contenttypes", "0002_remove_content_type_name"),
        ("rooms", "0001_initial"),
    ]

    operations = [migrations.RunPython(forget_deleted_names, migrations.RunPython.noop)]
